"""A note and stars that are sent with a result."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse

from league.actions.words import set_words
from league.models import Match
from league.names import tidy
from league.records.play.proposals import MatchProposal
from league.refusal import Refusal
from league.views.doors import done, stamp_of, whole_number


def with_words(request: HttpRequest, proposal: MatchProposal) -> MatchProposal:
    return replace(proposal, note=_note(request), stars=_stars(request))


def as_entered(request: HttpRequest) -> dict[str, list[str]]:
    """The values that would enter them again."""
    return {name: [request.POST[name]] for name in ("note", "stars") if request.POST.get(name)}


def add_to_saved(request: HttpRequest, saved: Match) -> HttpResponse:
    """Another phone saved the result first. A second note follows the first, and a first rating stands."""
    words: dict[str, object] = {}
    if _note(request) not in saved.note:
        words["note"] = f"{saved.note} {_note(request)}"
    if _stars(request) and not saved.stars:
        words["stars"] = _stars(request)
    # Nothing is replaced, so nothing since the page was drawn can be in conflict with it.
    stamp = replace(stamp_of(request), based_on=None)
    try:
        return done(request, set_words(stamp, topic=saved, words=words) if words else None)
    except Refusal as refusal:
        raise Refusal(f"{refusal} Yours is not saved: “{_note(request)}”") from None


def _note(request: HttpRequest) -> str:
    return tidy(request.POST.get("note", ""))


def _stars(request: HttpRequest) -> int | None:
    return whole_number(request.POST.get("stars"))
