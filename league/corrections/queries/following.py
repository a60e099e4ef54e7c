"""Reading the belts through the matches again, after something earlier has changed.

A step is looked at only where its belts are in other hands going in than they were. So a record that
the change does not reach stays as it is, whatever was stored with it.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from league.belt_terms import BeltTerms, Holder
from league.corrections.queries.belt_records import Award, BeltRecords, Bout, Champions, DraftEnd
from league.models import PastReign


class GoingIn(NamedTuple):
    """The belts at a match: who holds each, by belt id, and what was said."""

    holders: dict[int, Holder]
    terms: BeltTerms

    @classmethod
    def at(cls, bout: Bout, holders: dict[int, Holder]) -> "GoingIn":
        """With all that must have been said, for the belts to have moved as they did."""
        return cls(holders, bout.terms.explaining(holders, bout.moved) if bout.decided else bout.terms)

    def as_cards_ask(self) -> set[tuple[str, object]]:
        """Each kind of test that an effect can make of belts, with its answer."""
        held = self.holders.values()
        return {
            ("champion", ("winner" in held, "loser" in held)),
            ("title_match", self.terms.is_title_match(self.holders)),
            ("title_change", any(self.terms.moves(*belt) for belt in self.holders.items())),
        }

    def failing_tests(self) -> frozenset[str]:
        """Those of them that fail, whichever corner they are asked of."""
        return frozenset(test for test, answer in self.as_cards_ask() if answer in (False, (False, False)))


@dataclass
class BeltRewrites:
    """What has to be stored, for the belts to follow."""

    # The ids of title changes that no longer happen.
    undone: list[int] = field(default_factory=list)
    # Each with a belt's id.
    won: list[tuple[Bout, int]] = field(default_factory=list)
    vacated: list[tuple[DraftEnd, int]] = field(default_factory=list)
    spared: list[tuple[DraftEnd, int]] = field(default_factory=list)
    # The ids of vacancies that stay, although the house rule no longer makes them.
    ruled: list[int] = field(default_factory=list)
    terms: dict[Bout, BeltTerms] = field(default_factory=dict)
    # Awards that now change something, or no longer do.
    flipped: list[Award] = field(default_factory=list)
    # By match id, for those whose belts are in other hands going in.
    going_in: dict[int, GoingIn] = field(default_factory=dict)
    # Those of them in which a card could tell the difference, with the kinds of test that would.
    reached: dict[Bout, set[str]] = field(default_factory=dict)
    # The ids of the sessions with an older record that would follow, whether or not it is kept.
    nights: set[int] = field(default_factory=set)


def follow_belts(
    before: BeltRecords, after: BeltRecords, *, keep: bool, confirmed: Iterable[PastReign] = ()
) -> BeltRewrites:
    """With `keep`, the older records stay, and it is what was said in them that changes.

    `confirmed` are reigns of an imported history that a match records too. That match gives its belt to the
    winner, whoever the history has before them.
    """
    return _Rereading(before, after, keep, confirmed).run()


class _Rereading:
    def __init__(
        self, before: BeltRecords, after: BeltRecords, keep: bool, confirmed: Iterable[PastReign]
    ) -> None:
        self.after, self.keep = after, keep
        self.confirmed = {after.catalogue.belt_id(reign.belt_id): reign for reign in confirmed}
        self.found = BeltRewrites()
        self.champions: Champions = after.first_champions()
        # As they were: by match id, by session id and by title change id.
        self.old_bouts = before.stored_holders
        self.old_absent: dict[int, tuple[DraftEnd, set[int]]] = {}
        self.old_idle: dict[int, bool] = {}
        for step, champions in before.as_stored():
            if isinstance(step, DraftEnd):
                absent = set(map(after.catalogue.belt_id, before.absent(step, champions)))
                self.old_absent[step.session_id] = step, absent
            elif isinstance(step, Award):
                self.old_idle[step.id] = champions[step.belt_id] is step.wrestler

    def run(self) -> BeltRewrites:
        for step in self.after.steps:
            if isinstance(step, Bout):
                self._match(step)
            elif isinstance(step, DraftEnd):
                self._draft_end(step)
            else:
                self._award(step)
        return self.found

    def _award(self, award: Award) -> None:
        idle = self.champions[award.belt_id] is award.wrestler
        is_news = award.session_id and idle != self.old_idle.get(award.id)
        if is_news and idle != award.changed_nothing:
            self.found.flipped.append(award)
        self.champions[award.belt_id] = award.wrestler

    def _match(self, bout: Bout) -> None:
        holders, moved = self.after.holders(bout, self.champions), set(bout.moved)
        was, held = self.old_bouts.get(bout.id, (None, {}))
        confirmed = self._confirmed_in(bout)
        if (holders != held or confirmed) and (was is None or _is_the_same_match(was, bout, self.after)):
            reached = self._reached_belts(held, holders) | confirmed
            terms = self._said(bout, was, held, reached) if was else bout.terms
            for belt_id in confirmed:
                terms = terms.such_that(belt_id, holders[belt_id], moves=True)
            if bout.decided:
                terms = self._settle(bout, terms, holders, reached, moved)
            if terms != bout.terms:
                self.found.terms[bout] = terms
            if was and bout.with_effects:
                now = GoingIn(holders, terms.explaining(holders, moved) if bout.decided else terms)
                self.found.going_in[bout.id] = now
                if answers := now.as_cards_ask() - GoingIn.at(was, held).as_cards_ask():
                    self.found.reached[bout] = {test for test, _ in answers}
        for belt_id in moved:
            self.champions[belt_id] = bout.winner

    def _confirmed_in(self, bout: Bout) -> set[int]:
        """The ids of the belts that both the match and an imported history give to its winner."""
        found = set()
        for belt_id, reign in list(self.confirmed.items()) if bout.decided else ():
            champion = self.after.catalogue.cards.get(reign.wrestler_id or 0)
            is_given = belt_id in bout.moved or belt_id in bout.terms.named
            if is_given and champion is bout.winner and reign.could_begin_on(bout.place[0]):
                found.add(belt_id)
                del self.confirmed[belt_id]
        return found

    def _reached_belts(self, held: dict[int, Holder], holders: dict[int, Holder]) -> set[int]:
        """The ids of those in other hands, and of any that another belt has been merged into."""
        changed = {belt_id for belt_id, _ in held.items() ^ holders.items()}
        return set(map(self.after.catalogue.belt_id, changed)) & holders.keys()

    def _said(self, bout: Bout, was: Bout, held: dict[int, Holder], reached: set[int]) -> BeltTerms:
        """The match's terms, with what its title changes show of them before that is lost."""
        terms = bout.terms
        # Of two belts that have been merged, one that moved has the last word.
        for old_id in sorted(held, key=was.moved.__contains__) if was.decided else ():
            if (belt_id := self.after.catalogue.belt_id(old_id)) in reached:
                terms = terms.such_that(belt_id, held[old_id], moves=old_id in was.moved)
        return terms

    def _settle(
        self, bout: Bout, terms: BeltTerms, holders: dict[int, Holder], reached: set[int], moved: set[int]
    ) -> BeltTerms:
        """Brings `moved` into line with the terms or, to keep an older match, the terms with it."""
        is_old = bout.id in self.old_bouts
        for belt_id in sorted(reached):
            moves = terms.moves(belt_id, holders[belt_id])
            if moves == (belt_id in moved):
                continue
            if is_old:
                self.found.nights.add(bout.session_id)
            if is_old and self.keep:
                terms = terms.such_that(belt_id, holders[belt_id], moves=not moves)
            elif moves:
                self.found.won.append((bout, belt_id))
                moved.add(belt_id)
            else:
                self.found.undone += bout.moved[belt_id]
                moved.remove(belt_id)
        return terms

    def _draft_end(self, draft: DraftEnd) -> None:
        absent, vacated = self.after.absent(draft, self.champions), set(draft.vacated)
        was, was_absent = self.old_absent.get(draft.session_id, (draft, absent))
        # A night that was replaced has a draft of its own.
        changed = absent ^ was_absent if was.place[2] == draft.place[2] else set()
        for belt_id in sorted(changed - draft.dormant):
            if belt_id in was_absent and belt_id not in vacated:
                self.found.spared.append((draft, belt_id))
            elif (belt_id in absent) != (belt_id in vacated):
                self._apply_house_rule(draft, belt_id, vacated)
        self.champions.update(dict.fromkeys(vacated))

    def _apply_house_rule(self, draft: DraftEnd, belt_id: int, vacated: set[int]) -> None:
        found = self.found
        found.nights.add(draft.session_id)
        if self.keep and belt_id in vacated:
            found.ruled += draft.vacated[belt_id]
        elif self.keep:
            found.spared.append((draft, belt_id))
        elif belt_id in vacated:
            found.undone += draft.vacated[belt_id]
            vacated.remove(belt_id)
        else:
            found.vacated.append((draft, belt_id))
            vacated.add(belt_id)


def _is_the_same_match(was: Bout, now: Bout, after: BeltRecords) -> bool:
    """False for the match that is being fixed, whose belts were settled with it."""
    cards = after.catalogue.cards
    return cards[was.winner.id] is now.winner and cards[was.loser.id] is now.loser
