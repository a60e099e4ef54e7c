"""Revealing cards and events, and the booking board."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from league import chance
from league.assisted.actions import board as board_actions
from league.assisted.actions.board import (
    answer_callout,
    place_pawn,
    reveal_events,
    reveal_pool,
    scratch_event,
)
from league.assisted.actions.pending import begin_match
from league.assisted.forms.board import CalloutForm, EventForm, PawnForm, PoolForm
from league.assisted.proposals.booking import (
    BookingState,
    events_wanted,
    level_players,
    placement_warning,
    shuffled_events,
    unrevealed_events,
)
from league.assisted.views.automatic import SHUFFLING, leave_to_the_app, take_forced_steps
from league.assisted.views.steps import give_up, step
from league.cards.actions.cards import find_or_add
from league.cards.queries.catalogue import CardFace
from league.cards.queries.decks import EVENTS
from league.journal.actions.entries import Stamp
from league.matches.proposals.prospects import dice_at
from league.matches.proposals.reading import collecting_territories
from league.models import Card
from league.phrases import dice_count, listed
from league.refusal import Refusal
from league.table.proposals import check_challenge, pool_size, pool_warnings, propose_challenge, shuffled_pool
from league.table.queries.board import Board, Slot, load_board
from league.table.queries.pending import load_pending
from league.table.queries.table import Seated, Table, load_table
from league.web.access import visit_of
from league.web.decorators import stamp_of, table_view
from league.web.responses import back, done, form_page, posted, refusals_on


@table_view
def pool(request: HttpRequest, table: Table) -> HttpResponse:
    if "shuffle" in request.POST:
        reveal_pool(stamp_of(request), table=table, cards=shuffled_pool(table, chance.source()))
        return back(request)
    form = PoolForm(posted(request), table=table)
    if form.is_valid():
        with refusals_on(request, form):
            reveal_pool(stamp_of(request), table=table, cards=form.cards())
            return done(request, None, warnings=pool_warnings(table, form.cards()))
    intro = f"Tap the {pool_size(table)} cards that the real deck showed."
    return form_page(
        request, form, table=table, heading="The draft pool", intro=intro, button="Start drafting"
    )


def events_page(
    request: HttpRequest, table: Table, board: Board, *, revealing: bool, form: EventForm | None = None
) -> HttpResponse:
    """Turning up the round's events or, with no board, choosing one for the next match."""
    return step(
        request,
        table,
        "events",
        form or EventForm(None, table=table),
        board=board,
        revealing=revealing,
        extra="extra" in request.GET or "extra" in request.POST,
        wanted=events_wanted(table, board),
        events=unrevealed_events(table, board) if revealing else table.catalogue.deck(Card.Kind.EVENT),
    )


@table_view
@require_POST
def reveal(request: HttpRequest, table: Table) -> HttpResponse:
    board = load_board(table)
    if "shuffle" in request.POST:
        events = shuffled_events(table, board, chance.source())
        reveal_events(stamp_of(request), table=table, events=events)
        leave_to_the_app(request, table, SHUFFLING, is_left=True)
        take_forced_steps(request, table)
        return back(request)
    form = EventForm(request.POST, table=table)
    if form.is_valid():
        with refusals_on(request, form):
            now, event, stamp = _chosen_event(request, table, form)
            reveal_events(stamp, table=now, events=[event])
            leave_to_the_app(request, table, SHUFFLING, is_left=False)
            return back(request)
    return events_page(request, table, board, revealing=True, form=form)


@table_view
@require_POST
def begin(request: HttpRequest, table: Table) -> HttpResponse:
    if table.drafting:
        raise Refusal("Start round 1 before a match.")
    if load_pending(table):
        return back(request)
    form = EventForm(request.POST, table=table)
    if form.is_valid():
        with refusals_on(request, form):
            now, event, _ = _chosen_event(request, table, form)
            extra = "extra" in request.POST
            slot = None if extra else load_board(now).slot_of(event)
            begin_match(now, event=event, players=slot.players if slot else [], extra=extra)
            return back(request)
    return events_page(request, table, load_board(table), revealing=False, form=form)


def _chosen_event(request: HttpRequest, table: Table, form: EventForm) -> tuple[Table, CardFace, Stamp]:
    """The table with the event in its catalogue, the event, and the stamp to reveal it with."""
    if event := form.cleaned_data["event"]:
        return table, event, stamp_of(request)
    row, stamp = find_or_add(stamp_of(request), EVENTS, form.cleaned_data["name"])
    table = load_table(table.campaign, table.session)
    return table, table.catalogue.cards[row.pk], stamp


