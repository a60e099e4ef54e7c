"""A champion's picture: today's, or as a night ended."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.text import slugify

from league.models import Campaign, Session
from league.records.history.book import open_book
from league.records.story.champion_bill import ChampionBill, champion_after, champion_today
from league.views.doors import door, to
from league.views.files import picture_file


@door()
def page(request: HttpRequest, campaign: Campaign, belt_id: int, number: int | None = None) -> HttpResponse:
    bill = _bill(campaign, belt_id, number)
    if bill is None:
        # A page that is open when the belt is vacated comes back here.
        return redirect(to(campaign, "title", belt_id))
    context = {"bill": bill, "number": number, "picture": request.path.removesuffix("/") + ".png"}
    return render(request, "book/champion.html", context)


@door()
def image(request: HttpRequest, campaign: Campaign, belt_id: int, number: int | None = None) -> HttpResponse:
    from league.exchange.pictures.champion import champion_png

    if (bill := _bill(campaign, belt_id, number)) is None:
        raise Http404
    name = slugify(f"{bill.name[:40]} {bill.belt.name[:40]} champion") + ".png"
    return picture_file(request, name, champion_png(campaign, bill))


def _bill(campaign: Campaign, belt_id: int, number: int | None) -> ChampionBill | None:
    book = open_book(campaign)
    lineage = next((line for line in book.lineages if line.belt.pk == book.box.belt_id(belt_id)), None)
    if lineage is None:
        raise Http404
    if number is None:
        return champion_today(book, lineage, timezone.localdate())
    return champion_after(book, lineage, get_object_or_404(Session.live, campaign=campaign, number=number))
