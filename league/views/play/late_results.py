"""A result that was entered in one round and is saved in a later one."""

from dataclasses import replace
from typing import Any

from league.actions.amending.corrections import at_gap, correct_result
from league.actions.deeds import Stamp
from league.assistant.effects.corrections import spent_later
from league.assistant.match_report import MatchReport
from league.models import Entry, Round
from league.records.amending.corrections import Correction
from league.records.play.proposals import MatchProposal
from league.records.play.table import Table
from league.views.doors import whole_number


def earlier_round(table: Table, data: Any) -> int | None:
    number = whole_number(data.get("entered_in"))
    return number if number and number < table.round.number else None


def own_place(table: Table, data: Any) -> Correction | None:
    """The end of its own round, unless the players say that it belongs to this one."""
    number = earlier_round(table, data)
    if number is None or "this_round" in data:
        return None
    return at_gap(Round.live.get(session=table.session, number=number))


def as_of(place: Correction | None, report: MatchReport) -> MatchReport:
    """Without the effects whose limit a later match has used."""
    if not (place and report.effects):
        return report
    choices = replace(report.effects.choices, off=report.effects.choices.off | spent_later(place, report))
    return replace(report, effects=replace(report.effects, choices=choices))


def insert(stamp: Stamp, place: Correction, proposal: MatchProposal) -> Entry:
    stamp = replace(stamp, reason="It was saved after its round had ended")
    return correct_result(stamp, correction=replace(place, proposal=proposal), later_reigns="keep")
