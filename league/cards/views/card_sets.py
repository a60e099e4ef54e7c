"""Downloading a card set, uploading one, and starting another campaign with the same cards."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.campaigns.actions import create_campaign
from league.campaigns.forms import CampaignNameForm
from league.cards.card_sets.importing import import_card_set
from league.cards.card_sets.writer import card_set_of, card_set_text
from league.cards.forms.card_sets import CardSetForm
from league.journal.actions.entries import Stamp
from league.models import Campaign
from league.web.access import OWNER_NAME, Role
from league.web.decorators import campaign_view, stamp_of
from league.web.responses import done, form_page, named_file, posted, refusals_on, to


@campaign_view(get=Role.PLAYER, lock=False)
def card_set(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    form = CardSetForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(request, form, lock=False):
            imported = import_card_set(stamp_of(request), form.cleaned_data["file"])
            messages.success(request, imported.summary)
            return done(request, None, warnings=imported.warnings, then=to(campaign, "deck", "wrestlers"))
    return form_page(request, form, "cards/card_set.html", card_set=card_set_of(campaign))


@campaign_view(get=Role.PLAYER)
def download(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    text = card_set_text(card_set_of(campaign))
    return named_file(f"{campaign.name} cards.yaml", text, "application/yaml; charset=utf-8")


@campaign_view(get=Role.OWNER)
def another_campaign(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    form = CampaignNameForm(posted(request))
    if form.is_valid():
        with refusals_on(request, form):
            fresh = create_campaign(name=form.cleaned_data["name"])
            import_card_set(Stamp(fresh, OWNER_NAME), card_set_of(campaign))
            messages.success(request, f"Started {fresh.name} with the cards of {campaign.name}")
            return redirect(to(fresh, "table"))
    return form_page(
        request,
        form,
        heading="Another campaign",
        intro="It gets these cards as printed, with no stickers on them, no players and every belt vacant.",
        button="Start it",
        online_only=True,
        cancel=to(campaign, "card-set"),
        tab="roster",
    )
