"""Correcting a whole night, or the time before the first: its date, place and piles, voiding, catching up."""

from collections.abc import Callable, Sequence
from functools import partial

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from league.cards.queries.catalogue import load_catalogue
from league.cards.queries.decks import STICKERS, near_duplicates
from league.corrections.actions import catching_up
from league.corrections.actions.nights import redate_night, swap_nights, void_night
from league.corrections.forms.catch_up import CatchUpForm
from league.corrections.forms.nights import NewDateForm, PilesCorrectionForm, ReasonForm
from league.corrections.past import changing_the_past
from league.corrections.queries.nights import voiding_notes
from league.corrections.views.results import may_correct
from league.journal.actions.entries import Stamp
from league.models import Belt, Campaign, Card, Entry, Named, Player, Session, Sticker
from league.refusal import Refusal
from league.table.actions.cash import correct_piles
from league.table.queries.piles import known_cash
from league.table.queries.table import load_table
from league.web.access import Role, visit_of
from league.web.decorators import campaign_view, stamp_of
from league.web.fields import Form
from league.web.responses import done, form_page, numbered_session, posted, refusals_on, to


@campaign_view(get=Role.ORGANISER)
def void(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    session = numbered_session(campaign, number)
    form = ReasonForm(posted(request), example="it was a practice")
    notes = list(voiding_notes(load_table(campaign, session)))
    voiding = partial(void_night, session=session)
    return _correct(request, session, form, voiding, f"Void session {number}", notes=notes, then="journal")


@campaign_view(get=Role.ORGANISER)
def swap(request: HttpRequest, campaign: Campaign, number: int, later_number: int) -> HttpResponse:
    earlier, later = numbered_session(campaign, number), numbered_session(campaign, later_number)
    form = ReasonForm(posted(request), example="entered out of order")
    heading = f"Swap sessions {number} and {later_number}"
    notes = [f"Session {later_number} becomes session {number}, and the other way round."]
    swapping = partial(swap_nights, earlier=earlier, later=later)
    return _correct(request, earlier, form, swapping, heading, notes=notes, then="journal")


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
def redate(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    session = numbered_session(campaign, number)
    if not may_correct(visit_of(request), session):
        raise PermissionDenied
    form = NewDateForm(posted(request), initial={"date": session.date}, example="it was the week before")
    if not session.ended:
        del form.fields["reason"]

    def redating(stamp: Stamp) -> Entry:
        return redate_night(stamp, session=session, date=form.cleaned_data["date"])

    return _correct(request, session, form, redating, f"Date of session {number}")


@campaign_view(get=Role.ORGANISER)
def piles(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    table = load_table(campaign, numbered_session(campaign, number))
    if not table.session.ended:
        raise Refusal(f"Session {number} is still being played. Count the piles at the table.")
    known = {f"pile_{player.id}": known_cash(table, player) for player in table.seats.values()}
    form = PilesCorrectionForm(posted(request), table=table, initial=known)

    def counting(stamp: Stamp) -> Entry:
        changed = {pk: cash for pk, cash in form.piles().items() if cash != known[f"pile_{pk}"]}
        if form.piles() and not changed:
            raise Refusal("Nothing was changed.")
        return correct_piles(stamp, table=table, piles=changed)

    heading = f"Final piles of session {number}"
    return _correct(request, table.session, form, counting, heading, alters_cash=True)


def _correct(
    request: HttpRequest,
    session: Session,
    form: Form,
    act: Callable[[Stamp], Entry],
    heading: str,
    *,
    notes: Sequence[str] = (),
    alters_cash: bool = False,
    then: str = "",
) -> HttpResponse:
    """The form, then the preview, then the save. `then` names the page to end on, if not the night's own."""
    campaign, step = session.campaign, request.POST.get("step")
    own_page = to(campaign, "session", session.number) if session.ended else to(campaign, "table")
    if step != "edit" and form.is_valid():
        stamp = stamp_of(request, reason=form.cleaned_data.get("reason", ""))
        with refusals_on(request, form):
            with changing_the_past(stamp) as change:
                if alters_cash:
                    change.alters(session)
                change.entry, change.notes, change.must_be_seen = act(stamp), list(notes), True
            return done(request, change.entry, then=to(campaign, then) if then else own_page)
    context = {"heading": heading, "session": session, "notes": notes, "cancel": own_page}
    return form_page(request, form, "corrections/night.html", **context)


@campaign_view(get=Role.ORGANISER)
def catch_up(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    catalogue = load_catalogue(campaign)
    form = CatchUpForm(posted(request), campaign=campaign, catalogue=catalogue)
    if form.is_valid() and request.POST.get("step") != "edit":
        with refusals_on(request, form):
            warnings: list[str] = []
            stamp = stamp_of(request)
            with changing_the_past(stamp) as change:
                entry = change.entry = catching_up.catch_up(
                    stamp,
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
