"""Plays a session from its score sheet, through the same proposals and actions as the table."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

from league.cards.actions.cards import validate
from league.cards.queries.decks import PLAYERS, TERRITORIES, WRESTLERS
from league.goals.actions import set_goals, skip_reward
from league.goals.queries.judging import Goal
from league.goals.queries.wording import read_goal, wording
from league.journal.actions.entries import Stamp, entries_in_a_row
from league.journal.queries.order import open_session
from league.models import HouseRules, Placement, Session, TitleChange
from league.names import name_key
from league.notes.actions import set_notes
from league.notes.call_outs import add_call_out
from league.refusal import AlreadyRecorded, Refusal
from league.score_sheets.actions import set_carried_cash, spare_belts
from league.score_sheets.reader.steps import OneStep
from league.score_sheets.reading import Reading, find_card, find_or_add_belt, seated
from league.score_sheets.session_shape import SessionSheet, SheetGoal, Step
from league.seasons.actions import end_with_night, put_in_season
from league.table.actions.awards import vacate_belt
from league.table.actions.seats import join_session
from league.table.actions.sessions import end_session, start_round, start_session
from league.table.proposals import backdating_warnings, idle_champions, propose_round
from league.table.queries.moments import RunningTable, retired_since
from league.table.queries.proposed import RoundProposal
from league.table.queries.standings import who_won
from league.table.queries.table import Table

MONEY = re.compile(r"\$ ?(\d{1,9})|(\d{1,9}) ?\$")
_T = TypeVar("_T")


def in_draft_order(picks: Sequence[Sequence[_T]]) -> Iterator[tuple[int, int, _T]]:
    """Each player's picks dealt out along the snake, as (seat, lap, pick)."""
    seats = list(enumerate(picks))
    for lap in range(max(map(len, picks), default=0)):
        for seat, own in seats[::-1] if lap % 2 else seats:
            if lap < len(own):
                yield seat, lap, own[lap]


class _ReplayedTable(RunningTable):
    """Belts that have been retired since the night are in play again."""

    def now(self) -> Table:
        table = super().now()
        back = retired_since(table) if any(belt.retired for belt in table.belts) else set()
        belts = [replace(belt, retired=False) if belt.id in back else belt for belt in table.belts]
        return replace(table, belts=belts)


