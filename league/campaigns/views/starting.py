"""The first run, the list of campaigns, and making a new one."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db.models import Count, Max, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from league.campaigns.actions import create_campaign, set_keep
from league.campaigns.forms import NewCampaignForm, WelcomeForm
from league.cards.card_sets.importing import import_card_set
from league.cards.card_sets.reader import CardSet
from league.cards.starter import add_starter_set
from league.computer.demo import DEMO_AUTHOR, ensure_demo
from league.journal.actions.entries import Stamp
from league.models import Campaign, Entry, Keep, Session
from league.web.access import OWNER_NAME, devices_of
from league.web.responses import form_page, posted, refusals_on, to


@login_not_required
def front(request: HttpRequest) -> HttpResponse:
    """Reopens where play stopped, if the campaign last touched is in the middle of a session."""
    if not request.user.is_superuser:
        return _guests_front(request)
    in_use = Entry.objects.filter(campaign__archived=False, campaign__practice=False)
    last = in_use.select_related("campaign").order_by("id").last()
    playing = last and Session.live.filter(campaign=last.campaign, ended=False).exists()
    # Someone who has only been handed the demo should still be shown how to make a campaign.
    if last and playing and last.author != DEMO_AUTHOR:
        return redirect(to(last.campaign, "table"))
    return redirect("campaigns")


def _guests_front(request: HttpRequest) -> HttpResponse:
    devices = list(devices_of(request).filter(campaign__practice=False).order_by("-id"))
    if len(devices) > 1:
        return render(request, "devices/campaigns.html", {"devices": devices})
    return redirect(to(devices[0].campaign, "table") if devices else "sign-in")


def campaigns(request: HttpRequest) -> HttpResponse:
    """Lists them. With none to list, this is the first run."""
    everything = Campaign.real.order_by("-id")
    if not everything:
        return welcome(request)
    played = Session.live.values("campaign").annotate(
        sessions=Count("id"), last=Max("date"), playing=Max("number", filter=Q(ended=False))
    )
    progress = {row["campaign"]: row for row in played}
    listed = [(campaign, progress.get(campaign.pk)) for campaign in everything]
    context = {
        "active": [row for row in listed if not row[0].archived],
        "archived": [row for row in listed if row[0].archived],
    }
    return render(request, "campaigns/list.html", context)


def welcome(request: HttpRequest) -> HttpResponse:
    """Says what Ringside is, and asks which way in and how much to keep."""
    form = WelcomeForm(posted(request), initial={"keep": Keep.MONEY, **request.GET.dict()})
    if not form.is_valid():
        return form_page(request, form, "campaigns/welcome.html", is_first=not Campaign.real.exists())
    way, keep = form.cleaned_data["way"], form.cleaned_data["keep"] or Keep.MONEY
    return redirect(reverse(f"new-campaign-{way}", query={"keep": keep}))


@require_POST
def demo(request: HttpRequest) -> HttpResponse:
    campaign = ensure_demo()
    messages.info(request, "The computer played this campaign. Look around, or carry on under Tonight.")
    return redirect(to(campaign, "home"))


def new_campaign(request: HttpRequest, *, way: str) -> HttpResponse:
    """Names the campaign, and gives it the cards of the way in that was chosen."""
    form = NewCampaignForm(posted(request), request.FILES or None, initial=request.GET.dict())
    if form.is_valid():
        with refusals_on(request, form):
            campaign = create_campaign(name=form.cleaned_data["name"], rules=form.rules())
            set_keep(campaign, form.cleaned_data["keep"] or Keep.MONEY)
            if way == "print":
                return _begin_with_the_starter_set(request, campaign)
            return _begin_with_own_cards(request, campaign, form.cleaned_data["card_set"])
    cancel = reverse("welcome", query={"way": way, "keep": form["keep"].value() or Keep.MONEY})
    return form_page(request, form, "campaigns/new.html", way=way, cancel=cancel)


def _begin_with_the_starter_set(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    add_starter_set(Stamp(campaign, OWNER_NAME))
    messages.success(request, "Print the cards and cut them out. Then tap Tonight to play.")
    return redirect(to(campaign, "print-and-play"))


def _begin_with_own_cards(request: HttpRequest, campaign: Campaign, card_set: CardSet | None) -> HttpResponse:
    if card_set is None:
        messages.info(request, "Copy in your cards now, or tap Tonight and add them by name as you play.")
        return redirect(to(campaign, "card-new", "wrestlers"))
    imported = import_card_set(Stamp(campaign, OWNER_NAME), card_set)
    messages.success(request, imported.summary)
    for warning in imported.warnings:
        messages.warning(request, warning)
    return redirect(to(campaign, "table"))
