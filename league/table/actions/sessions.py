"""Starting and ending sessions and rounds."""

import datetime
from collections.abc import Collection, Mapping, Sequence

from league.backups.snapshots import take_after_commit
from league.goals.actions import read_goals, write_verdict
from league.goals.queries.judging import goal_progress
from league.journal import dependencies
from league.journal.actions.entries import Stamp, journal_entry, table_entry
from league.journal.queries.order import Moment, next_session_number, open_session
from league.models import Entry, HouseRules, Round, Session, TitleChange
from league.names import name_key
from league.notes.call_outs import run_call_outs
from league.phrases import listed
from league.refusal import Refusal
from league.table.actions.seats import write_seat
from league.table.queries.pending import rolled_but_unsaved
from league.table.queries.proposed import RoundProposal
from league.table.queries.standings import who_won
from league.table.queries.table import Seated, Table
from league.titles.actions import write_title_change


def start_session(
    stamp: Stamp,
    *,
    date: datetime.date,
    players: Sequence[str],
    computers: Collection[str] = (),
    goals: Mapping[str, str] | None = None,
    rules: Mapping[str, object] | None = None,
    sheet_digest: str = "",
    results_only: bool | None = None,
    emptied: Session | None = None,
) -> Session:
    """Players are named in draft order, and unknown ones are created. The computer plays `computers`.

    A session from a score sheet may start while another is open, since it ends in the same transaction.
    It says for itself whether it has results only. Any other follows the campaign's switch.
    `emptied` is a session that is being replaced, to open again instead of a new one.
    """
    campaign = stamp.campaign
    with journal_entry(stamp, "session") as writer:
        if not sheet_digest and (playing := open_session(campaign)):
            raise Refusal(f"Session {playing.number} is still being played. End it first.")
        if not Session.FEWEST_PLAYERS <= len(players) <= Session.MOST_PLAYERS:
            raise Refusal(f"A session seats two to five players, not {len(players)}.", field="players")
        writer.claims(dependencies.TABLE)
        house_rules = {name: getattr(campaign, name) for name in HouseRules.NAMES} | dict(rules or {})
        number = next_session_number(campaign)
        if results_only is None:
            results_only = campaign.results_only and not sheet_digest
        session = Session(number=number, date=date, sheet_digest=sheet_digest, **house_rules)
        session.territory_goals_count_effects = True
        session.results_only = results_only
        if emptied:
            anew = ("ended", "sheet_digest", "results_only", *HouseRules.NAMES)
            writer.edit(emptied, **{name: getattr(session, name) for name in anew})
        session = emptied or writer.add(session)
        writer.moment = Moment(session, writer.add(Round(session=session, number=Round.DRAFT)))
        goal_of = {name_key(name): goal for name, goal in (goals or {}).items()}
        computer_keys = {name_key(name) for name in computers}
        seats = []
        for name in players:
            goal, computer = goal_of.get(name_key(name), ""), name_key(name) in computer_keys
            seats.append(write_seat(writer, session, name, goal, computer=computer))
        read_goals(writer, session, seats)
        if not emptied:
            run_call_outs(writer, session)
        writer.says(f"Started session {session.number} with {listed(seat.player.name for seat in seats)}")
    return session


def start_round(stamp: Stamp, *, table: Table, proposal: RoundProposal) -> Entry:
    """Ends the draft or the present round, and vacates the belts that the proposal names."""
    session = table.session
    with table_entry(stamp, "round", table.moment) as writer:
        _refuse_if_a_match_is_unsaved(table)
        writer.claims(dependencies.rounds(session))
        for belt in proposal.vacated:
            write_title_change(writer, belt, None, note=TitleChange.NOT_DRAFTED)
        order = _seat_numbers(proposal.turn_groups)
        round_ = writer.add(Round(session=session, number=proposal.number, turn_order=order))
        writer.moment = Moment(session, round_)
        told = [f"Started round {proposal.number}", proposal.roll_offs]
        told += [f"vacated {belt.title}" for belt in proposal.vacated]
        writer.says("; ".join(filter(None, told)))
    return writer.entry


def settle_roll_off(stamp: Stamp, *, table: Table, winner: Seated) -> Entry:
    """The winner goes before the others who are level with them."""
    with table_entry(stamp, "roll-off", table.moment) as writer:
        groups: list[list[Seated]] = []
        for group in table.turn_groups:
            others = [player for player in group if player.id != winner.id]
            groups += [[winner], others] if 0 < len(others) < len(group) else [group]
        if len(groups) == len(table.turn_groups):
            raise Refusal(f"{winner.name} is not level with anyone in the turn order.")
        writer.edit(table.round, turn_order=_seat_numbers(groups))
        writer.says(f"{winner.name} won the roll-off for turn order")
    return writer.entry


def set_turn_order(stamp: Stamp, *, table: Table, order: Sequence[Seated], roll_offs: str) -> Entry:
    """Settles every tie at once. `roll_offs` tells what was rolled."""
    with table_entry(stamp, "roll-off", table.moment) as writer:
        if not writer.edit(table.round, turn_order=_seat_numbers([[player] for player in order])):
            raise Refusal("The turn order is settled.")
        writer.says(f"Rolled off for turn order: {roll_offs}")
    return writer.entry


def end_session(
    stamp: Stamp, *, table: Table, goals_met: Mapping[int, bool | None], overruled: Collection[int] = ()
) -> Entry:
    """`goals_met` is what the players say, by player id. Ringside judges the other goals if it can.

    The verdicts of those in `overruled` stay fixed even though the records agree with them.
    """
    session = table.session
    with table_entry(stamp, "session", table.moment) as writer:
        _refuse_if_a_match_is_unsaved(table)
        writer.reads(dependencies.play(session), dependencies.TABLE)
        writer.writes(dependencies.TABLE)
        writer.writes(*(dependencies.cash(session, player_id) for player_id in table.seats))
        goals = {pk: so_far for pk, so_far in goal_progress(table).items() if pk not in overruled}
        for player_id in {*goals, *goals_met}:
            write_verdict(writer, table.seats[player_id], goals_met.get(player_id), goals.get(player_id))
        writer.edit(session, ended=True)
        take_after_commit(stamp.campaign)
        writer.says(f"Ended session {session.number}: {who_won(table)}")
    return writer.entry


def _refuse_if_a_match_is_unsaved(table: Table) -> None:
    if pending := rolled_but_unsaved(table):
        raise Refusal(
            f"{pending.billing} is rolled but not saved. Save it at the table, or discard its dice, first."
        )


def _seat_numbers(groups: Sequence[Sequence[Seated]]) -> list[list[int]]:
    numbers = []
    for group in groups:
        numbers.append([player.seat.number for player in group])
    return numbers
