"""The ceremony, and changing a verdict at it."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from league.actions.play.seats import overrule_goal
from league.models import Campaign
from league.records.history.book import open_book
from league.records.play.table import Seated, Table
from league.records.story.ceremony import load_ceremony
from league.records.story.rewards import is_last_night
from league.refusal import Refusal
from league.views.access import Role, visit_of
from league.views.doors import done, door, stamp_of, to
from league.views.play.sessions import numbered_table


@door()
def ceremony(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    book = open_book(campaign)
    table = numbered_table(campaign, number, box=book.box)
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
        "next_reward": due[0] if due and visit.can_play else None,
        "can_overrule": visit.is_owner or (visit.can_play and found.last_night),
    }
    return render(request, "goals/ceremony.html", context)


@door(post=Role.PLAYER)
@require_POST
def verdict(request: HttpRequest, campaign: Campaign, number: int, player_id: int) -> HttpResponse:
    table = numbered_table(campaign, number)
    if table.session.ended and not (visit_of(request).is_owner or is_last_night(table.session)):
        raise PermissionDenied
    if request.POST.get("met") not in ("yes", "no"):
        raise Refusal("Say whether the goal was met.")
    met = request.POST["met"] == "yes"
    overrule_goal(stamp_of(request), table=table, player=seated_or_404(table, player_id), met=met)
    return done(request, None, then=to(campaign, "ceremony", number))


def seated_or_404(table: Table, player_id: int) -> Seated:
    person = table.box.players.get(player_id)
    if person is None or person.id not in table.seats:
        raise Http404
    return table.seats[person.id]
