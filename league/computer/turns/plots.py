"""The computer's hand between matches: drawing, sharing and playing plot cards."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from league import chance
from league.assisted.actions.hands import draw_after_match, give_plot, play_between_matches
from league.assisted.actions.pending import begin_match, begin_rematch
from league.assisted.proposals.pending import carried_out
from league.assisted.proposals.plot_choices import MOVES, NothingToChoose, PlotChoices, Unanswered
from league.assisted.proposals.plots import Moments, with_sharers
from league.assisted.queries import Draw, Hands, plot_deck
from league.cards.queries.decks import STICKERS
from league.computer.decisions.effects import Use
from league.computer.decisions.plots import PlotPlay, choose_gift, choose_plot
from league.computer.decisions.stickers import choose_sticker
from league.computer.turns.move import Move, Position
from league.goals.queries.rewards import sticker_order
from league.journal.queries.order import has_later_records
from league.matches.proposals.lines import WordedLine
from league.models import Placement, Plot
from league.rules.effects.sentences import Clause
from league.rules.effects.vocabulary import Stage
from league.rules.match.lines import first_stage
from league.rules.match.rolling import Roller
from league.table.actions.awards import place_sticker
from league.table.queries.table import Seated

_DRAWN = 2


def draw_move(position: Position) -> Move | None:
    """Where Ringside keeps the hands, and a computer seat shares out a match's two cards."""
    if (hands := position.hands) is None:
        return None
    for draw in with_sharers(position.table, hands.draws_due):
        if draw.chooser in position.table.computers:
            deck = sorted(plot_deck(position.table, hands), key=lambda plot: plot.name)
            if draw.cards or len(deck) >= _DRAWN:
                return Move(draw.chooser, partial(_share_out, position, hands, draw, deck))
    return None


def _share_out(position: Position, hands: Hands, draw: Draw, deck: list[Plot]) -> None:
    table, cards = position.table, draw.cards or chance.source().sample(deck, _DRAWN)
    gift = choose_gift(position.view(draw.chooser), cards, loser=draw.loser, winner=draw.winner)
    stamp = position.stamp(draw.chooser, gift.reason)
    if draw.cards:
        give_plot(
            stamp, table=table, hands=hands, plot=gift.move, giver=draw.loser, to=draw.winner, draw=draw
        )
    else:
        draw_after_match(stamp, table=table, draw=draw, cards=cards, gives=gift.move)


def plot_move(position: Position) -> Move | None:
    """For between matches. Weighing a hand is slow, so it is not done again at each pawn or pick."""
    if position.hands is None or not position.table.campaign.effects:
        return None
    for player in position.table.computers:
        hand = dict.fromkeys(position.hands.of(player))
        held = [(plot, player) for plot in hand if (first_stage(carried_out(plot)) or 0) >= Stage.CASH]
        moments, plays = Moments(position.table, held), list[PlotPlay]()
        for key in moments.keys_between_matches() if held else ():
            plays += _ways_to_play(position, moments, moments.usable(key), {})
        decision = choose_plot(position.view(player), plays)
        if decision.move:
            return Move(player, partial(_play, position, player, moments, decision.move, decision.reason))
    return None


def _ways_to_play(
    position: Position, moments: Moments, lines: list[WordedLine], answers: Mapping[str, str]
) -> Iterator[PlotPlay]:
    """One for each set of answers to the card's questions."""
    table, key = position.table, lines[0].key
    choices = PlotChoices(table, answers)
    try:
        pick = choices.pick(lines)
        played = moments.propose_between_matches(key, pick, choices)
    except NothingToChoose:
        return
    except Unanswered as question:
        # What a die shows is no choice, so an average one stands in until the card is played.
        average = f"die{(table.session.die_sides + 1) // 2}"
        for value in question.options:
            if "die" not in value or value.endswith(average):
                yield from _ways_to_play(position, moments, lines, {**answers, question.name: value})
        return
    moves = played.moves
    # On a backdated night, a belt that moves needs a person to see what follows from it.
    if not played.lines or played.warnings or (moves.belts and has_later_records(table.session)):
        return
    robbed = [giver for _, giver, _ in moves.plots]
    play: PlotPlay | None = PlotPlay(
        Use(key, pick), answers, played.payouts, moves.belts, moves.cards, robbed
    )
    for line in played.lines:
        for action, player in line.follow_ups:
            if play and action.kind not in MOVES:
                play = _followed(position, play, line, action) if player is line.player else None
    if play:
        yield play


def _followed(position: Position, play: PlotPlay, line: WordedLine, action: Clause) -> PlotPlay | None:
    """With the sticker or the extra match that the action brings. None if it cannot see that through."""
    table = position.table
    assert line.player
    if action.kind in ("rematch", "last_event_match"):
        if not (table.round_results and (last := table.results[-1]).event_id):
            return None
        players = [table.seated(last.red_player_id), table.seated(last.blue_player_id)]
        if action.kind == "last_event_match":
            players = [line.player, line.chosen_player or line.player]
        is_a_match = players[0] is not players[1] and all(player.present for player in players)
        return replace(play, extra_match=players, is_rematch=action.kind == "rematch") if is_a_match else None
    if action.kind not in ("place_sticker", "place_own_sticker", "place_near_sticker"):
        return None
    anybodys = action.kind == "place_sticker"
    spots = [
        table.catalogue.cards[pk]
        for pk, holder in table.holders.items()
        if anybodys or holder == line.player.id
    ]
    spots += position.board.events_left if action.kind != "place_own_sticker" else []
    placed = Placement.live.filter(campaign=table.campaign).values("sticker_id")
    sheet = STICKERS.in_use(table.campaign).filter(kind__in=action.word.split(" or "))
    drawn = sticker_order(table.campaign, sheet.exclude(pk__in=placed))[:_DRAWN]
    return replace(play, stickers=drawn, sticker_spots=spots)


def _play(position: Position, player: Seated, moments: Moments, play: PlotPlay, reason: str) -> None:
    table = position.table
    pick = play.use.rolled_pick(Roller(chance.source(), sides=table.session.die_sides))
    played = moments.propose_between_matches(play.use.key, pick, PlotChoices(table, play.answers))
    entry = play_between_matches(
        position.stamp(player, reason),
        table=table,
        lines=played.lines,
        payouts=played.payouts,
        moves=played.moves,
    )
    if placed := choose_sticker(position.view(player), play.stickers, play.sticker_spots):
        sticker, card = placed.move
        place_sticker(position.stamp(player, placed.reason), table=table, sticker=sticker, card=card)
    if play.extra_match:
        last = table.results[-1]
        event = table.catalogue.cards[last.event_id or 0]
        if play.is_rematch:
            begin_rematch(table, last, event=event, after=entry)
        else:
            begin_match(table, event=event, players=list(play.extra_match), extra=True, after=entry)
