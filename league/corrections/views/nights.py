"""Correcting a whole night, or the time before the first: voiding, swapping, piles and catching up."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse

from league.cards.queries.catalogue import load_catalogue
from league.cards.queries.decks import STICKERS, near_duplicates
from league.corrections.actions import catching_up
from league.corrections.actions.nights import rehearse_night, swap_nights, void_night
from league.corrections.forms.catch_up import CatchUpForm
from league.corrections.forms.results import PilesCorrectionForm, VoidForm
from league.corrections.queries.consequences import carried_cash_stays
from league.corrections.queries.nights import swapping_notes, voiding_notes
from league.corrections.views.results import preview_context
from league.models import Belt, Campaign, Card, Entry, Named, Player, Session, Sticker
from league.refusal import Refusal
from league.table.actions.cash import correct_piles
from league.table.queries.piles import known_cash
from league.table.queries.table import load_table
from league.table.views.table import numbered_session
from league.web.access import Role
from league.web.decorators import campaign_view, stamp_of
from league.web.fields import Reason
from league.web.responses import done, form_page, posted, refusals_on, to


@campaign_view(get=Role.OWNER)
def void(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    session = numbered_session(campaign, number)
    return _correct(
        request,
        session,
        partial(void_night, session=session),
        Reason("Like “it was a practice”"),
        heading=f"Void session {number}",
        button="Void the night",
        notes=list(voiding_notes(load_table(campaign, session))),
    )


@campaign_view(get=Role.OWNER)
def swap(request: HttpRequest, campaign: Campaign, number: int, later_number: int) -> HttpResponse:
    earlier, later = numbered_session(campaign, number), numbered_session(campaign, later_number)
    return _correct(
        request,
        earlier,
        partial(swap_nights, earlier=earlier, later=later),
        Reason("Like “entered out of order”"),
        heading=f"Swap sessions {number} and {later_number}",
        button="Swap them",
        notes=list(swapping_notes(earlier, later)),
    )


def _correct(
    request: HttpRequest, session: Session, change: Callable[..., Entry], reason: Reason, **context: Any
) -> HttpResponse:
    campaign, step = session.campaign, request.POST.get("step")
    form = VoidForm(posted(request))
    form.fields["reason"] = reason
    context |= {"session": session, "cancel": to(campaign, "corrections", session.number)}
    if step != "edit" and form.is_valid():
        stamp = stamp_of(request, reason=form.cleaned_data["reason"])
        with refusals_on(request, form):
            # With the form's own stamp, so that a page about what is now another night is refused at once.
            context |= preview_context(
                form, lambda choice: rehearse_night(session, partial(change, stamp, later_reigns=choice))
            )
            if step == "save":
                entry = change(stamp, later_reigns=form.cleaned_data["later_reigns"] or None)
                return done(request, entry, then=to(campaign, "journal"))
        stamp.campaign.refresh_from_db()
    page = "night_preview" if "changes" in context else "night_form"
    return form_page(request, form, f"corrections/{page}.html", online_only=True, **context)


@campaign_view(get=Role.OWNER)
def piles(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    table = load_table(campaign, numbered_session(campaign, number))
    if not table.session.ended:
        raise Refusal(f"Session {number} is still being played. Count the piles at the table.")
    known = {f"pile_{player.id}": known_cash(table, player) for player in table.seats.values()}
    form = PilesCorrectionForm(posted(request), table=table, initial=known)
    onward = to(campaign, "session", number)
    if form.is_valid():
        with refusals_on(request, form):
            changed = {pk: cash for pk, cash in form.piles().items() if cash != known[f"pile_{pk}"]}
            if form.piles() and not changed:
                raise Refusal("Nothing was changed.")
            stamp = stamp_of(request, reason=form.cleaned_data["reason"])
            entry = correct_piles(stamp, table=table, piles=changed)
            stays: list[str] = []
            for player_id in changed:
                stays += carried_cash_stays(table, table.seats[player_id])
            return done(request, entry, warnings=stays, then=onward)
    return form_page(request, form, "corrections/piles.html", session=table.session, cancel=onward)


@campaign_view(get=Role.OWNER)
def catch_up(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    catalogue = load_catalogue(campaign)
    form = CatchUpForm(posted(request), campaign=campaign, catalogue=catalogue)
    if form.is_valid():
        with refusals_on(request, form):
            warnings: list[str] = []
            entry = catching_up.catch_up(
                stamp_of(request),
                players=form.cleaned_data["players"],
                next_session=form.cleaned_data["next_session"],
                champions=form.champions(),
                stickers=form.stickers(),
                warnings=warnings,
            )
            new: list[Named] = []
            for model in (Player, Belt, Card, Sticker):
                new += model.live.filter(entry=entry)
            return done(request, entry, warnings=[*warnings, *near_duplicates(campaign, new)])
    cards = []
    for kind in Card.Kind:
        cards += catalogue.deck(kind)
    return form_page(
        request,
        form,
        "corrections/catch_up.html",
        heading="Catch up",
        button="Save",
        cancel=to(campaign, "table"),
        tab="more",
        people=catalogue.people(),
        cards=cards,
        stickered=[card for card in cards if card.stickers],
        stickers=STICKERS.in_use(campaign),
    )
