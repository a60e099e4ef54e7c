"""Awarding and vacating belts, at the table or between sessions."""

from django.http import HttpRequest, HttpResponse

from league.actions import titles
from league.forms.play.belts import AwardForm, VacateForm
from league.models import Campaign
from league.records.play.current_state import load_scene
from league.views.access import Role
from league.views.doors import done, door, form_page, posted, refusals_on, stamp_of, to


@door(get=Role.PLAYER, post=Role.PLAYER)
def award(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    scene = load_scene(campaign)
    form = AwardForm(posted(request), scene=scene, initial=request.GET.dict())
    if form.is_valid():
        with refusals_on(request, form):
            entry = titles.award_belt(stamp_of(request), table=scene.table, **form.cleaned_data)
            return done(request, entry, then="" if scene.table else to(campaign, "titles"))
    add = ("Add a belt", to(campaign, "card-new", "belts"))
    return form_page(request, form, table=scene.table, heading="Award a belt", button="Crown them", add=add)


@door(get=Role.PLAYER, post=Role.PLAYER)
def vacate(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    scene = load_scene(campaign)
    form = VacateForm(posted(request), scene=scene, initial=request.GET.dict())
    if form.is_valid():
        with refusals_on(request, form):
            entry = titles.vacate_belt(stamp_of(request), table=scene.table, **form.cleaned_data)
            return done(request, entry, then="" if scene.table else to(campaign, "titles"))
    return form_page(request, form, table=scene.table, heading="Vacate a belt", button="Vacate")
