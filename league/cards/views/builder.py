"""Making, changing and removing one effect of a card, a sticker or a plot card."""

from contextlib import suppress
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.cards.actions.cards import change_effect
from league.cards.forms.cards import EffectForm
from league.cards.queries.decks import BELTS, deck_of
from league.cards.skills import LONGEST_NAME, checked_skill_name, load_skills
from league.cards.views.builder_screen import BuilderScreen
from league.cards.views.decks import page_of, standing_row
from league.models import Campaign, Card, Plot, Sticker
from league.names import storable, tidy
from league.refusal import Refusal
from league.rules.effects.editing import BLANK, Carrier
from league.rules.effects.reading import read_effect
from league.rules.effects.telling import told
from league.rules.effects.vocabulary import MOST_EFFECTS
from league.web.access import Role
from league.web.decorators import campaign_view, stamp_of
from league.web.responses import done, form_page, is_local, posted, refusals_on, to

_YOU = {
    "wrestler": "this wrestler, and their player",
    "territory": "whoever holds the territory, at a match in one of its cities",
    "event": "each corner in turn",
    "plot": "whoever plays the card",
}
_BAD_NAME = (
    f"A skill’s name can have up to {LONGEST_NAME} characters, "
    "and no quotation marks, commas, semicolons, slashes or bars."
)


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
def effect(request: HttpRequest, campaign: Campaign, slug: str, row_id: int) -> HttpResponse:
    """The builder, for one text of a card, a sticker or a plot card."""
    row = standing_row(campaign, slug, row_id)
    page = page_of(campaign, row) if isinstance(row, Card) else to(campaign, "card-edit", slug, row.pk)
    return builder_page(request, row, page=page)


def builder_page(
    request: HttpRequest,
    row: Card | Sticker | Plot,
    *,
    page: str,
    with_reason: bool = False,
) -> HttpResponse:
    """`page` is where Save and Cancel lead, unless the address names a `next`."""
    asked = {name: storable(value) for name, value in request.GET.dict().items()}
    fields = deck_of(row).effect_fields
    space = asked.get("space") or next(iter(fields), "")
    if space not in fields:
        raise Http404
    page = asked["next"] if is_local(asked.get("next", "")) else page
    form = EffectForm(posted(request), row=row, with_reason=with_reason)
    if form.is_valid():
        with refusals_on(request, form):
            old, new = form.cleaned_data["was"], form.checked_sentence()
            stamp = stamp_of(request, reason=form.cleaned_data.get("reason", ""))
            entry = change_effect(stamp, row=row, space=space, old=old, new=new, told=told(new or old))
            return done(request, entry, then=page)
        row.refresh_from_db()
    context = _screen_context(request, row, space, asked)
    if typed := tidy(asked.get("skill", "")):
        with suppress(Refusal):
            if address := context["screen"].named(checked_skill_name(typed)):
                return redirect(address)
        context |= {"typed": typed, "problem": _BAD_NAME}
    return form_page(request, form, "cards/builder.html", page=page, **context)


def _screen_context(
    request: HttpRequest, row: Card | Sticker | Plot, space: str, asked: dict[str, str]
) -> dict[str, Any]:
    fields = deck_of(row).effect_fields
    was = asked.get("was", "")
    others = list(getattr(row, fields[space]))
    if is_there := was in others:
        others.remove(was)
    written = asked.get("effect", was)
    draft, problem = BLANK, ""
    try:
        if written:
            draft = read_effect(written)
    except Refusal as refusal:
        problem = str(refusal)
    carrier = _carrier(row, has_other_effects=bool(others))
    kept = {name: asked[name] for name in ("space", "was", "next") if asked.get(name)}
    count = sum(len(getattr(row, field)) for field in fields.values())
    return {
        "screen": BuilderScreen(draft, carrier, asked.get("at", ""), request.path, kept),
        "row": row,
        "part": deck_of(row).noun if space == "text" else space,
        "text": getattr(row, space),
        "you": _YOU.get(carrier.kind),
        "was": was if is_there else "",
        "gone": told(was) if was and not is_there else "",
        "others": [told(str(other)) for other in others],
        "most": MOST_EFFECTS if count >= MOST_EFFECTS and not is_there else None,
        "problem": problem,
    }


def _carrier(row: Card | Sticker | Plot, *, has_other_effects: bool) -> Carrier:
    campaign = row.campaign
    names = {
        "skill": [skill.name for skill in load_skills(campaign)],
        "belt": [belt.name for belt in BELTS.in_use(campaign)],
    }
    if isinstance(row, Plot):
        kind = "plot"
    elif isinstance(row, Sticker):
        kind = Sticker.GOES_ON.get(row.kind, "")
    else:
        kind = row.kind
    return Carrier(kind, has_other_effects, names, campaign.die_sides)
