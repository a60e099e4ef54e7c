"""A match with the assistant on, from both picks to the dice being in."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from league import chance
from league.assisted.actions import pending as actions
from league.assisted.actions.pending import (
    begin_match,
    choose_dice,
    rule_on_match,
    set_manager,
    store_throws,
    switch_effects,
)
from league.assisted.forms.board import AskForm
from league.assisted.forms.pending import DiceForm, RerollForm
from league.assisted.proposals.pending import AssistedMatch, cards_to_ask_about, read_pending
from league.assisted.views.automatic import ROLLING, leave_to_the_app
from league.assisted.views.picks import picks_page
from league.assisted.views.review import review_page
from league.assisted.views.steps import cards_context, give_up, match_context, step
from league.cards.actions.cards import edit_card
from league.models import Card, Entry
from league.models.cards import MOST_DICE
from league.phrases import listed, more_dice
from league.refusal import Refusal
from league.table.queries.board import load_board
from league.table.queries.pending import Pending, PendingCorner, lift_later_stickers, load_pending
from league.table.queries.table import Table
from league.throws import ROLLS, Throws
from league.web.access import ComputerTurn, visit_of
from league.web.decorators import View, stamp_of, table_view
from league.web.responses import back, form_page, posted, refusals_on, whole_number

# Remembered by each device, so that a group with real dice finds the pads open next match.
_REAL_DICE = "real_dice"
_CHANGED = "This match changed on another screen first. Here is how it stands."


def pending_view(view: Callable[..., HttpResponse]) -> View:
    """For `view(request, table, pending)` on the match that the address names, once both picks are in."""

    @wraps(view)
    def with_pending(request: HttpRequest, table: Table, pending_id: int, **arguments: Any) -> HttpResponse:
        pending = load_pending(table)
        if pending is None or pending.row.pk != pending_id or not pending.picks_are_in:
            raise Refusal("That match is no longer in the ring.")
        lift_later_stickers(table, pending)
        return view(request, table, pending, **arguments)

    return table_view(with_pending)


def pending_page(request: HttpRequest, table: Table, pending: Pending) -> HttpResponse:
    """Whichever step the match has reached."""
    if not pending.picks_are_in:
        return picks_page(request, table, pending)
    lift_later_stickers(table, pending)
    if corner := next((corner for corner in pending.corners if corner.player is None), None):
        return step(request, table, "manager", pending=pending, corner=corner)
    if not pending.row.throws and (cards := cards_to_ask_about(table, pending)):
        return _ask_page(request, table, pending, AskForm(None, table=table, cards=cards))
    match = read_pending(table, pending)
    if match.state.can_be_answered:
        return _standing_page(request, match)
    if match.needs_dice:
        return _tape_page(request, match, _dice_form(None, match))
    return review_page(request, match)


def _ask_page(request: HttpRequest, table: Table, pending: Pending, form: AskForm) -> HttpResponse:
    return step(request, table, "ask", form, pending=pending)


def _standing_page(request: HttpRequest, match: AssistedMatch) -> HttpResponse:
    state = match.state
    return step(
        request,
        match.table,
        "standing",
        no_contest=state.winner == "",
        level_at=state.total("red"),
        leader=state.winner and match.pending.corner(state.winner).wrestler,
        deciding_cards=listed(dict.fromkeys(line.source.name for line in state.decided_by)),
        **match_context(match),
        **cards_context(request, match),
    )


def _tape_page(request: HttpRequest, match: AssistedMatch, form: DiceForm) -> HttpResponse:
    vacant = []
    if match.table.vacant_belts and not match.pending.row.throws and match.turns_on_a_title:
        vacant = [(belt, belt.id in match.reading.report.stakes) for belt in match.table.vacant_belts]
    return step(
        request,
        match.table,
        "tape",
        form,
        pays=not match.table.session.results_only,
        vacant=vacant,
        tied=match.state.needs_tiebreak,
        level_at=match.state.total("red"),
        real_dice=form.is_bound or (request.session.get(_REAL_DICE) and not match.table.campaign.practice),
        **match_context(match, with_choices=True),
        **cards_context(request, match),
    )


def _dice_form(data: Any, match: AssistedMatch) -> DiceForm:
    return DiceForm(
        data,
        pending=match.pending,
        counts=match.rolls_missing,
        tiebreak=match.state.needs_tiebreak,
        sides=match.table.session.die_sides,
    )


def _corner(request: HttpRequest, pending: Pending) -> PendingCorner:
    return pending.corner("blue" if request.POST.get("side") == "blue" else "red")


@pending_view
@require_POST
def manager(request: HttpRequest, table: Table, pending: Pending) -> HttpResponse:
    if (player := table.seats.get(whole_number(request.POST.get("player")) or 0)) is None:
        raise Refusal("Tap a player.")
    set_manager(table, pending, side=_corner(request, pending).side, player=player)
    return back(request)


@pending_view
@require_POST
def ask(request: HttpRequest, table: Table, pending: Pending) -> HttpResponse:
    form = AskForm(request.POST, table=table, cards=cards_to_ask_about(table, pending))
    if form.is_valid():
        with refusals_on(request, form):
            stamp = stamp_of(request)
            for card, values in form.answers():
                edit_card(stamp, row=Card.live.get(pk=card.id), values=values)
                stamp = stamp.again()
            return back(request)
    return _ask_page(request, table, pending, form)


@pending_view
@require_POST
def choose(request: HttpRequest, table: Table, pending: Pending) -> HttpResponse:
    """How many dice to roll, or how many a card adds.

    Each button names its value, so a double tap is harmless.
    """
    corner = _corner(request, pending)
    extras = {str(extra): extra for extra in range(-MOST_DICE, MOST_DICE + 1)}
    if "real" in request.POST:
        request.session[_REAL_DICE] = True
    if count := whole_number(request.POST.get("count")):
        so_far = read_pending(table, pending).state.corners[corner.side]
        fewer = count if count < so_far.most_dice else None
        choose_dice(table, pending, side=corner.side, count=fewer, earned=so_far.earned.dice)
    elif (extra := extras.get(request.POST.get("extra", ""))) is not None:
        actions.add_dice(table, pending, side=corner.side, extra=extra)
    return back(request)


@pending_view
@require_POST
def roll(request: HttpRequest, table: Table, pending: Pending) -> HttpResponse:
    request.session.pop(_REAL_DICE, None)
    leave_to_the_app(request, table, ROLLING, is_left=True)
    store_throws(table, pending, read_pending(table, pending).rolled_on(chance.source()))
    return back(request)


@pending_view
@require_POST
def let_it_stand(request: HttpRequest, table: Table, pending: Pending) -> HttpResponse:
    match = read_pending(table, pending)
    if match.state.can_be_answered:
        if request.POST.get("seen") != f"{pending.row.changed} {len(match.uses)}":
            raise Refusal(_CHANGED)
        store_throws(table, pending, match.let_stand(chance.source()))
    return back(request)


@pending_view
@require_POST
def real_dice(request: HttpRequest, table: Table, pending: Pending) -> HttpResponse:
    if whole_number(request.POST.get("seen")) != pending.row.changed:
        raise Refusal(_CHANGED)
    match = read_pending(table, pending)
    form = _dice_form(request.POST, match)
    if not form.is_valid():
        return _tape_page(request, match, form)
    throws = pending.throws.with_real_dice(form.rolls, form.tiebreak)
    if request.session.get(_REAL_DICE, False) != (throws != pending.throws):
        request.session[_REAL_DICE] = throws != pending.throws
    leave_to_the_app(request, table, ROLLING, is_left=throws == pending.throws)
    if form.rolls_the_rest:
        throws = match.with_throws(throws).rolled_on(chance.source())
    store_throws(table, pending, throws)
    return back(request)


@pending_view
def reroll(request: HttpRequest, table: Table, pending: Pending) -> HttpResponse:
    if not pending.row.throws:
        raise Refusal("No dice have been rolled yet.")
    sides, in_app = table.session.die_sides, "in_app" in request.POST
    counts = {name: roll.count for name in ROLLS if (roll := pending.throws.roll(name)) and roll.count}
    again = RerollForm(posted(request) if in_app else None, pending=pending)
    real = DiceForm(
        None if in_app else posted(request), pending=pending, counts=counts, tiebreak=False, sides=sides
    )
    form = again if in_app else real
    if form.is_valid():
        with refusals_on(request, form):
            if in_app:
                throws = _rerolled(read_pending(table, pending), again.dice())
            else:
                throws = pending.throws.with_real_dice(real.rolls)
            actions.reroll(stamp_of(request), table=table, pending=pending, throws=throws, in_app=in_app)
            return back(request)
    return form_page(
        request, form, "assisted/reroll.html", table=table, again=again, real=real, heading="Reroll"
    )


def _rerolled(match: AssistedMatch, dice: dict[str, list[int]]) -> Throws:
    rng = chance.source()
    match = match.with_throws(match.roller(rng).throw_again(match.throws, dice))
    return match.rolled_on(rng) if match.throws.in_app or match.state.needs_tiebreak else match.throws


@pending_view
@require_POST
def switch_effect(request: HttpRequest, table: Table, pending: Pending) -> HttpResponse:
    """Each button names what it does, so a double tap is harmless."""
    if not table.campaign.effects:
        return back(request)
    match, sent = read_pending(table, pending), request.POST
    choices, stakes = match.reading.known.choices, match.reading.report.stakes
    switched_off = {line.key for line in match.offers.in_force() if line.key == sent.get("off")}
    off = (choices.off | switched_off) - {sent.get("on")}
    changes = {"off": sorted(off)}
    if not pending.row.throws and sent.keys() & {"put_up", "take_down"}:
        staked = {*stakes, whole_number(sent.get("put_up"))} - {whole_number(sent.get("take_down"))}
        changes["stakes"] = [str(belt.id) for belt in table.vacant_belts if belt.id in staked]
    throws = match.with_choices(replace(choices, off=off)).throws
    switch_effects(table, pending, changes=pending.row.changes | match.names.stored(changes), throws=throws)
    return back(request)


@pending_view
@require_POST
def take_back_tiebreak(request: HttpRequest, table: Table, pending: Pending) -> HttpResponse:
    if request.POST.get("throws") != str(len(pending.throws.tiebreak)):
        raise Refusal("The tie-break changed on another screen first. Here is how it stands.")
    actions.take_back_tiebreak(stamp_of(request), table=table, pending=pending)
    return back(request)


@pending_view
@require_POST
def rule(request: HttpRequest, table: Table, pending: Pending) -> HttpResponse:
    ruling = request.POST.get("ruling", "")
    rule_on_match(table, pending, ruling=ruling if ruling in ("red", "blue", "none") else "")
    return back(request)


@table_view
@require_POST
def call_off(request: HttpRequest, table: Table, pending_id: int) -> HttpResponse:
    pending = load_pending(table)
    if pending and pending.row.pk == pending_id:
        entry = give_up(request, stamp_of(request), table, pending)
        _start_again(request, table, pending, entry)
        visit_of(request).computer = ComputerTurn.WAITS
    return back(request)


def _start_again(request: HttpRequest, table: Table, old: Pending, after: Entry | None) -> None:
    """Dice that were added by hand stay with their corner, since no record says which card to give back."""
    changed = [corner for corner in old.corners if corner.extra]
    players = [corner.player for corner in old.corners if corner.player] if changed else []
    is_booked = not old.row.extra and load_board(table).slot_of(old.event)
    if not changed and (is_booked or "same_event" not in request.POST):
        return
    new = begin_match(table, event=old.event, players=players, extra=old.row.extra, after=after)
    for corner in changed:
        actions.add_dice(table, new, side=corner.side, extra=corner.extra)
        whose = f"{corner.player.name}’s" if corner.player else f"The {corner.side}"
        messages.info(request, f"{whose} corner still rolls {more_dice(corner.extra)}.")
