"""Writing on a match, a challenge, a night or a wrestler."""

from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from league.actions.words import Topic, set_words, title_of
from league.forms.words import BiographyForm, MatchWordsForm, NightWordsForm, PromoForm, WordsForm
from league.models import Campaign, Card, Challenge, Fact, Match, Session
from league.views.access import Role
from league.views.doors import done, door, form_page, posted, refusals_on, stamp_of, to

_F = TypeVar("_F", bound=Fact)


@door(get=Role.PLAYER, post=Role.PLAYER)
def match(request: HttpRequest, campaign: Campaign, match_id: int) -> HttpResponse:
    fought = _find(request, Match, campaign=campaign, pk=match_id)
    form = MatchWordsForm(posted(request), topic=fought)
    # The stars and the note are seen to change where they stand, and a notice would move them.
    return _write(
        request, form, fought, _page_of(campaign, fought.session), "words/match.html", confirm=False
    )


@door(get=Role.PLAYER, post=Role.PLAYER)
def promo(request: HttpRequest, campaign: Campaign, challenge_id: int) -> HttpResponse:
    challenge = _find(request, Challenge, campaign=campaign, pk=challenge_id)
    form = PromoForm(posted(request), topic=challenge.callout or challenge)
    return _write(request, form, challenge, _page_of(campaign, challenge.session))


@door(get=Role.PLAYER, post=Role.PLAYER)
def night(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    session = get_object_or_404(Session.live, campaign=campaign, number=number)
    form = NightWordsForm(posted(request), topic=session)
    return _write(request, form, session, _page_of(campaign, session))


@door(get=Role.PLAYER, post=Role.PLAYER)
def biography(request: HttpRequest, campaign: Campaign, card_id: int) -> HttpResponse:
    wrestler = _find(request, Card, campaign=campaign, pk=card_id, kind=Card.Kind.WRESTLER)
    while wrestler.merged_into:
        wrestler = wrestler.merged_into
    form = BiographyForm(posted(request), topic=wrestler)
    return _write(request, form, wrestler, to(campaign, "card", wrestler.pk))


def _find(request: HttpRequest, model: type[_F], **which: Any) -> _F:
    """Words sent to something that has since been undone come back in their form, with the cause."""
    return get_object_or_404(model.objects if request.method == "POST" else model.live, **which)


def _page_of(campaign: Campaign, session: Session | None) -> str:
    return (
        to(campaign, "session", session.number) if session and not session.voided else to(campaign, "table")
    )


def _write(
    request: HttpRequest,
    form: WordsForm,
    topic: Topic,
    page: str,
    template: str = "words/form.html",
    *,
    confirm: bool = True,
) -> HttpResponse:
    if form.is_valid():
        with refusals_on(request, form):
            words = form.words()
            entry = set_words(stamp_of(request), topic=topic, words=words) if words else None
            return done(request, entry if confirm else None, then=page)
    return form_page(
        request, form, template, topic=topic, heading=title_of(topic), button="Save", cancel=page
    )
