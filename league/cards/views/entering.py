"""Adding to a deck. Cards are entered one after another, with no page in between."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.cards.actions.cards import add_card, edit_card
from league.cards.forms.cards import CardForm
from league.cards.queries.decks import Deck, near_duplicates
from league.cards.queries.entering import card_counts, is_only_a_name, last_entered, others_entering
from league.cards.views.decks import deck_named
from league.journal.actions.entries import Stamp
from league.models import Campaign, Card, Entry, Named
from league.web.access import Role, visit_of
from league.web.decorators import campaign_view, stamp_of
from league.web.responses import done, form_page, posted, refusals_on, to


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
def new(request: HttpRequest, campaign: Campaign, slug: str) -> HttpResponse:
    """With a `next` in the address, it adds one and goes there."""
    deck = deck_named(slug)
    goes_on = bool(deck.fields) and not request.GET.get("next")
    form = CardForm(posted(request), campaign=campaign, deck=deck)
    if form.is_valid():
        with refusals_on(request, form):
            row, entry = _save(stamp_of(request), deck, form)
            # The line under the button names the card, and a notice would move the tiles.
            is_news = not goes_on or entry != row.entry
            then = request.path if goes_on else to(campaign, "deck", slug)
            warnings = near_duplicates(campaign, [row])
            answer = done(request, entry if is_news else None, warnings=warnings, then=then)
            if (space := request.POST.get("build")) in deck.effect_fields:
                builder = to(campaign, "card-effect", slug, row.pk)
                return redirect(f"{builder}?{urlencode({'space': space, 'next': answer['Location']})}")
            return answer
    context = {"deck": deck, "tab": "roster", "cancel": to(campaign, "deck", slug)}
    if not goes_on:
        words = {"heading": f"New {deck.noun}", "button": f"Add {deck.noun}"}
        return form_page(request, form, "cards/form.html", **words, **context)
    form.fields["name"].widget.attrs |= {
        "autofocus": not form.errors,
        "placeholder": f"The {deck.noun}’s name",
    }
    author = visit_of(request).author
    return form_page(
        request,
        form,
        "cards/enter.html",
        heading="Your cards",
        counts=card_counts(campaign),
        last=last_entered(campaign, deck, author),
        others=others_entering(campaign, author),
        **context,
    )


def _save(stamp: Stamp, deck: Deck[Any], form: CardForm) -> tuple[Named, Entry]:
    """A card that the table has met by name alone is completed, not refused as a second one."""
    details = dict(form.cleaned_data)
    known = deck.find(stamp.campaign, details.pop("name"))
    if (
        isinstance(known, Card)
        and is_only_a_name(known)
        and not is_only_a_name(Card(**deck.fixed, **details))
    ):
        return known, edit_card(stamp, row=known, values=details, skill_icons=form.skill_icons)
    row = add_card(stamp, deck=deck, values=form.cleaned_data, skill_icons=form.skill_icons)
    return row, row.entry
