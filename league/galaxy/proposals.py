"""Refereeing the card game."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from league.galaxy.queries import Bout, BoutProposal, CardGame, Contender, Played, Verdict
from league.refusal import Refusal
from league.rules import galaxy
from league.rules.galaxy import VICTORY, Card, Game, Interrupt, Play

_MOST_CARDS = 30
MOST_BELTS = 999


@dataclass(frozen=True)
class Hand:
    """What the screen says about one player."""

    player: Contender
    face_up: list[Card]
    # The different cards that they may still hold, and their values.
    cards: list[Card]
    values: list[str]
    pairs: int
    paired: set[int]
    has_victory: bool
    values_that_end_it: list[int]
    on_turn: bool
    # Why they cannot be challenged, if they cannot.
    safe: str


def read_hands(game: CardGame) -> list[Hand]:
    """What each player has laid and may still hold."""
    state = _state(game)
    turn = None if game.row.ended else _turn(game)
    return [_hand(state, player, on_turn=player.place == turn) for player in game.players]


def _hand(state: Game, player: Contender, *, on_turn: bool) -> Hand:
    seat = player.place
    cards = sorted(set(state.hand(seat)), key=_in_order)
    laid = [card.value for card in state.face_up[seat] if card.value is not None]
    safe = ""
    if not cards:
        safe = "No cards left"
    elif seat == state.protected:
        safe = "Safe: most cards down"
    return Hand(
        player=player,
        face_up=sorted(state.face_up[seat], key=_in_order),
        cards=cards,
        values=list(dict.fromkeys(str(Card(card.value)) for card in cards)),
        pairs=galaxy.pairs(state.face_up[seat]),
        paired={value for value in laid if laid.count(value) > 1},
        has_victory=VICTORY in cards,
        values_that_end_it=state.values_that_end_it(seat),
        on_turn=on_turn,
        safe=safe,
    )


def propose_bout(
    game: CardGame,
    *,
    kind: str,
    challenger: Played,
    opponent: Played,
    interrupter: Played | None = None,
    target: Contender | None = None,
) -> BoutProposal:
    """Referees a bout from the cards that were played."""
    state = _in_play(game)
    if challenger.by is opponent.by:
        raise Refusal(f"{challenger.by.name} must challenge another player.", field="opponent")
    attack = Play(challenger.by.place, _held(state, challenger))
    defence = Play(opponent.by.place, _held(state, opponent))
    interrupt = None
    if interrupter:
        interrupt = _interrupt(state, interrupter, target, (challenger.by, opponent.by))
        interrupter = replace(interrupter, card=str(interrupt.card))
    outcome = galaxy.fight(state, kind, attack, defence, interrupt)
    bout = Bout(
        winner=None if outcome.winner is None else game.players[outcome.winner],
        laid=_laid(game, outcome.laid),
        kind=kind,
        challenger=replace(challenger, card=str(attack.card)),
        opponent=replace(opponent, card=str(defence.card)),
        interrupter=interrupter,
        target=target if interrupt else None,
        cut_short=outcome.cut_short,
        why=outcome.why,
    )
    after = state.after(outcome.winner, outcome.laid)
    warnings = tuple(_warnings(game, state, challenger.by, opponent.by))
    return BoutProposal(bout, _verdict(after) if after.over else None, warnings)


def propose_result(
    game: CardGame, *, winner: Contender | None, laid: Sequence[Played], kind: str = ""
) -> BoutProposal:
    """A bout that the players settled themselves: who took the belt, and what went face up."""
    state = _in_play(game)
    cards: dict[int, Card] = {}
    for played in laid:
        if played.by.place in cards:
            raise Refusal(f"{played.by.name} can lay only one card in a bout.")
        cards[played.by.place] = _held(state, played, value_will_do=True)
    warnings = []
    if winner and not set(cards) - {winner.place}:
        warnings.append("The loser’s card usually goes face up, and none did.")
    if winner and cards.get(winner.place, VICTORY) != VICTORY:
        warnings.append(f"{winner.name} won, so would usually take their card back.")
    after = state.after(winner.place if winner else None, cards)
    bout = Bout(winner=winner, laid=_laid(game, cards), kind=kind)
    return BoutProposal(bout, _verdict(after) if after.over else None, tuple(warnings))


def verdict_now(game: CardGame) -> Verdict:
    """Who would win if the game ended here."""
    return _verdict(_state(game))


def verdict_of_score(belts: Sequence[int], out: Sequence[int], *, loser_can_win: str) -> Verdict:
    """Who won a game with this final score. Both lists go by place at the table."""
    if max(belts, default=0) > MOST_BELTS:
        raise Refusal(f"Ringside counts {MOST_BELTS} belts at most.")
    winners = galaxy.winners(belts, out, loser_can_win=loser_can_win == "yes")
    return Verdict(belts, out, winners)


def read_deck(text: str) -> list[str]:
    """Cards with spaces or commas between them. The victory card goes without saying."""
    cards = []
    closed_up = ">".join(part.strip() for part in text.split(">"))
    for word in re.findall(r"[^\s,;]+", closed_up):
        card = galaxy.read_card(word)
        if card is None or (card != VICTORY and card.overcomes is None):
            raise Refusal(f"“{word[:20]}” is not a card. Write a 4 that overcomes a 2 as 4>2.", field="deck")
        if card != VICTORY:
            cards.append(str(card))
    if not 1 <= len(cards) <= _MOST_CARDS:
        raise Refusal(f"A deck has 1 to {_MOST_CARDS} wrestling cards, not {len(cards)}.", field="deck")
    return cards


def _cards(texts: Iterable[str]) -> tuple[Card, ...]:
    return tuple(filter(None, map(galaxy.read_card, texts)))


def _in_order(card: Card) -> tuple[bool, int, int]:
    return card == VICTORY, card.value or 0, card.overcomes or 0


def _state(game: CardGame) -> Game:
    return Game(
        deck=_cards(game.row.deck),
        face_up=tuple(_cards(player.face_up) for player in game.players),
        belts=tuple(player.belts for player in game.players),
        ties_return=game.row.galaxy_ties == "hand",
        loser_can_win=game.row.galaxy_loser_can_win == "yes",
    )


def _with_nothing_laid(state: Game) -> Game:
    return replace(state, face_up=((),) * len(state.face_up))


def _in_play(game: CardGame) -> Game:
    if game.row.ended:
        raise Refusal(f"The game ended with bout {len(game.bouts)}, so there cannot be another.")
    return _state(game)


def _turn(game: CardGame) -> int:
    """After a challenge out of turn, play goes on from whoever made it."""
    state, turn = _with_nothing_laid(_state(game)), 0
    for bout in game.bouts:
        laid = {played.by.place: _cards([played.card])[0] for played in bout.laid}
        state = state.after(None, laid)
        turn = state.next_after(bout.challenger.by.place if bout.challenger else turn)
    return turn


def _held(state: Game, played: Played, *, value_will_do: bool = False) -> Card:
    card, seat = galaxy.read_card(played.card), played.by.place
    if card is None or not (card == VICTORY or card.overcomes is not None or value_will_do):
        raise Refusal(
            f"“{played.card[:20]}” is not a card. Write a 4 that overcomes a 2 as 4>2, or V for victory."
        )
    if state.holds(seat, card):
        return card
    if _with_nothing_laid(state).holds(seat, card):
        raise Refusal(f"{played.by.name} no longer holds {card}: it is on the table.")
    deck = " ".join(map(str, state.deck))
    raise Refusal(f"There is no {card} in this game’s deck, which is {deck}.")


def _interrupt(state: Game, played: Played, target: Contender | None, two: Sequence[Contender]) -> Interrupt:
    if played.by in two:
        raise Refusal(f"{played.by.name} is in this bout, and only a third player can interrupt.")
    if target is None or target not in two:
        raise Refusal(f"An interrupt is aimed at {two[0].name} or {two[1].name}.", field="target")
    if galaxy.read_card(played.card) == VICTORY:
        raise Refusal("The victory card (V) cannot interrupt.")
    return Interrupt(played.by.place, _held(state, played), target.place)


def _laid(game: CardGame, cards: Mapping[int, Card]) -> tuple[Played, ...]:
    return tuple(Played(str(card), game.players[seat]) for seat, card in cards.items())


def _warnings(game: CardGame, state: Game, challenger: Contender, opponent: Contender) -> Iterator[str]:
    if (turn := game.players[_turn(game)]) is not challenger:
        yield f"{challenger.name} challenges out of order: it is {turn.name}’s turn."
    if opponent.place == state.protected:
        yield f"{opponent.name} has the most cards on the table, so is protected from a challenge."


def _verdict(state: Game) -> Verdict:
    winners = galaxy.winners(state.belts, state.out, loser_can_win=state.loser_can_win)
    return Verdict(state.belts, state.out, winners)