@dataclass
class SessionImport:
    """One sheet being played. `session` is set once it has started."""

    stamp: Stamp
    sheet: SessionSheet
    reading: Reading
    # The session that the sheet replaces, with nothing left in it.
    emptied: Session | None = None
    session: Session = field(init=False)

    def play(self) -> str:
        """Returns who won the night, in words."""
        if self.reading.listener:
            self.reading.listener.begin()
        self._before()
        self._start()
        self._season()
        self._notes()
        with entries_in_a_row(self.stamp.campaign):
            self._draft()
            self._steps(self.sheet.during_draft, "during_draft")
            self._spare_dormant_belts()
            for index, steps in enumerate(self.sheet.rounds):
                self._round(index, steps)
            if not self.sheet.rounds:
                self._vacate_absent_champions()
            outcome = self._end()
            self._steps(self.sheet.after, "after")
        return outcome

    @cached_property
    def _running(self) -> RunningTable:
        kind = _ReplayedTable if self.emptied else RunningTable
        return kind(self.stamp.campaign, self.session)

    def _table(self) -> Table:
        return self._running.now()

    def _step(self) -> OneStep:
        return OneStep(self.stamp.again(), self.reading, self.session, self._running, self.sheet)

    def _before(self) -> None:
        if not self.sheet.before:
            return
        campaign = self.stamp.campaign
        models = (Placement, TitleChange)
        if any(model.live.filter(campaign=campaign, session=None).exists() for model in models):
            with self.reading.at("before"):
                self.reading.warn("Left out: this campaign has its own stickers or belts from before play.")
            return
        for index, step in enumerate(self.sheet.before):
            with self.reading.at("before", index):
                OneStep(self.stamp.again(), self.reading, None).do(step)

    def _start(self) -> None:
        sheet = self.sheet
        with self.reading.at("rules"):
            if unknown := set(sheet.rules) - set(HouseRules.NAMES):
                raise Refusal(
                    f"A session has no house rule called {min(unknown)}. It has: {', '.join(HouseRules.NAMES)}."
                )
            rules = validate(Session, sheet.rules)
            if rules.keys() >= set(HouseRules.FIRST_NAMES):
                rules.setdefault("sticker_rewards", "no")
        if self.emptied:
            rules = {name: getattr(self.emptied, name) for name in HouseRules.NAMES} | rules
        else:
            self._warn_of_its_place()
        with self.reading.at("players"):
            self.session = start_session(
                self.stamp,
                date=sheet.date,
                players=sheet.players,
                computers=sheet.computers,
                goals={name: self._goal_text(name) for name in sheet.players},
                rules=rules,
                sheet_digest=sheet.digest(),
                results_only=self._results_only(),
                emptied=self.emptied,
            )
            for name in sheet.players:
                self._carry(name)

    def _notes(self) -> None:
        for key, column in (("show", "show_name"), ("write_up", "write_up")):
            if text := getattr(self.sheet, key):
                # A night that is being replaced may say so already.
                with self.reading.at(key), suppress(AlreadyRecorded):
                    set_notes(self.stamp.again(), topic=self.session, notes={column: text})
        for index, line in enumerate(self.sheet.call_outs):
            with self.reading.at("call_outs", index), suppress(AlreadyRecorded):
                players = {"challenger": line.from_, "challenged": line.to}
                add_call_out(self.stamp.again(), session=self.session, promo=line.promo, **players)

    def _warn_of_its_place(self) -> None:
        with self.reading.at("date"):
            if backdated := backdating_warnings(self.stamp.campaign, self.sheet.date):
                self.reading.warn(*backdated)
            elif playing := open_session(self.stamp.campaign):
                self.reading.warn(
                    f"This night goes after session {playing.number}, which is still being played."
                )

    def _season(self) -> None:
        if self.sheet.season:
            with self.reading.at("season"):
                stamp, replacing = self.stamp.again(), self.emptied is not None
                self.reading.warn(*put_in_season(stamp, self.session, self.sheet.season, replacing=replacing))
        if self.sheet.next_season:
            with self.reading.at("next_season"):
                if not self.sheet.season:
                    raise Refusal("This goes with “season”, which names the season that the night ends.")
                names = self.sheet.season, self.sheet.next_season
                self.reading.warn(*end_with_night(self.stamp.again(), self.session, *names))

    def _results_only(self) -> bool:
        """Unsaid, it is as the campaign or the replaced night has it, unless that would lose purses."""
        if self.sheet.results_only is None:
            return (self.emptied or self.stamp.campaign).results_only and not self.sheet.has_match_money
        return self.sheet.results_only

    def _goal_text(self, player: str) -> str:
        return (_for_player(player, self.sheet.goals) or SheetGoal()).text

    def _carry(self, name: str) -> None:
        if (amount := _for_player(name, self.sheet.carried)) is not None:
            table = self._table()
            player = seated(table, name)
            if amount != player.carried:
                set_carried_cash(self.stamp.again(), table=table, player=player, amount=amount)

    def _draft(self) -> None:
        table = self._table()
        named: dict[int, str] = {}
        for name in self.sheet.draft:
            with self.reading.at("draft", name):
                if named.setdefault(seated(table, name).id, name) != name:
                    raise Refusal(f"{name} has two lists of picks.")
        names = [named.get(player.id, "") for player in table.players]
        for seat, lap, pick in in_draft_order([self.sheet.draft.get(name, []) for name in names]):
            with self.reading.at("draft", names[seat], lap):
                self._step().take(names[seat], self._card_or_money(pick))

    def _card_or_money(self, pick: str) -> str | int:
        if money := MONEY.fullmatch(pick):
            return int(money[1] or money[2])
        cards = (deck.find(self.stamp.campaign, pick) for deck in (WRESTLERS, TERRITORIES))
        return int(pick) if re.fullmatch(r"[1-5]", pick) and not any(cards) else pick

    def _round(self, index: int, steps: list[Step]) -> None:
        with self.reading.at("rounds", index):
            table = self._table()
            proposal = self._next_round(table)
            start_round(self.stamp.again(), table=table, proposal=proposal)
            self.reading.warn(*proposal.warnings)
        self._steps(steps, "rounds", index)
        with self.reading.at("rounds", index):
            table = self._table()
            # With no draft, nobody knows who was on a roster.
            if table.picks and not table.matches_left:
                for champion in idle_champions(table):
                    self.reading.warn(f"{champion.name} holds a belt and did not wrestle.")

    def _next_round(self, table: Table) -> RoundProposal:
        proposal = propose_round(table)
        spared = {name_key(name) for name in self.sheet.dormant}
        vacated = tuple(belt for belt in proposal.vacated if name_key(belt.name) not in spared)
        return replace(proposal, vacated=vacated)

    def _spare_dormant_belts(self) -> None:
        spared = {name_key(name) for name in self.sheet.dormant}
        table = self._table()
        if belts := [belt for belt in table.belts if name_key(belt.name) in spared]:
            spare_belts(self.stamp.again(), table=table, belts=belts)

    def _vacate_absent_champions(self) -> None:
        table = self._table()
        for belt in self._next_round(table).vacated:
            vacate_belt(self.stamp.again(), table=table, belt=belt, note=TitleChange.NOT_DRAFTED)

    def _steps(self, steps: list[Step], *path: str | int) -> None:
        for index, step in enumerate(steps):
            with self.reading.at(*path, index):
                if step.join and not self.session.ended:
                    name = step.join.player
                    computer = name_key(name) in map(name_key, self.sheet.computers)
                    join_session(
                        self.stamp.again(),
                        table=self._table(),
                        name=name,
                        goal=self._goal_text(name),
                        computer=computer,
                    )
                    self._carry(name)
                else:
                    self._step().do(step)

    def _end(self) -> str:
        table = self._table()
        for key, names in (("goals", self.sheet.goals), ("carried", self.sheet.carried)):
            for name in names:
                with self.reading.at(key, name):
                    seated(table, name)
        for index, name in enumerate(self.sheet.computers):
            with self.reading.at("computers", index):
                seated(table, name)
        self._give_goals_their_kinds()
        table = self._table()
        if self.reading.listener:
            self.reading.listener.end(table)
        goals = {seated(table, name).id: goal for name, goal in self.sheet.goals.items()}
        end_session(
            self.stamp.again(),
            table=table,
            goals_met={pk: goal.met for pk, goal in goals.items()},
            overruled=[pk for pk, goal in goals.items() if goal.overruled],
        )
        for pk, goal in goals.items():
            if goal.reward_skipped:
                skip_reward(self.stamp.again(), table=table, player=table.seats[pk])
        return who_won(table)

    def _give_goals_their_kinds(self) -> None:
        """Last, when every belt and player that they may name is known."""
        table, goals = self._table(), {}
        for name, stated in self.sheet.goals.items():
            if stated.kind:
                with self.reading.at("goals", name):
                    player = seated(table, name)
                    goal = _read_goal(self.stamp, self.reading, table, stated)
                    if goal.kind or goal.text != player.seat.goal:
                        goals[player.id] = goal
            elif self.reading.document.goals_in_words:
                player = seated(table, name)
                goal = read_goal(player.seat.goal, table.catalogue, table.belts, player_id=player.id)
                if goal.kind:
                    goals[player.id] = goal
        if goals:
            with self.reading.at("goals"):
                set_goals(self.stamp.again(), table=self._table(), goals=goals)


def _for_player(player: str, by_name: Mapping[str, _T]) -> _T | None:
    return next((value for name, value in by_name.items() if name_key(name) == name_key(player)), None)


def _read_goal(stamp: Stamp, reading: Reading, table: Table, stated: SheetGoal) -> Goal:
    text = stated.text or wording(stated.kind, stated.amount, stated.subject)
    rival = PLAYERS.find(stamp.campaign, stated.rival) if stated.rival else None
    if stated.rival and not rival:
        reading.warn(f"There is no player called “{stated.rival}”, so Ringside cannot judge this goal.")
        return Goal(text)
    wrestler = None
    if stated.wrestler:
        wrestler = find_card(stamp.campaign, table.catalogue, stated.wrestler, WRESTLERS)
    return Goal(
        text=text,
        kind=stated.kind,
        amount=stated.amount,
        belt_id=find_or_add_belt(stamp, stated.title, reading) if stated.title else None,
        wrestler_id=wrestler.id if wrestler else None,
        rival_id=rival.pk if rival else None,
    )
