"""The card game. Its belts are tokens, so nothing here touches a campaign's titles or cash."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from django.db.models import Max

from league.actions import subjects
from league.actions.cards import find_or_write, validate
from league.actions.deeds import Deed, Stamp, deed
from league.models import Campaign, Entry, GalaxyBout, GalaxyDeck, GalaxyFaceUp, GalaxyGame, GalaxySeat
from league.phrases import listed
from league.records.cards.decks import PLAYERS
from league.records.play.galaxy import BoutProposal, CardGame, Verdict, current_deck, games_of, open_game
from league.refusal import Refusal

_KIND = "galaxy"
# Subjects: which game is being played, and the deck that new games are dealt.
_GAMES, _DECK = "galaxy/games", "galaxy/deck"


@dataclass(frozen=True)
class SetUp:
    """Players are named clockwise, and unknown ones are created. The deck and rules default to the campaign's."""

    date: datetime.date
    players: Sequence[str]
    deck: Sequence[str] = ()
    rules: Mapping[str, str] = field(default_factory=dict)
    sheet_digest: str = ""


def start_game(stamp: Stamp, *, set_up: SetUp) -> GalaxyGame:
    """A game from a score sheet may start while another is open, since it ends in the same transaction."""
    with deed(stamp, _KIND) as doing:
        if not set_up.sheet_digest and (playing := open_game(stamp.campaign)):
            raise Refusal(f"Game {playing.number} is still being played. End it first.")
        game, seats = _write_game(doing, set_up)
        doing.says(f"Started Galaxy game {game.number} with {listed(seat.player.name for seat in seats)}")
    return game


def record_bout(stamp: Stamp, *, game: CardGame, proposal: BoutProposal) -> Entry:
    bout = proposal.bout
    with deed(stamp, _KIND) as doing:
        _claim_play(doing, game)
        row = GalaxyBout(
            game=game.row,
            number=len(game.bouts) + 1,
            kind=bout.kind,
            target=bout.target.place if bout.target else None,
            winner=bout.winner.place if bout.winner else None,
            cut_short=bout.cut_short,
            why=bout.why,
        )
        for role in ("challenger", "opponent", "interrupter"):
            if played := getattr(bout, role):
                setattr(row, role, played.by.place)
                setattr(row, f"{role}_card", played.card)
        doing.add(row)
        doing.add_all(
            [GalaxyFaceUp(bout=row, place=played.by.place, card=played.card) for played in bout.laid]
        )
        doing.says(f"{bout.headline}: {bout.why}" if bout.why else bout.headline)
        if proposal.verdict:
            _write_end(doing, game.row, [player.seat for player in game.players], proposal.verdict)
            doing.says(f"{doing.entry.summary}. {proposal.verdict.told(game.names)}")
    return doing.entry


def end_game(stamp: Stamp, *, game: CardGame, verdict: Verdict) -> Entry:
    with deed(stamp, _KIND) as doing:
        _claim_play(doing, game)
        _write_end(doing, game.row, [player.seat for player in game.players], verdict)
        doing.says(f"Ended Galaxy game {game.row.number}: {verdict.told(game.names)}")
    return doing.entry


def log_final_score(stamp: Stamp, *, set_up: SetUp, verdict: Verdict) -> GalaxyGame:
    with deed(stamp, _KIND) as doing:
        game, seats = _write_game(doing, set_up, verdict.belts)
        _write_end(doing, game, seats, verdict)
        doing.says(f"Logged Galaxy game {game.number}: {verdict.told([seat.player.name for seat in seats])}")
    return game


def set_deck_and_rules(stamp: Stamp, *, deck: Sequence[str], rules: Mapping[str, str]) -> Entry:
    campaign = stamp.campaign
    with deed(stamp, "house rules") as doing:
        changed = doing.edit(campaign, **checked_rules(rules))
        changes = [campaign.rule_in_words(name) for name in changed]
        if list(deck) != current_deck(campaign):
            doing.claims(_DECK)
            doing.add(GalaxyDeck(cards=list(deck)))
            changes.append(f"the Galaxy deck to {' '.join(deck)}")
        if not changes:
            raise Refusal("Nothing was changed.")
        doing.says(f"Changed {listed(changes)}")
    return doing.entry


def checked_rules(rules: Mapping[str, str]) -> dict[str, str]:
    if unknown := set(rules) - set(Campaign.GALAXY_RULES):
        raise Refusal(
            f"The card game has no house rule called {min(unknown)}. It has: {', '.join(Campaign.GALAXY_RULES)}."
        )
    return validate(Campaign, rules)


def _write_game(doing: Deed, set_up: SetUp, belts: Sequence[int] = ()) -> tuple[GalaxyGame, list[GalaxySeat]]:
    campaign = doing.campaign
    if not GalaxyGame.FEWEST_PLAYERS <= len(set_up.players) <= GalaxyGame.MOST_PLAYERS:
        raise Refusal(f"A game seats two to five players, not {len(set_up.players)}.")
    doing.claims(_GAMES)
    game = GalaxyGame(
        number=(games_of(campaign).aggregate(last=Max("number"))["last"] or 0) + 1,
        date=set_up.date,
        deck=list(set_up.deck or current_deck(campaign)),
        sheet_digest=set_up.sheet_digest,
        **{name: getattr(campaign, name) for name in Campaign.GALAXY_RULES} | checked_rules(set_up.rules),
    )
    doing.add(game)
    seats: list[GalaxySeat] = []
    for place, name in enumerate(set_up.players):
        player = find_or_write(doing, PLAYERS, name)
        if any(seat.player == player for seat in seats):
            raise Refusal(f"{player.name} is at the table already.")
        seats.append(
            GalaxySeat(game=game, player=player, place=place, final_belts=belts[place] if belts else None)
        )
    return game, doing.add_all(seats)


def _claim_play(doing: Deed, game: CardGame) -> None:
    if game.row.ended:
        raise Refusal(f"Game {game.row.number} has ended. Undo its ending to add to it.")
    doing.claims(subjects.field(GalaxyGame, game.row.pk, "bouts"))
    doing.expects(subjects.row(GalaxyGame, game.row.pk))


def _write_end(doing: Deed, game: GalaxyGame, seats: Sequence[GalaxySeat], verdict: Verdict) -> None:
    doing.writes(_GAMES)
    doing.edit(game, ended=True)
    for seat in seats:
        doing.edit(seat, out=seat.place in verdict.out, won=seat.place in verdict.winners)
