"""Tonight between nights, with the next show's date, poster, calendar file and call-outs."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from league.cards.queries.catalogue import load_catalogue
from league.cards.queries.identity import survivor_of
from league.commentary.queries.player_line import player_line
from league.journal.queries.order import is_still_to_come
from league.models import AdvancePromo, Campaign, Session
from league.next_show.actions import clear_next_show, set_next_show
from league.next_show.forms import CallOutForm, ShowDateForm
from league.next_show.queries import Bill, coming_date, last_date_set, next_bill
from league.notes.call_outs import call_out, withdraw_call_out
from league.record_book.queries.book import Book
from league.record_book.queries.headlines import headline
from league.record_book.queries.opening import open_book
from league.record_book.queries.recaps import verdict
from league.refusal import Refusal
from league.table.queries.regulars import Regular, regulars_of
from league.web.access import Role, visit_of
from league.web.decorators import campaign_view, stamp_of
from league.web.responses import done, form_page, named_file, picture_file, posted, refusals_on, to


def tonight_page(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """The Tonight tab while no session is being played."""
    book = open_book(campaign)
    own = book.catalogue.players.get(visit_of(request).player_id or 0)
    last, bill = book.last_ended, next_bill(book)
    regulars = _expected_now(book, bill) if visit_of(request).can_play else []
    context = {
        "bill": bill,
        "regulars": regulars,
        "same_goals": any(regular.goal for regular in regulars),
        "you": own and player_line(book, own),
        "can_call_out": len(book.catalogue.people()) > 1,
        "last": last,
        "headline": last and headline(book, last),
        "verdict": last and verdict(book, last),
        # The night may have ended past midnight.
        "just_ended": last and (timezone.localdate() - last.date).days <= 1,
    }
    return render(request, "next_show/tonight.html", context)


def _expected_now(book: Book, bill: Bill) -> list[Regular]:
    """Those whom one tap seats. Days before a show, that tap would more likely be a slip."""
    last, date = book.last_ended, bill.show and bill.show.date
    if last is None or (date and is_still_to_come(date)):
        return []
    regulars = regulars_of(last.id, book.catalogue)
    return regulars if Session.FEWEST_PLAYERS <= len(regulars) <= Session.MOST_PLAYERS else []


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
def date(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if "clear" in request.POST:
        clear_next_show(stamp_of(request))
        return done(request, None)
    coming = coming_date(campaign)
    form = ShowDateForm(posted(request), coming=coming, last=last_date_set(campaign))
    if form.is_valid():
        with refusals_on(request, form):
            set_next_show(stamp_of(request), **form.cleaned_data)
            return done(request, None)
    return form_page(request, form, "next_show/date.html", coming=coming, heading="The next show")


@campaign_view()
def poster(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if (bill := _poster_bill(campaign)) is None:
        return redirect(to(campaign, "table"))
    told = [f"Session {bill.number}", bill.when, bill.place]
    context = {
        "heading": "The next show",
        "subject": f"Session {bill.number}",
        "subject_address": to(campaign, "table"),
        "picture": to(campaign, "next-show-poster-image"),
        "description": " ".join([", ".join(filter(None, told)) + ".", *bill.card_in_words]),
    }
    return render(request, "next_show/poster.html", context)


@campaign_view()
def poster_image(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    from league.sharing.pictures.next_show import next_show_png

    if (bill := _poster_bill(campaign)) is None:
        raise Http404
    return picture_file(request, f"session-{bill.number}-bill.png", next_show_png(campaign, bill))


def _poster_bill(campaign: Campaign) -> Bill | None:
    """None if it would be blank, or the show has begun."""
    book = open_book(campaign)
    bill = next_bill(book)
    return bill if bill.has_poster and all(night.ended for night in book.nights) else None


@campaign_view()
def calendar(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    from league.next_show.calendar_file import calendar_file

    bill = next_bill(open_book(campaign))
    if bill.show is None:
        raise Refusal("The next show has no date.")
    name = slugify(f"{campaign.name[:40]} session {bill.number}") + ".ics"
    return named_file(name, calendar_file(campaign, bill), "text/calendar; charset=utf-8")


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
def new_call_out(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    visit, catalogue = visit_of(request), load_catalogue(campaign, stickers=False)
    own = catalogue.players.get(visit.player_id or 0)
    form = CallOutForm(posted(request), people=catalogue.people(), own=own, for_anyone=visit.runs_campaign)
    if form.is_valid():
        with refusals_on(request, form):
            call_out(stamp_of(request), **form.terms())
            return done(request, None)
    return form_page(request, form, "next_show/call_out.html", heading="Call someone out")


@campaign_view(post=Role.PLAYER)
@require_POST
def withdraw(request: HttpRequest, campaign: Campaign, call_out_id: int) -> HttpResponse:
    visit = visit_of(request)
    row = get_object_or_404(AdvancePromo.objects, campaign=campaign, pk=call_out_id)
    if not (visit.runs_campaign or survivor_of(row.challenger).pk == visit.player_id):
        raise PermissionDenied
    withdraw_call_out(stamp_of(request), call_out_id=call_out_id)
    return done(request, None)
