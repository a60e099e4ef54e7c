"""Recording the card game. Its belts are tokens, so no title or cash changes here."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from django.db.models import Max

from league.backups.snapshots import take_after_commit
from league.cards.actions.cards import find_or_write, validate
from league.cards.queries.decks import PLAYERS
from league.galaxy.queries import BoutProposal, CardGame, Verdict, current_deck, games_of, open_game
from league.journal import dependencies
from league.journal.actions.entries import EntryWriter, Stamp, journal_entry
from league.models import Campaign, Entry, GalaxyBout, GalaxyDeck, GalaxyFaceUp, GalaxyGame, GalaxySeat
from league.phrases import listed
from league.refusal import Refusal

_KIND = "galaxy"
# What entries depend on: which game is being played, and the deck that new games are dealt.
_GAMES, _DECK = "galaxy/games", "galaxy/deck"


@dataclass(frozen=True)
class SetUp:
    """How a game begins. The deck and rules default to the campaign's."""

    date: datetime.date
    # Clockwise. Unknown ones are created.
    players: Sequence[str]
    deck: Sequence[str] = ()
    rules: Mapping[str, str] = field(default_factory=dict)
    sheet_digest: str = ""


def start_game(stamp: Stamp, *, set_up: SetUp) -> GalaxyGame:
    """Starts a game. One from a score sheet ends at once, so another may be open."""
    with journal_entry(stamp, _KIND) as writer:
        if not set_up.sheet_digest and (playing := open_game(stamp.campaign)):
            raise Refusal(f"Game {playing.number} is still being played. End it first.")
        game, seats = _write_game(writer, set_up)
        names = listed(seat.player.name for seat in seats)
        writer.says(f"Started Galaxy game {game.number} with {names}")
    return game


def record_bout(stamp: Stamp, *, game: CardGame, proposal: BoutProposal) -> Entry:
    """Stores a bout, and ends the game if the proposal has a verdict."""
    bout = proposal.bout
    with journal_entry(stamp, _KIND) as writer:
        _claim_play(writer, game)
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
        writer.add(row)
        laid = [GalaxyFaceUp(bout=row, place=each.by.place, card=each.card) for each in bout.laid]
        writer.add_all(laid)
        writer.says(f"{bout.headline}: {bout.why}" if bout.why else bout.headline)
        if proposal.verdict:
            _write_end(writer, game.row, game.seats, proposal.verdict)
            writer.says(f"{writer.entry.summary}. {proposal.verdict.told(game.names)}")
    return writer.entry


def end_game(stamp: Stamp, *, game: CardGame, verdict: Verdict) -> Entry:
    """Ends a game before a bout has ended it."""
    with journal_entry(stamp, _KIND) as writer:
        _claim_play(writer, game)
        _write_end(writer, game.row, game.seats, verdict)
        writer.says(f"Ended Galaxy game {game.row.number}: {verdict.told(game.names)}")
    return writer.entry


def log_final_score(stamp: Stamp, *, set_up: SetUp, verdict: Verdict) -> GalaxyGame:
    """Stores a whole game by its final score alone."""
    with journal_entry(stamp, _KIND) as writer:
        game, seats = _write_game(writer, set_up, verdict.belts)
        _write_end(writer, game, seats, verdict)
        names = [seat.player.name for seat in seats]
        writer.says(f"Logged Galaxy game {game.number}: {verdict.told(names)}")
    return game


def set_deck_and_rules(stamp: Stamp, *, deck: Sequence[str], rules: Mapping[str, str]) -> Entry:
    """Changes the deck and the house rules that later games are played with."""
    campaign = stamp.campaign
    with journal_entry(stamp, "house rules") as writer:
        changed = writer.edit(campaign, **checked_rules(rules))
        changes = [campaign.rule_in_words(name) for name in changed]
        if list(deck) != current_deck(campaign):
            writer.claims(_DECK)
            writer.add(GalaxyDeck(cards=list(deck)))
            changes.append(f"the Galaxy deck to {' '.join(deck)}")
        if not changes:
            raise Refusal("Nothing was changed.")
        writer.says(f"Changed {listed(changes)}")
    return writer.entry


def checked_rules(rules: Mapping[str, str]) -> dict[str, str]:
    """The card game's house rules as they are stored, or a refusal."""
    if unknown := set(rules) - set(Campaign.GALAXY_RULES):
        known = ", ".join(Campaign.GALAXY_RULES)
        raise Refusal(f"The card game has no house rule called {min(unknown)}. It has: {known}.")
    return validate(Campaign, rules)


def _write_game(
    writer: EntryWriter, set_up: SetUp, belts: Sequence[int] = ()
) -> tuple[GalaxyGame, list[GalaxySeat]]:
    campaign = writer.campaign
    if not GalaxyGame.FEWEST_PLAYERS <= len(set_up.players) <= GalaxyGame.MOST_PLAYERS:
        raise Refusal(f"A game seats two to five players, not {len(set_up.players)}.")
    writer.claims(_GAMES)
    last_number = games_of(campaign).aggregate(last=Max("number"))["last"] or 0
    rules = {name: getattr(campaign, name) for name in Campaign.GALAXY_RULES}
    rules |= checked_rules(set_up.rules)
    game = GalaxyGame(
        number=last_number + 1,
        date=set_up.date,
        deck=list(set_up.deck or current_deck(campaign)),
        sheet_digest=set_up.sheet_digest,
        **rules,
    )
    writer.add(game)
    seats: list[GalaxySeat] = []
    for place, name in enumerate(set_up.players):
        player = find_or_write(writer, PLAYERS, name)
        if any(seat.player == player for seat in seats):
            raise Refusal(f"{player.name} is at the table already.")
        score = belts[place] if belts else None
        seats.append(GalaxySeat(game=game, player=player, place=place, final_belts=score))
    return game, writer.add_all(seats)


def _claim_play(writer: EntryWriter, game: CardGame) -> None:
    if game.row.ended:
        raise Refusal(f"Game {game.row.number} has ended. Undo its ending to add to it.")
    writer.claims(dependencies.field(GalaxyGame, game.row.pk, "bouts"))
    writer.expects(dependencies.row(GalaxyGame, game.row.pk))


def _write_end(writer: EntryWriter, game: GalaxyGame, seats: Sequence[GalaxySeat], verdict: Verdict) -> None:
    writer.writes(_GAMES)
    writer.edit(game, ended=True)
    take_after_commit(writer.campaign)
    for seat in seats:
        writer.edit(seat, out=seat.place in verdict.out, won=seat.place in verdict.winners)