def booking_page(request: HttpRequest, table: Table, board: Board, state: BookingState) -> HttpResponse:
    turn, waiting = state.turn, state.waiting
    level = level_players(table, board)
    acting = None if level else turn
    if waiting:
        acting = waiting.challenged
    slots = []
    for slot in board.slots:
        warning = placement_warning(table, board, acting, slot) if acting and slot.is_open else ""
        slots.append((slot, warning, _prospects(table, slot, acting)))
    return step(
        request,
        table,
        "booking",
        PawnForm(None, table=table, board=board, initial={"player": turn.id if turn else None}),
        state=state,
        level=level,
        slots=slots,
        pawns=[(player, state.pawns_left[player.id]) for player in table.players],
        yours=acting and acting.id == visit_of(request).player_id,
    )


def _prospects(table: Table, slot: Slot, player: Seated | None) -> list[str]:
    """What a player weighs before placing a pawn there."""
    event = slot.event
    lines = [*(text for _, text in event.printed), *(f"{s.name}: {s.text}" for s in event.stickers if s.text)]
    gains = []
    holders = [table.holders[card.id] for card in collecting_territories(table, event)]
    if collectors := [table.seats[holder].name for holder in holders]:
        gains.append(f"{listed(dict.fromkeys(collectors))}’s territory")
    if player and slot.is_open and (roster := table.roster(player)):
        dice = dice_at(table, event)
        most, best = max(((dice(card), card) for card in roster), key=lambda pair: pair[0])
        gains.append(f"{player.name}’s best: {best.name}, {dice_count(most)}")
    return [*lines, " · ".join(gains)] if gains else lines


@table_view
@require_POST
def pawn(request: HttpRequest, table: Table) -> HttpResponse:
    board = load_board(table)
    form = PawnForm(request.POST, table=table, board=board)
    if not form.is_valid():
        raise Refusal("The board has changed since you looked. Place the pawn again.")
    warning = placement_warning(table, board, form.cleaned_data["player"], form.cleaned_data["slot"])
    place_pawn(stamp_of(request), table=table, **form.cleaned_data)
    take_forced_steps(request, table)
    return done(request, None, warnings=[f"Placed, against the rules: {warning}"] if warning else [])


@table_view
@require_POST
def scratch(request: HttpRequest, table: Table, booking_id: int) -> HttpResponse:
    if (slot := load_board(table).slot(booking_id)) is None:
        raise Refusal("That event is no longer on the card.")
    scratch_event(stamp_of(request), table=table, slot=slot)
    if (pending := load_pending(table)) and pending.event is slot.event:
        give_up(request, stamp_of(request).again(), table, pending)
    return back(request)


@table_view
def call_out(request: HttpRequest, table: Table, booking_id: int) -> HttpResponse:
    board = load_board(table)
    slot = board.slot(booking_id)
    if not (slot and slot.pawns and slot.is_open):
        raise Refusal("A challenge needs an event with just its first space taken.")
    challenger = slot.players[0]
    cautions = {player.id: placement_warning(table, board, player, slot) for player in table.players}
    form = CalloutForm(posted(request), table=table, slot=slot, cautions=cautions)
    if form.is_valid():
        with refusals_on(request, form):
            terms = {name: form.cleaned_data[name] for name in ("challenged", "offer")}
            check_challenge(challenger=challenger, **terms)
            accepted = form.cleaned_data["accepted"]
            answer = None
            if accepted is not None:
                answer = propose_challenge(table, challenger=challenger, accepted=accepted, **terms)
            promo = form.cleaned_data["promo"]
            board_actions.call_out(
                stamp_of(request), table=table, slot=slot, answer=answer, promo=promo, **terms
            )
            take_forced_steps(request, table)
            warnings = [
                cautions[terms["challenged"].id] if accepted else "",
                *(answer.warnings if answer else ()),
            ]
            return done(request, None, warnings=filter(None, warnings))
    intro = f"{challenger.name} has the first space at {slot.event.name}."
    return form_page(request, form, "table/challenge.html", table=table, heading="Challenge", intro=intro)


@table_view
@require_POST
def answer(request: HttpRequest, table: Table, callout_id: int) -> HttpResponse:
    board = load_board(table)
    called = next((called for called in board.callouts if called.id == callout_id), None)
    if called is None:
        raise Refusal("That challenge has been taken back.")
    accepted = request.POST.get("accepted") == "yes"
    proposal = propose_challenge(
        table,
        challenger=called.challenger,
        challenged=called.challenged,
        offer=called.offer,
        accepted=accepted,
    )
    caution = placement_warning(table, board, called.challenged, called.slot) if accepted else ""
    answer_callout(stamp_of(request), table=table, called=called, answer=proposal)
    take_forced_steps(request, table)
    return done(request, None, warnings=filter(None, [caution, *proposal.warnings]))
