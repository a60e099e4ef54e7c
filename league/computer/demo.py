"""Campaigns played by the computer: the demo with its notes, and any number of sessions for tests and benchmarks.

The demo's writing. A line goes only where the records bear it out, so no change of rules or seed makes it false.
"""

import datetime
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any

from django.db import transaction
from django.utils import timezone

from league.campaigns.actions import create_campaign
from league.cards.queries.catalogue import load_catalogue
from league.cards.queries.decks import WRESTLERS
from league.cards.starter import add_starter_set, read_fixture
from league.computer.exhibition import Exhibition, Twist
from league.journal.actions.entries import EntryWriter, Stamp, journal_entry, locked
from league.journal.queries.order import GameNight, Moment, latest_session
from league.models import Campaign, Card, Challenge, Entry, Match, Session
from league.names import name_key
from league.notes.actions import write_notes
from league.phrases import dollars, listed, sentence, the_belt
from league.record_book.queries.book import Book
from league.record_book.queries.finishes import finishes
from league.record_book.queries.prose import percent
from league.rules.turns import REVEALED_EACH
from league.seasons.actions import end_season
from league.table.queries.results import Result

_NOTES_A_NIGHT = 5
# Lines that would be true, and what fills their braces.
_Fitting = tuple[list[str], dict[str, str]]
DEMO_NAME = "Demo"
DEMO_AUTHOR = "Demo"
_WEEK = datetime.timedelta(weeks=1)


def load_lines() -> dict[str, Any]:
    return read_fixture("demo_notes.yaml")


def write_demo_notes(stamp: Stamp) -> None:
    """On every wrestler that has lines, and every night so far."""
    author = _Author(Book(stamp.campaign), load_lines())
    with journal_entry(stamp.again(), Entry.NOTES) as writer:
        author.biographies(writer)
        writer.says("Wrote the wrestlers’ biographies")
    # Should the lines run out, it is on the oldest nights.
    for night, show in reversed(list(zip(author.book.nights, author.lines["shows"], strict=False))):
        session = Session.live.get(pk=night.id)
        with journal_entry(stamp.again(), Entry.NOTES, Moment(session)) as writer:
            write_notes(
                writer, session, {"show_name": show["name"], "write_up": author.write_up(night, show)}
            )
            author.promos(writer, night)
            author.notes(writer, night)
            writer.says(f"{session}: named the show “{show['name']}” and wrote it up")


class _Author:
    """Takes each line out of `lines` as it uses it."""

    def __init__(self, book: Book, lines: dict[str, Any]) -> None:
        self.book, self.lines = book, lines
        self._reigns = {reign.match_id: (belt, reign) for belt, reign in reversed(book.reigns)}

    def biographies(self, writer: EntryWriter) -> None:
        for wrestler in WRESTLERS.rows(writer.campaign):
            write_notes(writer, wrestler, {"biography": self.lines["biographies"].get(wrestler.name, "")})

    def promos(self, writer: EntryWriter, night: GameNight) -> None:
        for line in self.book.challenges:
            if line.session_number == night.number:
                own = self.lines["promos"].get(line.challenger.name, [])
                promo = _first([(own, {"rival": line.challenged.name, "offer": dollars(line.offer)})])
                write_notes(writer, Challenge.live.get(pk=line.id), {"promo": promo})

    def notes(self, writer: EntryWriter, night: GameNight) -> None:
        results = sorted(self.book.results_by_night[night.number], key=self._stars, reverse=True)
        noted = 0
        for result in results:
            if (noted < _NOTES_A_NIGHT or not result.winner) and (note := _first(self._about(result))):
                write_notes(
                    writer, Match.live.get(pk=result.id), {"note": note, "stars": self._stars(result)}
                )
                noted += 1

    def write_up(self, night: GameNight, show: dict[str, str]) -> str:
        news = [_first([fitting]) for fitting in self._news(night)] if night.ended else []
        return f"{show['opens']}\n\n{' '.join(filter(None, news))}"

    def _stars(self, result: Result) -> int:
        if not result.winner:
            return 1
        for_a_belt = result.id in self._reigns or result.place in self.book.belts_defended
        _, reign = self._reigns.get(result.id, (None, None))
        outsider = result.winner_odds is not None and result.winner_odds < 0.5
        return 2 + for_a_belt + bool(reign and reign.how == "won") + outsider

    def _about(self, result: Result) -> Iterator[_Fitting]:
        """The biggest news first."""
        notes, names = self.lines["notes"], {"winner": result.winner_name, "loser": result.loser_name}
        if not result.winner:
            yield notes["no contest"], names
            return
        belt, reign = self._reigns.get(result.id, (None, None))
        if belt and reign and (heading := {"won": "belt won", "won vacant": "crowned"}.get(reign.how)):
            yield notes[heading], names | {"belt": the_belt(belt.name)}
        if result.upset:
            yield notes["upset"], names | {"odds": percent(result.winner_odds or 0)}
        yield self.lines["wins"].get(result.winner_name, []), names
        for kept in self.book.belts_defended.get(result.place, ()):
            yield notes["belt kept"], names | {"belt": the_belt(kept.name)}
        yield self.lines["losses"].get(result.loser_name, []), names

    def _news(self, night: GameNight) -> Iterator[_Fitting]:
        lines, table = self.lines["write-ups"], finishes(self.book)[night.number]
        for belt, reign in reversed(self.book.reigns):
            if reign.session_number == night.number and reign.how == "won":
                names = {"winner": reign.ring_name, "loser": reign.beat_name, "belt": the_belt(belt.name)}
                yield lines["belt won"], names
                break
        if night.win_by != "cash" or not (winners := [finish for finish in table if finish.won]):
            return
        top = {
            "player": listed(finish.player.name for finish in winners),
            "cash": dollars(table[0].cash or 0),
        }
        yield lines["shared" if len(winners) > 1 else "won alone"], top
        *_, above, last = table
        if last.cash is not None and last.cash != above.cash:
            yield lines["came last"], {"player": last.player.name, "cash": dollars(last.cash)}


