"""Pages for writing notes, and the note and stars that are sent with a result."""

from dataclasses import replace
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from league.cards.queries.identity import survivor_of
from league.matches.proposals.report import MatchReport
from league.models import Campaign, Card, Challenge, Fact, Match, Session
from league.names import tidy
from league.notes.actions import Topic, set_notes, title_of
from league.notes.forms import BiographyForm, MatchNotesForm, NightNotesForm, NotesForm, PromoForm
from league.refusal import Refusal
from league.web.access import Role
from league.web.decorators import campaign_view, stamp_of
from league.web.responses import done, form_page, numbered_session, posted, refusals_on, to, whole_number

_F = TypeVar("_F", bound=Fact)


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
def match(request: HttpRequest, campaign: Campaign, match_id: int) -> HttpResponse:
    fought = _find(request, Match, campaign=campaign, pk=match_id)
    form = MatchNotesForm(posted(request), topic=fought)
    page = _page_of(campaign, fought.session)
    # The stars and the note are seen to change in place, and a notice would move them.
    return _write(request, form, fought, page, "notes/match.html", confirm=False)


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
def promo(request: HttpRequest, campaign: Campaign, challenge_id: int) -> HttpResponse:
    challenge = _find(request, Challenge, campaign=campaign, pk=challenge_id)
    form = PromoForm(posted(request), topic=challenge.callout or challenge)
    return _write(request, form, challenge, _page_of(campaign, challenge.session))


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
def night(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    session = numbered_session(campaign, number)
    form = NightNotesForm(posted(request), topic=session)
    return _write(request, form, session, _page_of(campaign, session))


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
def biography(request: HttpRequest, campaign: Campaign, card_id: int) -> HttpResponse:
    card = _find(request, Card, campaign=campaign, pk=card_id, kind=Card.Kind.WRESTLER)
    wrestler = survivor_of(card)
    form = BiographyForm(posted(request), topic=wrestler)
    return _write(request, form, wrestler, to(campaign, "card", wrestler.pk))


def _find(request: HttpRequest, model: type[_F], **which: Any) -> _F:
    """Notes sent to something that has since been undone come back in their form, with the cause."""
    return get_object_or_404(model.objects if request.method == "POST" else model.live, **which)


def _page_of(campaign: Campaign, session: Session | None) -> str:
    if session and not session.voided:
        return to(campaign, "session", session.number)
    return to(campaign, "table")


def _write(
    request: HttpRequest,
    form: NotesForm,
    topic: Topic,
    page: str,
    template: str = "notes/form.html",
    *,
    confirm: bool = True,
) -> HttpResponse:
    if form.is_valid():
        with refusals_on(request, form):
            notes = form.changed_notes()
            entry = set_notes(stamp_of(request), topic=topic, notes=notes) if notes else None
            return done(request, entry if confirm else None, then=page)
    return form_page(
        request, form, template, topic=topic, heading=title_of(topic), button="Save", cancel=page
    )


def with_notes(request: HttpRequest, report: MatchReport) -> MatchReport:
    """The report, with the note and stars that came in the same form."""
    return replace(report, note=_note(request), stars=_stars(request))


def as_entered(request: HttpRequest) -> dict[str, list[str]]:
    """The fields that would enter the same note and stars again."""
    return {name: [request.POST[name]] for name in ("note", "stars") if request.POST.get(name)}


def add_to_saved(request: HttpRequest, saved: Match) -> HttpResponse:
    """For when another phone saved the result first.

    A second note follows the first, and a first rating stands.
    """
    notes: dict[str, object] = {}
    if _note(request) not in saved.note:
        notes["note"] = f"{saved.note} {_note(request)}"
    if _stars(request) and not saved.stars:
        notes["stars"] = _stars(request)
    # Nothing is replaced, so nothing since the page was drawn can be in conflict with it.
    stamp = replace(stamp_of(request), based_on=None)
    try:
        return done(request, set_notes(stamp, topic=saved, notes=notes) if notes else None)
    except Refusal as refusal:
        raise Refusal(f"{refusal} Yours is not saved: “{_note(request)}”") from None


def _note(request: HttpRequest) -> str:
    return tidy(request.POST.get("note", ""))


def _stars(request: HttpRequest) -> int | None:
    return whole_number(request.POST.get("stars"))
