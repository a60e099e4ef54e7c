"""Choosing wrestlers. Until both are in, a pick is shown only on its own player's device."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from league.assisted.actions.pending import begin_match, pick_wrestler
from league.assisted.proposals.booking import only_wrestler
from league.assisted.views.passing import players_on_this_phone
from league.assisted.views.steps import step
from league.cards.queries.catalogue import CardFace
from league.devices.views.seat_moves import made_the_pick
from league.matches.views.tiles import WrestlerTile, event_tile, wrestler_tiles
from league.models import Card
from league.refusal import Refusal
from league.sides import other_side
from league.table.queries.board import Board, load_board
from league.table.queries.pending import Pending, PendingCorner, load_pending
from league.table.queries.table import Seated, Table
from league.web.access import visit_of
from league.web.decorators import table_view
from league.web.responses import back, whole_number


@dataclass(frozen=True)
class PickingCorner:
    """All that a template may know of a corner."""

    side: str
    player: Seated | None
    has_picked: bool
    # Set only on the device that made the pick, and not if the other corner picks there too.
    own_pick: CardFace | None
    # They need no tap: their only wrestler goes in with the other corner's pick.
    is_forced: bool
    on_their_phone: bool
    likely: tuple[WrestlerTile, ...]
    others: tuple[WrestlerTile, ...]


def picks_page(
    request: HttpRequest, table: Table, pending: Pending, board: Board | None = None
) -> HttpResponse:
    board = board or load_board(table)
    me = visit_of(request).player_id
    here, tiles = players_on_this_phone(request, table), wrestler_tiles(table, at=pending.event)
    picked_here = made_the_pick(request, pending.row)
    pass_to = _next_holder(table, pending, here) if picked_here else ""

    def picking(corner: PendingCorner, other: PendingCorner) -> PickingCorner:
        if corner.player:
            likely = tuple(tile for tile in tiles["rostered"] if tile.player_id == corner.player.id)
        else:
            rivals = (t for t in tiles["rostered"] if not other.player or t.player_id != other.player.id)
            likely = tuple(sorted(rivals, key=lambda tile: tile.player_id != me))
        return PickingCorner(
            side=corner.side,
            player=corner.player,
            has_picked=corner.wrestler is not None,
            own_pick=corner.wrestler if picked_here and not pass_to else None,
            is_forced=bool(only_wrestler(table, corner.player) and other.player and not other.wrestler),
            on_their_phone=bool(corner.player and corner.player.present and corner.player not in here),
            likely=likely or tiles["free_agents"],
            others=tiles["free_agents"] if likely else (),
        )

    corners = [picking(pending.red, pending.blue), picking(pending.blue, pending.red)]
    unbooked = not any(corner.player or corner.has_picked for corner in corners)
    if unbooked:
        corners = corners[:1]
    elif pass_to:
        corners = [corner for corner in corners if not corner.has_picked]
    to_pick = [corner.player for corner in corners if not (corner.has_picked or corner.is_forced)]
    return step(
        request,
        table,
        "picks",
        event=event_tile(table, pending.event),
        corners=corners,
        pass_to=pass_to,
        unbooked=unbooked,
        pending_id=pending.row.pk,
        board=board,
        slot=None if pending.row.extra else board.slot_of(pending.event),
        yours=not pass_to and any(player and player.id == me for player in to_pick),
    )


def _next_holder(table: Table, pending: Pending, here: list[Seated]) -> str:
    """Whom the phone goes to after the first pick. Blank if it stays where it is."""
    first, second = pending.corners if pending.red.wrestler else pending.corners[::-1]
    rivals = [second.player] if second.player else [p for p in table.players if p is not first.player]
    if not first.wrestler or len(here) < 2 or not any(rival in here for rival in rivals):
        return ""
    if len(rivals) == 1:
        return rivals[0].name
    return f"{first.player.name}’s opponent" if first.player else "the other corner"


@table_view
@require_POST
def pick(request: HttpRequest, table: Table) -> HttpResponse:
    wrestler = table.catalogue.cards.get(whole_number(request.POST.get("wrestler")) or 0)
    if wrestler is None or wrestler.kind != Card.Kind.WRESTLER:
        raise Refusal("Tap a wrestler.")
    pending = load_pending(table)
    slot = None if pending else load_board(table).next_up
    current = pending or slot
    event = current.event if current else None
    if event is None or request.POST.get("bout") != f"{table.round.pk}-{len(table.results)}-{event.id}":
        raise Refusal("The table has moved on to another match. Pick again.")
    pending = pending or begin_match(table, event=event, players=slot.players if slot else [])
    me = visit_of(request).player_id
    mine = made_the_pick(request, pending.row)
    free = pending.blue if pending.red.wrestler else pending.red
    corner = {"red": pending.red, "blue": pending.blue}.get(request.POST.get("side", ""), free)
    # With no side named, the same wrestler twice is a double tap and not the other corner's pick.
    same = [corner] if "side" in request.POST and not pending.picks_are_in else pending.corners
    if any(one.wrestler is wrestler for one in same) and (mine or pending.picks_are_in):
        return back(request)
    if corner.wrestler and not mine:
        raise Refusal("That corner has already picked.")
    if not pick_wrestler(table, pending, side=corner.side, wrestler=wrestler, picked_by=me):
        messages.warning(request, f"Both corners picked {wrestler.name}, so both pick again.")
        return back(request)
    other = pending.corner(other_side(corner.side))
    forced = only_wrestler(table, other.player)
    if forced and not other.wrestler and forced is not wrestler:
        pick_wrestler(table, pending, side=other.side, wrestler=forced, picked_by=me)
    return back(request)
