"""A few goals for each player, drawn from the history. Each is worded so that `read_goal` knows it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

from league.cards.queries.catalogue import Person
from league.goals.queries.judging import progress, read_goal, wording
from league.models import Card, GoalKind
from league.models.sessions import GOAL_LENGTH
from league.names import name_key, same_city
from league.phrases import dollars, ordinal, the_belt
from league.record_book.queries.book import Book
from league.record_book.queries.careers import career
from league.record_book.queries.players import Finish, finishes
from league.table.queries.standings import players_night
from league.table.queries.table import Seated, Table
from league.titles.queries.lineage import Lineage

OFFERED_EACH = 3
# By the number of players. Each has six matches, shared among their opponents.
_WINS_OVER_A_RIVAL = {2: 4, 3: 2, 4: 2}
_NOTABLE_RUN = 3


@dataclass(frozen=True)
class Offer:
    kind: str
    text: str
    why: str
    # It comes from this player's own past, or from their own roster.
    personal: bool = False


def offer_goals(book: Book, names: Sequence[str], table: Table | None = None) -> dict[str, list[Offer]]:
    """By name. A player may be new. With no table, the night has yet to start."""
    offers: dict[str, list[Offer]] = {}
    given: Counter[str] = Counter()
    for name in names:
        possible = possible_goals(book, name, names, table)
        # The same on every phone, and different next time.
        Random(f"{sum(night.ended for night in book.nights)} {name_key(name)}").shuffle(possible)
        chosen = offers[name] = []
        while possible and len(chosen) < OFFERED_EACH:
            opener = not chosen
            best = min(possible, key=lambda o: (opener and not o.personal, given[o.text], given[o.kind]))
            chosen.append(best)
            given.update((best.text, best.kind))
            possible = [offer for offer in possible if offer.kind != best.kind]
    return offers


def possible_goals(book: Book, name: str, names: Sequence[str], table: Table | None = None) -> list[Offer]:
    return _Prospects(book, name, [other for other in names if other != name], table).offers()


def _offer(
    kind: GoalKind, why: str, amount: int | None = None, subject: str = "", *, own: bool = False
) -> Offer:
    return Offer(kind, wording(kind, amount, subject), why, personal=own)


@dataclass(frozen=True)
class _Prospects:
    book: Book
    name: str
    others: list[str]
    table: Table | None

    def offers(self) -> list[Offer]:
        belts = (self._belt(lineage) for lineage in self.book.lineages if not lineage.belt.retired)
        offers = [*filter(None, belts), *self._form(), *self._money(), *self._rivals(), *self._wrestlers()]
        return [offer for offer in offers if len(offer.text) <= GOAL_LENGTH and self._is_open(offer)]

    def _person(self, name: str) -> Person | None:
        return next(
            (p for p in self.book.catalogue.people(retired=True) if name_key(p.name) == name_key(name)), None
        )

    @cached_property
    def _me(self) -> Person | None:
        return self._person(self.name)

    @cached_property
    def _seated(self) -> Seated | None:
        return self.table.seats.get(self._me.id) if self.table and self._me else None

    @cached_property
    def _drafted(self) -> Table | None:
        """The table, once it is known who holds which cards."""
        return self.table if self.table and self.table.picks and not self.table.drafting else None

    @cached_property
    def _nights(self) -> list[Finish]:
        """Those that have ended, and on which they won or lost a match."""
        everyone = (finish for night in finishes(self.book).values() for finish in night)
        return [f for f in everyone if f.player is self._me and f.night.ended and f.record.decided]

    def _is_open(self, offer: Offer) -> bool:
        """Not yet won or lost, and not to be mistaken for another goal, as a wrestler with a player's name is."""
        if not (self.table and self._seated):
            return True
        goal = read_goal(offer.text, self.table.catalogue, self.table.belts, player_id=self._seated.id)
        return goal.kind == offer.kind and not progress(goal, players_night(self.table, self._seated)).settled

    def _belt(self, lineage: Lineage) -> Offer | None:
        win, reign = wording(GoalKind.BELT, subject=lineage.belt.name), lineage.current
        if reign is None or reign.wrestler is None:
            return Offer(GoalKind.BELT, win, "It is vacant")
        champion = reign.wrestler
        if champion.retired or (self._drafted and self._drafted.holder(champion) in (None, self._seated)):
            return None
        mine = [earlier for earlier in lineage.reigns if self._me and earlier.player is self._me]
        if mine and mine[-1].wrestler is not champion:
            why = f"You won it with {mine[-1].ring_name} in session {mine[-1].session_number}"
            return Offer(GoalKind.BELT, f"{win} back from {champion.name}", why, personal=True)
        why = f"{reign.defences_told} so far" if reign.defences else "Beat the champion for it"
        return Offer(GoalKind.BELT, f"{win} from {champion.name}", why)

    def _form(self) -> Iterator[Offer]:
        yield _offer(GoalKind.UNBEATEN, "The hardest of them all")
        yield _offer(GoalKind.STREAK, "With any of your wrestlers", _NOTABLE_RUN)
        if not self._nights:
            yield _offer(GoalKind.WINS, "Out of about six", 4)
            yield _offer(GoalKind.WINNING_RECORD, "Level is not enough")
            return
        last = self._nights[-1].record
        why = f"You went {last} last time"
        yield _offer(GoalKind.WINS, why, 3 if last.wins < 3 else 4, own=True)
        wins, losses = sum(f.record.wins for f in self._nights), sum(f.record.losses for f in self._nights)
        yield _offer(GoalKind.WINNING_RECORD, f"Your record is {wins}–{losses}", own=wins < losses)

    def _money(self) -> Iterator[Offer]:
        rank = self._nights[-1].rank if self._nights else None
        why = f"You came {ordinal(rank)} last time" if rank else "A tie for first will do"
        yield _offer(GoalKind.RICHEST, why, own=bool(rank and rank > 1))
        earned = [finish.earned for finish in self._nights if finish.earned is not None]
        if earned and (average := round(sum(earned) / len(earned))) > 0:
            why = f"You average {dollars(average)} a night"
            yield _offer(GoalKind.EARNINGS, why, max(round(average / 5), 1) * 5, own=True)
        if (self.table.session if self.table else self.book.campaign).results_only:
            return
        if self._drafted and not self._drafted.held(Card.Kind.TERRITORY, self._seated):
            return
        takes = [finish.territory for finish in self._nights if finish.territory is not None]
        if any(takes):
            why = f"Your best is {dollars(max(takes))}"
            yield _offer(GoalKind.TERRITORIES, why, max(sum(takes) // len(takes), 3), own=True)
        elif self._a_territory_can_collect():
            yield _offer(GoalKind.TERRITORIES, "They collect $1 a die in their cities", 5)

    def _a_territory_can_collect(self) -> bool:
        catalogue = self.book.catalogue
        held = self._drafted.held(Card.Kind.TERRITORY, self._seated) if self._drafted else None
        cities = (city for card in held or catalogue.deck(Card.Kind.TERRITORY) for city in card.all_cities)
        return any(
            same_city(city, event.city) for city in cities for event in catalogue.deck(Card.Kind.EVENT)
        )

    def _rivals(self) -> Iterator[Offer]:
        beat = Counter((r.winner_player_id, r.loser_player_id) for r in self.book.results if r.winner)
        for name in self.others:
            rival = self._person(name)
            ids = self._me.id if self._me else 0, rival.id if rival else 0
            won, lost = beat[ids], beat[ids[::-1]]
            if lost > won:
                why = f"{name} leads you {lost}–{won}"
            elif won:
                why = f"You lead {won}–{lost}" if won > lost else f"You are level at {won}–{lost}"
            else:
                why = "Start a feud"
            times = _WINS_OVER_A_RIVAL.get(len(self.others) + 1, 1)
            yield _offer(GoalKind.BEAT_PLAYER, why, times, name, own=lost > won)

    def _wrestlers(self) -> Iterator[Offer]:
        table = self._drafted
        for wrestler in table.held(Card.Kind.WRESTLER) if table else ():
            assert table
            name, mine = wrestler.name, table.holder(wrestler) is self._seated
            run = career(self.book, wrestler).streak
            if mine and (belts := table.belts_of(wrestler)):
                yield _offer(GoalKind.WIN_WITH, f"{name} holds {the_belt(belts[0].name)}", 3, name, own=True)
            elif run and run.length >= _NOTABLE_RUN and mine and not run.winning:
                yield _offer(GoalKind.WIN_WITH, f"{name} has lost {run.length} in a row", 2, name, own=True)
            elif run and run.length >= _NOTABLE_RUN and not mine and run.winning:
                yield _offer(GoalKind.BEAT_WRESTLER, f"{name} has won {run.length} in a row", 1, name)
