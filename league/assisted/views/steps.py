"""What every assisted step shows besides itself: reminders, hands and the cards in play."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from league.assisted.actions.pending import call_off
from league.assisted.proposals.pending import AssistedMatch
from league.assisted.proposals.plots import with_sharers
from league.assisted.proposals.tape import chances, free_text, tale_of_the_tape
from league.assisted.queries import load_hands
from league.assisted.views.passing import hands_open_to, shares_hands
from league.commentary.queries.introduction import introduce_pending
from league.journal.actions.entries import Stamp
from league.matches.proposals.chips import left_to_the_table
from league.matches.queries import pending_uses
from league.matches.views.tiles import event_tile
from league.models import Entry
from league.rules.effects.vocabulary import AFTER_THE_RESULT, AFTER_THE_ROLL, BEFORE_THE_ROLL, Stage
from league.sides import SIDES
from league.table.proposals import idle_champions
from league.table.queries.pending import Pending, rolled_but_unsaved
from league.table.queries.proposed import EffectLine
from league.table.queries.table import Seated, Table
from league.web.access import visit_of
from league.web.responses import REFUSED

# Once the dice have fallen, switching one of these off would not put them back.
_IN_THE_DICE = (Stage.GAIN, Stage.DICE, Stage.REROLL, Stage.PURSE)


def reminders(request: HttpRequest, table: Table) -> dict[str, Any]:
    if not table.campaign.assistant:
        return {"unsaved": rolled_but_unsaved(table)}
    draws = load_hands(table).draws_due if table.campaign.plot_hands else []
    return {
        "idle_champions": idle_champions(table),
        "draws_due": with_sharers(table, draws),
        "open_hands": hands_open_to(request, table) if draws else [],
    }


def give_up(request: HttpRequest, stamp: Stamp, table: Table, pending: Pending) -> Entry | None:
    """Calls the match off, and says what becomes of each card that was used in it."""
    uses = pending_uses(pending.row)
    entry = call_off(stamp, table=table, pending=pending, uses=uses)
    for use in uses:
        if use.plot_id and use.player_id:
            messages.info(request, f"{use.name} goes back to {table.seated(use.player_id).name}’s hand.")
        else:
            messages.info(request, f"{use.name} counts as not used.")
    return entry


def step(
    request: HttpRequest, table: Table, template: str, form: BaseForm | None = None, **context: Any
) -> HttpResponse:
    """Renders one of the assistant's steps."""
    refused = request.method == "POST" and form is not None and form.errors
    context = {"table": table, "form": form, **reminders(request, table), **context}
    return render(request, f"assisted/{template}.html", context, status=REFUSED if refused else 200)


@dataclass(frozen=True)
class Buttons:
    """By player. Questions, and an event's bet, are for whoever has the phone."""

    own: list[tuple[Seated | None, list[EffectLine]]]
    others: list[tuple[Seated | None, list[EffectLine]]]


def match_context(match: AssistedMatch, *, with_choices: bool = False) -> dict[str, Any]:
    """What every step of a match shows of its corners."""
    table, throws = match.table, match.throws
    red, blue = tale_of_the_tape(match.reading, with_choices=with_choices)
    wins, winner = chances(match.reading), match.state.winner
    intro = introduce_pending(table, match.pending)
    is_decided = winner is not None and not match.state.can_be_answered
    return {
        "pending": match.pending,
        "event": event_tile(table, match.pending.event),
        "intro": intro,
        "at_stake": intro.stakes_in_words,
        "tape": [(red, throws.red), (blue, throws.blue)],
        "beaten": [side for side in SIDES if is_decided and side != winner],
        "odds": {
            "red": wins["red"],
            "blue": wins["blue"],
            "no_contest": wins[""],
            "not_blue": 1 - wins["blue"],
        },
        "effects": free_text(match.reading),
        "uses": len(match.uses),
    }


def cards_context(request: HttpRequest, match: AssistedMatch, *, is_final: bool = False) -> dict[str, Any]:
    """The effects that are in force or on offer, and the texts that are left to the table."""
    if not match.table.campaign.effects:
        return {}
    offers = match.offers
    after_the_roll, late = offers.after_the_roll(), []
    stages: Container[Stage]
    if offers.is_early:
        now, stages = offers.before_the_roll(), BEFORE_THE_ROLL
    elif match.state.can_be_answered:
        now, stages = after_the_roll, AFTER_THE_ROLL
    else:
        now = [line for line in after_the_roll if line.status == "spent"]
        now += offers.after_the_result() if is_final else []
        late = [line for line in (*after_the_roll, *offers.late_bets()) if line.status != "spent"]
        stages = (*AFTER_THE_ROLL, *AFTER_THE_RESULT)
    in_force = []
    for line in offers.in_force():
        can_switch = offers.is_early or line.rule.effect.offered_at not in _IN_THE_DICE
        in_force.append((line, can_switch))
    return {
        "with_effects": True,
        "in_force": in_force,
        "offers": _buttons(request, match.table, now),
        "late": _buttons(request, match.table, late) if late else None,
        "texts": left_to_the_table(match.reading, stages),
    }


def _buttons(request: HttpRequest, table: Table, lines: Iterable[EffectLine]) -> Buttons:
    visit, by_player = visit_of(request), dict[Seated | None, list[EffectLine]]()
    lines = list(lines)
    open_hands = hands_open_to(request, table) if any(line.part.plot for line in lines) else []
    if shares_hands(table, open_hands):
        # Everybody sees this screen, so each plays from their own hand's page.
        open_hands = []
    for line in lines:
        if not line.part.plot or line.player in open_hands:
            by_player.setdefault(None if line.status == "asked" else line.player, []).append(line)
    people = [player for player in by_player if player not in table.computers]
    own = [player for player in people if visit.runs_campaign or not player or player.id == visit.player_id]
    return Buttons(
        own=[(player, by_player[player]) for player in sorted(own, key=bool)],
        others=[pair for pair in by_player.items() if pair[0] not in own],
    )
