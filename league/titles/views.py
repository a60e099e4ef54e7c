"""Title histories and champions' pictures, and awarding or vacating a belt."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.text import slugify

from league.commentary.queries.contenders import contenders_by_belt
from league.corrections.past import playing
from league.models import Campaign, Entry
from league.phrases import listed, the_belt
from league.record_book.queries.book import Book
from league.record_book.queries.card_history import manager_tonight
from league.record_book.queries.opening import open_book
from league.record_book.queries.timelines import measure_of, timeline
from league.table.actions.awards import award_belt, vacate_belt
from league.table.queries.proposed import MatchProposal
from league.table.queries.table import load_scene
from league.titles.forms import AwardForm, VacateForm
from league.titles.queries.billing import ChampionBill, champion_after, champion_today
from league.titles.queries.reigns import Lineage
from league.web.access import Role
from league.web.decorators import campaign_view, stamp_of
from league.web.responses import (
    done,
    few,
    form_page,
    newest_first,
    numbered_session,
    picture_file,
    posted,
    refusals_on,
    to,
)

_REIGNS_A_PAGE = 20
_CHAMPIONS_SHOWN = 10


@campaign_view()
def titles(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    book = open_book(campaign)
    lineages = sorted(book.lineages, key=lambda line: line.belt.retired)
    belts = [(lineage, contenders_by_belt(book)[lineage.belt.pk]) for lineage in lineages]
    context = {"belts": belts, "caught_up": book.caught_up}
    return render(request, "titles/titles.html", context)


@campaign_view()
def title(request: HttpRequest, campaign: Campaign, belt_id: int) -> HttpResponse:
    book = open_book(campaign)
    lineage = _lineage_or_404(book, belt_id)
    page = newest_first(request, lineage.reigns, _REIGNS_A_PAGE)
    champion = lineage.current.wrestler if lineage.current else None
    context = {
        "book": book,
        "lineage": lineage,
        "manager": manager_tonight(book, champion),
        "contenders": contenders_by_belt(book)[lineage.belt.pk],
        "page": page,
        "bars": timeline(Lineage(lineage.belt, list(page)[::-1])),
        "measure": measure_of(list(page)),
        "totals": few(request, "champions", lineage.totals(), _CHAMPIONS_SHOWN),
    }
    return render(request, "titles/title.html", context)


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
def award(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    add = ("Add a belt", to(campaign, "card-new", "belts"))
    page = {"heading": "Award a belt", "button": "Crown them", "add": add}
    return _move_belt(request, campaign, AwardForm, award_belt, page)


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
def vacate(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    page = {"heading": "Vacate a belt", "button": "Vacate"}
    return _move_belt(request, campaign, VacateForm, vacate_belt, page)


def _move_belt(
    request: HttpRequest,
    campaign: Campaign,
    form_class: type[AwardForm | VacateForm],
    act: Callable[..., Entry],
    page: dict[str, Any],
) -> HttpResponse:
    scene = load_scene(campaign)
    form = form_class(posted(request), scene=scene, initial=request.GET.dict())
    if form.is_valid():
        with refusals_on(request, form):
            stamp = stamp_of(request)
            with playing(stamp, scene.table.session if scene.table else None) as change:
                change.entry = act(stamp, table=scene.table, **form.cleaned_data)
            return done(request, change.entry, then="" if scene.table else to(campaign, "titles"))
    return form_page(request, form, table=scene.table, **page)


@campaign_view()
def champion(
    request: HttpRequest, campaign: Campaign, belt_id: int, number: int | None = None
) -> HttpResponse:
    bill = _bill(campaign, belt_id, number)
    if bill is None:
        # A page that is open when the belt is vacated comes back here.
        return redirect(to(campaign, "title", belt_id))
    crowned = f"{bill.announcement}: {bill.name}, with {the_belt(bill.belt.name)}"
    context = {
        "bill": bill,
        "number": number,
        "noun": "picture",
        "picture": request.path.removesuffix("/") + ".png",
        "description": f"{crowned}. {', '.join(bill.figures)}. {bill.how_won}",
    }
    return render(request, "titles/champion.html", context)


@campaign_view()
def champion_image(
    request: HttpRequest, campaign: Campaign, belt_id: int, number: int | None = None
) -> HttpResponse:
    from league.sharing.pictures.champion import champion_png

    if (bill := _bill(campaign, belt_id, number)) is None:
        raise Http404
    name = slugify(f"{bill.name[:40]} {bill.belt.name[:40]} champion") + ".png"
    return picture_file(request, name, champion_png(campaign, bill))


def _bill(campaign: Campaign, belt_id: int, number: int | None) -> ChampionBill | None:
    book = open_book(campaign)
    lineage = _lineage_or_404(book, belt_id)
    if number is None:
        return champion_today(lineage, timezone.localdate(), caught_up=book.caught_up)
    session = numbered_session(campaign, number)
    return champion_after(lineage, session, caught_up=book.caught_up)


def _lineage_or_404(book: Book, belt_id: int) -> Lineage:
    if lineage := book.lineage_of(belt_id):
        return lineage
    raise Http404


def announce(request: HttpRequest, proposal: MatchProposal) -> None:
    """Tells the table of any new champion that a saved match made."""
    if proposal.belts_won:
        belts = listed(belt.name for belt in proposal.belts_won)
        messages.success(
            request, f"New {belts} champion: {proposal.winning.wrestler.name}", extra_tags="gold"
        )
