"""The sticker that a goal earned: the usual picker, with two stickers drawn already."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.actions.deeds import Stamp
from league.actions.play.rewards import check_reward_due, place_reward, skip_reward
from league.forms.play.stickers import RewardForm
from league.models import Campaign, Entry, Sticker
from league.records.cards.box import CardFace
from league.records.story.sticker_draws import reward_draw
from league.refusal import Refusal
from league.views.access import Role, is_refresh
from league.views.doors import done, door, form_page, posted, refusals_on, stamp_of, to
from league.views.goals.ceremony import seated_or_404
from league.views.play.sessions import numbered_table
from league.views.play.stickers import stick


@door(get=Role.PLAYER, post=Role.PLAYER)
def reward(request: HttpRequest, campaign: Campaign, number: int, player_id: int) -> HttpResponse:
    table = numbered_table(campaign, number)
    player, ceremony = seated_or_404(table, player_id), to(campaign, "ceremony", number)
    try:
        check_reward_due(table, player)
    except Refusal as refusal:
        if not is_refresh(request):
            messages.error(request, str(refusal))
        return redirect(ceremony)
    if "skip" in request.POST:
        skip_reward(stamp_of(request), table=table, player=player)
        return done(request, None, then=ceremony)

    def place(stamp: Stamp, sticker: Sticker, card: CardFace) -> Entry:
        return place_reward(stamp, table=table, player=player, sticker=sticker, card=card)

    form = RewardForm(posted(request), table=table, player=player, drawn=reward_draw(table, player))
    if form.is_valid():
        with refusals_on(request, form):
            return stick(request, form, place, then=ceremony)
    return form_page(request, form, "goals/reward.html", player=player, cancel=ceremony)
