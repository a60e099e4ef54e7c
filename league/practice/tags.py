"""The coach's part of the table screen."""

from typing import Any

from django import template

from league.assisted.proposals.pending import read_pending
from league.cards.queries.catalogue import CardFace
from league.computer.tags import computer_panel
from league.models import Sticker
from league.practice.coach import Coach, Note
from league.practice.queries import (
    learner_at,
    revisions_of_answers,
    revisions_of_plots_played,
    sticker_to_place,
)
from league.table.queries.board import load_board
from league.table.queries.pending import load_pending
from league.table.queries.table import Table, open_table

register = template.Library()
register.filter(learner_at)
register.filter(sticker_to_place)


@register.filter
def spaces_for(table: Table, sticker: Sticker) -> list[tuple[CardFace, str]]:
    """The learner's wrestlers, each with what the sticker would cover."""
    learner = learner_at(table)
    roster = table.roster(learner) if learner else []
    return [(wrestler, wrestler.would_cover(sticker.kind)) for wrestler in roster]


@register.inclusion_tag("practice/coach.html", takes_context=True)
def coach(context: template.RequestContext, step: str) -> dict[str, Any]:
    """The notes for one step of the table."""
    table = context.get("table") or open_table(context["campaign"])
    learner = learner_at(table) if table else None
    if not (table and learner):
        return {}
    notes = _notes(Coach(table, learner), table, step, context)
    return {
        "notes": [*_surprises(table), *notes],
        "campaign": table.campaign,
        "pending": context.get("pending"),
    }


def _surprises(table: Table) -> list[Note]:
    """The computer's latest moves that changed cash or dice, which would be listed out of sight."""
    headings = dict.fromkeys(revisions_of_plots_played(table), "A plot card!")
    headings |= dict.fromkeys(revisions_of_answers(table), "A challenge:")
    panel, notes = computer_panel(table), []
    for move in panel.latest if panel else ():
        if move.revision in headings:
            notes.append(Note("surprises", headings[move.revision], f"{move.did}."))
    return notes


def _notes(coach: Coach, table: Table, step: str, context: template.RequestContext) -> list[Note]:
    if step == "booking":
        return coach.booking(load_board(table))
    if step == "draw":
        return coach.draw()
    if step == "sticker":
        return coach.sticker(context["sticker"])
    if step == "round over":
        return coach.round_over()
    if step == "result":
        return coach.result(context["proposal"])
    if (pending := load_pending(table)) is None:
        return []
    if step == "picks":
        return coach.picks(pending.event, [corner.player for corner in pending.corners if corner.player])
    match = read_pending(table, pending)
    return coach.standing(match) if step == "standing" else coach.dice(match)
