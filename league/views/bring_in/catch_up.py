from django.http import HttpRequest, HttpResponse

from league.actions.bring_in import catching_up
from league.forms.bring_in.catch_up import CatchUpForm
from league.models import Belt, Campaign, Card, Player, Sticker
from league.records.cards.box import load_box
from league.records.cards.decks import STICKERS
from league.records.cards.near_names import near_duplicates
from league.views.access import Role
from league.views.doors import done, door, form_page, posted, refusals_on, stamp_of, to


@door(get=Role.OWNER)
def catch_up(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    box = load_box(campaign)
    form = CatchUpForm(posted(request), campaign=campaign, box=box)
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
            new = [row for model in (Player, Belt, Card, Sticker) for row in model.live.filter(entry=entry)]
            return done(request, entry, warnings=[*warnings, *near_duplicates(campaign, new)])
    cards = [card for kind in Card.Kind for card in box.deck(kind)]
    return form_page(
        request,
        form,
        "bring_in/catch_up.html",
        heading="Catch up",
        button="Save",
        cancel=to(campaign, "table"),
        tab="more",
        people=box.people(),
        cards=cards,
        stickered=[card for card in cards if card.stickers],
        stickers=STICKERS.rows(campaign).filter(retired=False),
    )