def _first(fitting: Iterable[_Fitting]) -> str:
    return next((sentence(lines.pop(0).format(**facts)) for lines, facts in fitting if lines), "")


def ensure_demo() -> Campaign:
    """The campaign called Demo, which is added, whole or not at all, if there is none."""
    with transaction.atomic():
        if demo := Campaign.objects.filter(key=name_key(DEMO_NAME)).first():
            return demo
        script = read_fixture("demo.yaml")
        stamp = Stamp(create_campaign(name=DEMO_NAME), DEMO_AUTHOR)
        add_starter_set(stamp)
        twists = [Twist(**twist) for twist in script["twists"]]
        show = Exhibition(
            stamp, Random(script["seed"]), headliners=script["headliners"], twists=twists, offered_goals=True
        )
        for number, date in enumerate(_weeks_to_today(script["sessions"]), start=1):
            show.open(script["tables"].get(number, script["players"]), date)
            if number < script["sessions"]:
                show.finish()
            if number == script["seasons"]["finale"]:
                _end_season(stamp, script["seasons"])
        show.play_round()
        write_demo_notes(stamp)
        show.play_round(matches=2)
    return stamp.campaign


def _end_season(stamp: Stamp, names: dict[str, str]) -> None:
    finale = latest_session(stamp.campaign)
    assert finale
    end_season(stamp.again(), after=finale.pk, name=names["first"], next_name=names["second"])


def play_sessions(campaign: Campaign, *, sessions: int, players: Sequence[str], seed: int) -> None:
    """Plays whole, legal sessions a week apart, up to today and after any that the campaign has.

    A campaign with too few cards for its players gets the starter set first.
    """
    with locked(campaign):
        stamp = Stamp(campaign, DEMO_AUTHOR)
        catalogue = load_catalogue(campaign, stickers=False)
        wrestlers, events = catalogue.deck(Card.Kind.WRESTLER), catalogue.deck(Card.Kind.EVENT)
        if len(wrestlers) < REVEALED_EACH * len(players) or len(events) < Session.ROUNDS * len(players):
            add_starter_set(stamp)
        latest = latest_session(campaign)
        show = Exhibition(stamp, Random(seed))
        for date in _weeks_to_today(sessions):
            show.open(players, max(date, latest.date) if latest else date)
            show.finish()


def _weeks_to_today(count: int) -> list[datetime.date]:
    today = timezone.localdate()
    return [today - weeks * _WEEK for weeks in reversed(range(count))]
