"""The list of campaigns, and each one's settings and rules."""

from itertools import chain

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db.models import Count, Max, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from league.campaigns.actions import (
    archive_campaign,
    create_campaign,
    delete_campaign,
    rename_campaign,
    set_house_rules,
    set_switches,
)
from league.campaigns.forms import CampaignNameForm, DeleteCampaignForm, HouseRulesForm, NewCampaignForm
from league.cards.queries.decks import STICKERS
from league.cards.starter import add_starter_effects, add_starter_set, effects_on_offer
from league.computer.demo import DEMO_AUTHOR
from league.journal.actions.entries import Stamp
from league.journal.queries.order import open_session
from league.models import Campaign, Entry, Session
from league.rules.effects.telling import told
from league.web.access import OWNER_NAME, Role, devices_of, visit_of
from league.web.decorators import campaign_view, stamp_of
from league.web.responses import back, done, form_page, posted, refusals_on, to

_AT_THE_TABLE = ("assistant", "booking_board", "plot_hands")
_IN_SETTINGS = ("effects", "results_only")


@login_not_required
def front(request: HttpRequest) -> HttpResponse:
    """Reopens where play stopped, if the campaign last touched is in the middle of a session."""
    if not request.user.is_superuser:
        return _guests_front(request)
    last = Entry.objects.filter(campaign__archived=False).select_related("campaign").order_by("id").last()
    playing = last and Session.live.filter(campaign=last.campaign, ended=False).exists()
    # Someone who has only been handed the demo should still be shown how to make a campaign.
    if last and playing and last.author != DEMO_AUTHOR:
        return redirect(to(last.campaign, "table"))
    return redirect("campaigns")


def _guests_front(request: HttpRequest) -> HttpResponse:
    devices = list(devices_of(request).order_by("-id"))
    if len(devices) > 1:
        return render(request, "devices/campaigns.html", {"devices": devices})
    return redirect(to(devices[0].campaign, "table") if devices else "sign-in")


def campaigns(request: HttpRequest) -> HttpResponse:
    """Lists them, and makes a new one."""
    form = NewCampaignForm(posted(request))
    if form.is_valid():
        with refusals_on(request, form):
            campaign = create_campaign(name=form.cleaned_data["name"], rules=form.rules())
            if form.cleaned_data["results_only"]:
                set_switches(campaign, results_only=True)
            if form.cleaned_data["cards"] == "starter":
                add_starter_set(Stamp(campaign, OWNER_NAME))
            return redirect(to(campaign, "table"))
    played = Session.live.values("campaign").annotate(
        sessions=Count("id"), last=Max("date"), playing=Max("number", filter=Q(ended=False))
    )
    progress = {row["campaign"]: row for row in played}
    listed = [(campaign, progress.get(campaign.pk)) for campaign in Campaign.objects.order_by("-id")]
    return form_page(
        request,
        form,
        "campaigns/list.html",
        active=[row for row in listed if not row[0].archived],
        archived=[row for row in listed if row[0].archived],
    )


@campaign_view()
def settings(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    offered = len(effects_on_offer(campaign)) if visit_of(request).is_owner else 0
    context = {
        "offered": offered,
        "playing": open_session(campaign),
        "has_stickers": STICKERS.rows(campaign).exists(),
    }
    return render(request, "campaigns/settings.html", context)


@campaign_view()
def rules(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    session = open_session(campaign)
    return render(request, "campaigns/rules.html", {"house": session or campaign, "session": session})


@campaign_view(post=Role.PLAYER)
@require_POST
def switch(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Turns a switch on or off, and goes back to the page that has it."""
    sent = [name for name in (*_AT_THE_TABLE, *_IN_SETTINGS) if name in request.POST]
    set_switches(campaign, **{name: request.POST[name] == "on" for name in sent})
    page = "settings" if any(name in _IN_SETTINGS for name in sent) else "table"
    return back(request, to(campaign, page))


@campaign_view(get=Role.OWNER)
def rename(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    form = CampaignNameForm(posted(request), initial={"name": campaign.name})
    if form.is_valid():
        with refusals_on(request, form):
            entry = rename_campaign(stamp_of(request), name=form.cleaned_data["name"])
            return done(request, entry, then=to(campaign, "settings"))
    return form_page(request, form, heading="Rename", button="Rename", cancel=to(campaign, "settings"))


@campaign_view(get=Role.OWNER)
def house_rules(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    form = HouseRulesForm(posted(request), campaign=campaign)
    if form.is_valid():
        with refusals_on(request, form):
            entry = set_house_rules(stamp_of(request), rules=form.cleaned_data)
            return done(request, entry, then=to(campaign, "settings"))
    return form_page(
        request,
        form,
        heading="House rules",
        intro="A session keeps the rules it started with, so changes apply from the next one.",
        button="Save house rules",
        cancel=to(campaign, "settings"),
    )


@campaign_view(get=Role.OWNER)
@require_POST
def archive(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    entry = archive_campaign(stamp_of(request), archived=request.POST.get("archived") == "yes")
    return done(request, entry, then=to(campaign, "settings"))


@campaign_view(get=Role.OWNER)
@require_POST
def starter(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return done(request, add_starter_set(stamp_of(request)), then=to(campaign, "deck", "wrestlers"))


@campaign_view(get=Role.OWNER)
def starter_effects(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Offers the starter set's effects to cards that were added without them."""
    if request.method == "POST":
        return done(request, add_starter_effects(stamp_of(request)), then=to(campaign, "deck", "wrestlers"))
    offer = []
    for row, by_column in effects_on_offer(campaign).items():
        offer.append((row.name, [told(effect) for effect in chain(*by_column.values())]))
    return render(request, "cards/starter_effects.html", {"offer": offer})


@campaign_view(get=Role.OWNER)
def delete(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    form = DeleteCampaignForm(posted(request), campaign=campaign)
    if form.is_valid():
        with refusals_on(request, form):
            delete_campaign(campaign, typed_name=form.cleaned_data["name"])
            messages.success(request, f"Deleted {campaign.name}.")
            return redirect("campaigns")
    return form_page(
        request,
        form,
        heading="Delete campaign",
        intro="This removes every session, title and card in it, and has no Undo. Archiving puts a campaign "
        "out of the way and keeps it. Its snapshots stay, under Backups.",
        button="Delete for good",
        online_only=True,
        cancel=to(campaign, "settings"),
    )
