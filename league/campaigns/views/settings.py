"""The More tab, and a campaign's settings and rules."""

from itertools import chain

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from league.backups.deleting import delete_after_snapshot
from league.campaigns.actions import (
    archive_campaign,
    rename_campaign,
    set_house_rules,
    set_keep,
    set_switches,
)
from league.campaigns.forms import CampaignNameForm, DeleteCampaignForm, HouseRulesForm
from league.cards.starter import add_starter_effects, add_starter_set, effects_on_offer
from league.journal.queries.order import open_session
from league.models import Campaign, Keep
from league.names import tidy
from league.rules.effects.telling import told
from league.web.access import Role, visit_of
from league.web.decorators import campaign_view, stamp_of
from league.web.responses import back, done, form_page, posted, refusals_on, to

_SWITCHES = ("booking_board", "plot_hands", "effects")


@campaign_view()
def more(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return render(request, "campaigns/more.html")


@campaign_view(get=Role.PLAYER)
def settings(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    offered = len(effects_on_offer(campaign)) if visit_of(request).runs_campaign else 0
    context = {"offered": offered, "playing": open_session(campaign)}
    return render(request, "campaigns/settings.html", context)


@campaign_view()
def rules(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """How to play, under the house rules of the night being played, or else of the next."""
    return render(request, "campaigns/rules.html", {"house": open_session(campaign) or campaign})


@campaign_view(post=Role.PLAYER)
@require_POST
def switch(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Sets how much Ringside keeps, or a switch, and goes back to the page that has it."""
    if (keep := request.POST.get("keep")) in Keep.values:
        set_keep(campaign, Keep(keep))
        playing = open_session(campaign)
        # The settings page says so itself, and Actions closes at the tap.
        if playing and playing.results_only != campaign.results_only and "next" not in request.POST:
            waits = render_to_string("campaigns/keep.html#waits", {"playing": playing})
            messages.info(request, tidy(waits))
    if sent := [name for name in _SWITCHES if name in request.POST]:
        set_switches(campaign, **{name: request.POST[name] == "on" for name in sent})
    return back(request)


@campaign_view(get=Role.ORGANISER)
def rename(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    form = CampaignNameForm(posted(request), initial={"name": campaign.name})
    if form.is_valid():
        with refusals_on(request, form):
            entry = rename_campaign(stamp_of(request), name=form.cleaned_data["name"])
            return done(request, entry, then=to(campaign, "campaign-settings"))
    return form_page(
        request, form, heading="Rename", button="Rename", cancel=to(campaign, "campaign-settings")
    )


@campaign_view(get=Role.ORGANISER)
def house_rules(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    form = HouseRulesForm(posted(request), campaign=campaign)
    if form.is_valid():
        with refusals_on(request, form):
            entry = set_house_rules(stamp_of(request), rules=form.cleaned_data)
            return done(request, entry, then=to(campaign, "campaign-settings"))
    return form_page(
        request,
        form,
        heading="House rules",
        intro="A session keeps the rules it started with, so changes apply from the next one.",
        button="Save house rules",
        cancel=to(campaign, "campaign-settings"),
    )


@campaign_view(get=Role.ORGANISER)
@require_POST
def archive(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    entry = archive_campaign(stamp_of(request), archived=request.POST.get("archived") == "yes")
    return done(request, entry, then=to(campaign, "campaign-settings"))


@campaign_view(get=Role.ORGANISER)
@require_POST
def starter(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return done(request, add_starter_set(stamp_of(request)), then=to(campaign, "deck", "wrestlers"))


@campaign_view(get=Role.ORGANISER)
def starter_effects(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Offers the starter set's effects to cards that were added without them."""
    if request.method == "POST":
        return done(request, add_starter_effects(stamp_of(request)), then=to(campaign, "deck", "wrestlers"))
    offer = []
    for row, by_column in effects_on_offer(campaign).items():
        offer.append((row.name, [told(effect) for effect in chain(*by_column.values())]))
    return render(request, "cards/starter_effects.html", {"offer": offer})


@campaign_view(get=Role.ORGANISER, lock=False)
def delete(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    form = DeleteCampaignForm(posted(request), campaign=campaign)
    if form.is_valid():
        with refusals_on(request, form, lock=False):
            delete_after_snapshot(campaign, typed_name=form.cleaned_data["name"])
            messages.success(request, f"Deleted {campaign.name}.")
            return redirect("campaigns" if visit_of(request).is_owner else "front")
    return form_page(
        request,
        form,
        heading="Delete campaign",
        intro="This removes every session, title and card in it, and signs its phones out. A snapshot is "
        "saved first, which only the owner can restore. Archiving puts a campaign out of the way and keeps it.",
        button="Delete it",
        online_only=True,
        cancel=to(campaign, "campaign-settings"),
    )
