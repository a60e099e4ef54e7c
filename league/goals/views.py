"""Setting and offering goals, the ceremony that ends a night, and rewards."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from league.cards.queries.catalogue import CardFace
from league.cards.views.stickers import stick
from league.goals.actions import check_reward_due, overrule_goal, place_reward, set_goals, skip_reward
from league.goals.forms import GoalsForm, RewardForm
from league.goals.queries.ceremony import load_ceremony
from league.goals.queries.offers import offer_goals
from league.goals.queries.rewards import is_last_night, reward_draw
from league.journal.actions.entries import Stamp
from league.models import Campaign, Entry, Sticker
from league.models.campaigns import NAME_LENGTH
from league.names import tidy
from league.next_show.queries import next_bill
from league.record_book.queries.opening import open_book
from league.refusal import Refusal
from league.table.forms import SEATS
from league.table.queries.table import Seated, Table
from league.table.views.table import numbered_table
from league.web.access import Role, is_refresh, visit_of
from league.web.decorators import campaign_view, stamp_of, table_view
from league.web.responses import done, form_page, posted, refusals_on, to


@table_view
def goals(request: HttpRequest, table: Table) -> HttpResponse:
    form = GoalsForm(posted(request), table=table)
    if form.is_valid():
        with refusals_on(request, form):
            set_goals(stamp_of(request), table=table, goals=form.goals())
            return done(request, None)
    names = [player.name for player in table.players]
    offered = offer_goals(open_book(table.campaign), names, table)
    own_id = visit_of(request).player_id
    own_first = sorted(table.players, key=lambda player: player.id != own_id)
    players = [(form[f"goal_{player.id}"], offered[player.name]) for player in own_first]
    return form_page(
        request,
        form,
        "goals/choose.html",
        table=table,
        players=players,
        heading="Goals",
        button="Save goals",
    )


@campaign_view(get=Role.PLAYER)
def offers(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Goals for the start page, fetched on request so that it never opens the record book."""
    names = {}
    for seat in SEATS:
        names[seat] = tidy(request.GET.get(f"player_{seat}", ""))[:NAME_LENGTH]
    distinct = list(dict.fromkeys(filter(None, names.values())))
    offered = offer_goals(open_book(campaign), distinct)
    seats = [(f"goal_{seat}", name, offered.get(name, [])) for seat, name in names.items()]
    context = {"seats": seats, "nobody": not offered}
    return render(request, "goals/offers.html#seats", context)


@campaign_view()
def ceremony(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    book = open_book(campaign)
    table = numbered_table(campaign, number, catalogue=book.catalogue)
    if not table.session.ended:
        return redirect(to(campaign, "table"))
    found = load_ceremony(book, table)
    visit = visit_of(request)
    # On a player's own phone, their sticker comes first.
    due = sorted(found.rewards_due, key=lambda reward: reward.player.id != visit.player_id)
    context = {
        "ceremony": found,
        "night": found.night,
        "session": table.session,
        "bill": next_bill(book) if found.last_night else None,
        "next_reward": due[0] if due and visit.can_play else None,
        "can_overrule": visit.runs_campaign or (visit.can_play and found.last_night),
    }
    return render(request, "goals/ceremony.html", context)


@campaign_view(post=Role.PLAYER)
@require_POST
def verdict(request: HttpRequest, campaign: Campaign, number: int, player_id: int) -> HttpResponse:
    table = numbered_table(campaign, number)
    runs_campaign = visit_of(request).runs_campaign
    if table.session.ended and not (runs_campaign or is_last_night(table.session)):
        raise PermissionDenied
    if request.POST.get("met") not in ("yes", "no"):
        raise Refusal("Say whether the goal was met.")
    player = _seated_or_404(table, player_id)
    met = request.POST["met"] == "yes"
    overrule_goal(stamp_of(request), table=table, player=player, met=met)
    return done(request, None, then=to(campaign, "ceremony", number))


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
def reward(request: HttpRequest, campaign: Campaign, number: int, player_id: int) -> HttpResponse:
    table = numbered_table(campaign, number)
    player = _seated_or_404(table, player_id)
    ceremony = to(campaign, "ceremony", number)
    try:
        check_reward_due(table, player)
    except Refusal as refusal:
        if not is_refresh(request):
            messages.error(request, str(refusal))
        return redirect(ceremony)
    if "skip" in request.POST:
        skip_reward(stamp_of(request), table=table, player=player)
        return done(request, None, then=ceremony)

    def place(stamp: Stamp, sticker: Sticker, card: CardFace) -> Entry:
        return place_reward(stamp, table=table, player=player, sticker=sticker, card=card)

    drawn = reward_draw(table, player)
    form = RewardForm(posted(request), table=table, player=player, drawn=drawn)
    if form.is_valid():
        with refusals_on(request, form):
            return stick(request, form, place, then=ceremony)
    return form_page(request, form, "goals/reward.html", player=player, cancel=ceremony)


def _seated_or_404(table: Table, player_id: int) -> Seated:
    person = table.catalogue.players.get(player_id)
    if person is None or person.id not in table.seats:
        raise Http404
    return table.seats[person.id]
