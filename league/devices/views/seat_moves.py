"""A seat that a new phone has taken: what is hidden from it, and who may agree to the move."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from league.assisted.queries import load_hands
from league.cards.queries.decks import PLAYERS
from league.devices.actions import confirm_move, refuse_move
from league.devices.network import lan_port
from league.devices.queries import Place, load_places, moves_shown_since
from league.journal.queries.order import latest_session, open_session
from league.models import Campaign, PendingMatch, Seat
from league.phrases import sentence
from league.refusal import AlreadyRecorded, Refusal
from league.table.queries.pending import open_matches
from league.table.queries.table import open_table
from league.web.access import Role, visit_of
from league.web.decorators import campaign_view, stamp_of
from league.web.responses import back


@dataclass(frozen=True)
class SeatMove:
    """One that the table is told of, as it looks from one device."""

    place: Place
    is_this_phone: bool
    can_answer: bool
    is_organisers_seat: bool = False
    who_can_answer: str = ""


def moves_to_show(request: HttpRequest) -> list[SeatMove]:
    """Those that wait for an answer, and those that were settled a moment ago."""
    visit = visit_of(request)
    places = load_places(visit.campaign) if visit.may_have_seat_moves else []
    moves = []
    for place in places:
        is_this_phone, moved_at = place.device.pk == visit.device_id, place.device.moved_at
        if not place.is_confirmed:
            can_answer = _can_answer(request, place, places)
            is_organisers_seat = bool(_organisers_in_seat(place, places))
            who = _who_can_answer(place, places)
            moves.append(SeatMove(place, is_this_phone, can_answer, is_organisers_seat, who))
        elif moved_at and moved_at > moves_shown_since() and not is_this_phone:
            moves.append(SeatMove(place, is_this_phone, can_answer=False))
    return moves


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
@require_POST
def answer(request: HttpRequest, campaign: Campaign, device_id: int) -> HttpResponse:
    """Agrees to the move, or signs the new phone out."""
    places = load_places(campaign)
    move = next((place for place in places if place.device.pk == device_id), None)
    if move is None or move.player is None or move.is_confirmed:
        raise AlreadyRecorded("That move is settled already.")
    if not _can_answer(request, move, places):
        raise Refusal(f"This phone cannot answer that. {sentence(_who_can_answer(move, places))} can.")
    if request.POST.get("agree") != "yes":
        refuse_move(stamp_of(request), move)
        messages.success(request, f"The new phone is out of {move.player}’s seat.")
        return back(request)
    confirm_move(stamp_of(request), move)
    visit = visit_of(request)
    is_old_phone = visit.player_id == move.player.pk and visit.device_id != device_id
    if is_old_phone and not visit.is_owner:
        messages.success(request, "Your seat is on the new phone, and this one is signed out.")
        return redirect("front")
    return back(request)


def _can_answer(request: HttpRequest, move: Place, places: list[Place]) -> bool:
    """Anyone with the invite can open a second browser, so not every player's word will do."""
    visit = visit_of(request)
    if visit.is_owner:
        return True
    if organisers := _organisers_in_seat(move, places):
        # An answer can sign an organiser's phone out, which is for the owner or that phone to decide.
        return organisers == {visit.device_id}
    if visit.runs_campaign:
        return True
    own = next((place for place in places if place.device.pk == visit.device_id), None)
    if own is None or own.player is None or not own.is_confirmed:
        return False
    if own.player == move.player:
        return True
    came_first = own.device.pk < move.device.pk
    same_handset = bool(move.device.address) and move.device.address == wifi_address(request)
    session = open_session(visit.campaign) or latest_session(visit.campaign)
    plays = Seat.live.filter(session=session, player=own.player).exists()
    return came_first and plays and not same_handset


def _who_can_answer(move: Place, places: list[Place]) -> str:
    if _organisers_in_seat(move, places):
        return "the old phone or the owner"
    if any(place.player == move.player and place.is_confirmed for place in places):
        return "the old phone, another player or the owner"
    return "another player or the owner"


def _organisers_in_seat(move: Place, places: list[Place]) -> set[int]:
    """The ids of their devices."""
    return {place.device.pk for place in places if place.player == move.player and place.device.organises}


def wifi_address(request: HttpRequest) -> str:
    """Blank without --lan, since a whole table may then share one address."""
    return request.META.get("REMOTE_ADDR", "") if lan_port() else ""


def has_secrets(campaign: Campaign, name: str) -> bool:
    """Whether the player of that name holds plot cards, or has picked a wrestler in secret."""
    player, table = PLAYERS.find(campaign, name), open_table(campaign)
    if player is None or table is None:
        return False
    for pending in open_matches(table.round):
        if pending.picked_by_id == player.pk and not (pending.red_id and pending.blue_id):
            return True
    return bool(load_hands(table).held.get(player.pk))


def made_the_pick(request: HttpRequest, pending: PendingMatch) -> bool:
    """Whether this device may see and change the only pick so far."""
    visit = visit_of(request)
    return pending.picked_by_id == visit.player_id and not visit.is_unconfirmed


def check_may_use_plots(request: HttpRequest) -> None:
    visit = visit_of(request)
    if visit.is_unconfirmed and visit.campaign.plot_hands:
        raise Refusal(f"This phone cannot use plot cards until somebody agrees that it is {visit.author}’s.")
