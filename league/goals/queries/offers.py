"""A few goals for each player, drawn from the history, in words that `read_goal` knows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

from league.cards.queries.catalogue import CardFace, Person
from league.goals.queries.judging import players_night, progress
from league.goals.queries.wording import read_goal, wording
from league.models import Card, GoalKind
from league.models.sessions import GOAL_LENGTH
from league.names import name_key, same_city
from league.phrases import dollars, ordinal
from league.record_book.queries.book import Book
from league.record_book.queries.careers import career
from league.record_book.queries.finishes import Finish, all_finishes
from league.streaks import NOTABLE_STREAK
from league.table.queries.table import Seated, Table
from league.titles.queries.reigns import Lineage

_OFFERED_EACH = 3
# By the number of players. Each has six matches, shared among their opponents.
_WINS_OVER_A_RIVAL = {2: 4, 3: 2, 4: 2}


@dataclass(frozen=True)
class Offer:
    kind: str
    text: str
    why: str
    # It comes from this player's own past, or from their own roster.
    personal: bool = False


def offer_goals(book: Book, names: Sequence[str], table: Table | None = None) -> dict[str, list[Offer]]:
    """Offers by name, of different kinds and as unlike the other players' as can be.

    A player may be new. With no table, the night has yet to start.
    """
    offers = {}
    given: Counter[str] = Counter()
    nights_played = sum(night.ended for night in book.nights)
    for name in names:
        possible = possible_goals(book, name, names, table)
        # The same on every phone, and different next time.
        Random(f"{nights_played} {name_key(name)}").shuffle(possible)
        offers[name] = _choose(possible, given)
    return offers


def possible_goals(book: Book, name: str, names: Sequence[str], table: Table | None = None) -> list[Offer]:
    """Every goal that could be offered to one of these players."""
    others = [other for other in names if other != name]
    return _Prospects(book, name, others, table).offers()


def _choose(possible: list[Offer], given: Counter[str]) -> list[Offer]:
    """A personal one first. `given` counts the texts and kinds offered, and gains these."""
    chosen: list[Offer] = []

    def drawbacks(offer: Offer) -> tuple[bool, int, int]:
        return not (chosen or offer.personal), given[offer.text], given[offer.kind]

    while possible and len(chosen) < _OFFERED_EACH:
        best = min(possible, key=drawbacks)
        chosen.append(best)
        given.update((best.text, best.kind))
        possible = [offer for offer in possible if offer.kind != best.kind]
    return chosen


def _offer(
    kind: GoalKind,
    why: str,
    amount: int | None = None,
    subject: str = "",
    *,
    own: bool = False,
) -> Offer:
    return Offer(kind, wording(kind, amount, subject), why, personal=own)


@dataclass(frozen=True)
class _Prospects:
    """What one player could aim for."""

    book: Book
    name: str
    others: list[str]
    table: Table | None

    def offers(self) -> list[Offer]:
        found: list[Offer] = []
        for lineage in self.book.lineages:
            found += self._belt(lineage)
        found += self._form()
        found += self._money()
        found += self._territories()
        found += self._rivals()
        if table := self._drafted:
            for wrestler in table.held(Card.Kind.WRESTLER):
                found += self._wrestler(table, wrestler)
        return [offer for offer in found if self._can_be_set(offer)]

    def _person(self, name: str) -> Person | None:
        for person in self.book.catalogue.people(retired=True):
            if name_key(person.name) == name_key(name):
                return person
        return None

    @cached_property
    def _me(self) -> Person | None:
        return self._person(self.name)

    @cached_property
    def _seated(self) -> Seated | None:
        return self.table.seats.get(self._me.id) if self.table and self._me else None

    @cached_property
    def _drafted(self) -> Table | None:
        """The table, once it is known who holds which cards."""
        table = self.table
        return table if table and table.picks and not table.drafting else None

    @cached_property
    def _nights(self) -> list[Finish]:
        """Those that have ended, and on which they won or lost a match."""
        mine = [finish for finish in all_finishes(self.book) if finish.player is self._me]
        return [finish for finish in mine if finish.night.ended and finish.record.decided]

    def _can_be_set(self, offer: Offer) -> bool:
        if len(offer.text) > GOAL_LENGTH:
            return False
        table, player = self.table, self._seated
        if not (table and player):
            return True
        goal = read_goal(offer.text, table.catalogue, table.belts, player_id=player.id)
        # A wrestler with a player's name makes it read as another goal.
        if goal.kind != offer.kind:
            return False
        return not progress(goal, players_night(table, player)).settled

    def _belt(self, lineage: Lineage) -> Iterator[Offer]:
        if lineage.belt.retired:
            return
        win, reign = wording(GoalKind.BELT, subject=lineage.belt.name), lineage.current
        if reign is None or reign.wrestler is None:
            yield Offer(GoalKind.BELT, win, "It is vacant")
            return
        champion, table = reign.wrestler, self._drafted
        if champion.retired or (table and table.holder(champion) in (None, self._seated)):
            return
        mine = [each for each in lineage.reigns if self._me and each.player is self._me]
        if mine and mine[-1].wrestler is not champion:
            why = f"You won it with {mine[-1].ring_name} in session {mine[-1].session_number}"
            yield Offer(GoalKind.BELT, f"{win} back from {champion.name}", why, personal=True)
        else:
            why = f"{reign.defences_told} so far" if reign.defences else "Beat the champion for it"
            yield Offer(GoalKind.BELT, f"{win} from {champion.name}", why)

    def _form(self) -> Iterator[Offer]:
        yield _offer(GoalKind.UNBEATEN, "The hardest of them all")
        yield _offer(GoalKind.STREAK, "With any of your wrestlers", NOTABLE_STREAK)
        if not self._nights:
            yield _offer(GoalKind.WINS, "Out of about six", 4)
            yield _offer(GoalKind.WINNING_RECORD, "Level is not enough")
            return
        last = self._nights[-1].record
        target = 3 if last.wins < 3 else 4
        yield _offer(GoalKind.WINS, f"You went {last} last time", target, own=True)
        wins = sum(finish.record.wins for finish in self._nights)
        losses = sum(finish.record.losses for finish in self._nights)
        why = f"Your record is {wins}–{losses}"
        yield _offer(GoalKind.WINNING_RECORD, why, own=wins < losses)

    def _money(self) -> Iterator[Offer]:
        rank = self._nights[-1].rank if self._nights else None
        why = f"You came {ordinal(rank)} last time" if rank else "A tie for first will do"
        yield _offer(GoalKind.RICHEST, why, own=bool(rank and rank > 1))
        earned = [finish.earned for finish in self._nights if finish.earned is not None]
        average = round(sum(earned) / len(earned)) if earned else 0
        if average > 0:
            nearest_five = max(round(average / 5), 1) * 5
            why = f"You average {dollars(average)} a night"
            yield _offer(GoalKind.EARNINGS, why, nearest_five, own=True)

    def _territories(self) -> Iterator[Offer]:
        if (self.table.session if self.table else self.book.campaign).results_only:
            return
        territories = self.book.catalogue.deck(Card.Kind.TERRITORY)
        if self._drafted:
            territories = self._drafted.held(Card.Kind.TERRITORY, self._seated)
            if not territories:
                return
        takes = [each.territory for each in self._nights if each.territory is not None]
        if any(takes):
            target = max(sum(takes) // len(takes), 3)
            why = f"Your best is {dollars(max(takes))}"
            yield _offer(GoalKind.TERRITORIES, why, target, own=True)
        elif any(self._has_an_event(territory) for territory in territories):
            yield _offer(GoalKind.TERRITORIES, "They collect $1 a die in their cities", 5)

    def _has_an_event(self, territory: CardFace) -> bool:
        for event in self.book.catalogue.deck(Card.Kind.EVENT):
            if any(same_city(city, event.city) for city in territory.all_cities):
                return True
        return False

    def _rivals(self) -> Iterator[Offer]:
        decided = [result for result in self.book.results if result.winner]
        beat = Counter((each.winner_player_id, each.loser_player_id) for each in decided)
        my_id = self._me.id if self._me else 0
        target = _WINS_OVER_A_RIVAL.get(len(self.others) + 1, 1)
        for name in self.others:
            rival = self._person(name)
            rival_id = rival.id if rival else 0
            won, lost = beat[my_id, rival_id], beat[rival_id, my_id]
            if lost > won:
                why = f"{name} leads you {lost}–{won}"
            elif won > lost:
                why = f"You lead {won}–{lost}"
            elif won:
                why = f"You are level at {won}–{lost}"
            else:
                why = "Start a feud"
            yield _offer(GoalKind.BEAT_PLAYER, why, target, name, own=lost > won)

    def _wrestler(self, table: Table, wrestler: CardFace) -> Iterator[Offer]:
        name = wrestler.name
        is_mine = table.holder(wrestler) is self._seated
        if is_mine and (belts := table.belts_of(wrestler)):
            why = f"{name} holds {belts[0].title}"
            yield _offer(GoalKind.WIN_WITH, why, 3, name, own=True)
            return
        streak = career(self.book, wrestler).streak
        if streak is None or streak.length < NOTABLE_STREAK:
            return
        if is_mine and not streak.winning:
            why = f"{name} has lost {streak.length} in a row"
            yield _offer(GoalKind.WIN_WITH, why, 2, name, own=True)
        elif streak.winning and not is_mine:
            why = f"{name} has won {streak.length} in a row"
            yield _offer(GoalKind.BEAT_WRESTLER, why, 1, name)
