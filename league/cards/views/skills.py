"""The campaign's skills: their list, and adding, renaming or removing one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from league.cards.actions.skills import remove_skill, rename_skill, set_icon
from league.cards.forms.skills import SkillForm
from league.cards.icons import icon_for
from league.cards.skill_renaming import plan_renaming
from league.cards.skills import ListedSkill, SkillList, checked_skill_name, load_skills
from league.journal.actions.entries import Stamp
from league.models import Campaign, Entry
from league.names import storable
from league.refusal import Refusal
from league.web.access import Role
from league.web.decorators import campaign_view, stamp_of
from league.web.responses import done, form_page, posted, refusals_on, to


@campaign_view()
def skills(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return render(request, "cards/skills.html", {"skills": list(load_skills(campaign))})


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
def edit(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Of the skill that the address names, or else of a new one."""
    listed, page = load_skills(campaign), to(campaign, "skills")
    named = storable(request.GET.get("name", ""))
    skill = listed.find(named)
    if named and not skill:
        raise Refusal(f"There is no longer a skill called {named[:40]}.")
    if skill and "remove" in request.POST:
        if skill.uses:
            raise Refusal(f"{skill.name} is on a card, so it stays on the list.")
        return done(request, remove_skill(stamp_of(request), name=skill.name), then=page)
    form = SkillForm(posted(request), skill=skill)
    if form.is_valid():
        with refusals_on(request, form):
            return done(request, _save(stamp_of(request), listed, skill, **form.cleaned_data), then=page)
    heading = "Edit skill" if skill else "New skill"
    return form_page(
        request,
        form,
        "cards/skill.html",
        skill=skill,
        heading=heading,
        button="Save",
        cancel=page,
        tab="roster",
    )


def _save(stamp: Stamp, skills: SkillList, skill: ListedSkill | None, *, name: str, icon: str) -> Entry:
    if not skill or name != skill.name:
        name = checked_skill_name(name)
    if not skill and (other := skills.find(name)):
        raise Refusal(f"There is already a skill called {other.name}.", field="name")
    icon = icon or (skill.icon if skill else icon_for(name, set(skills.icons.values())))
    if skill and name != skill.name:
        return rename_skill(
            stamp, renaming=plan_renaming(stamp.campaign, skills, skill, name=name, icon=icon)
        )
    return set_icon(stamp, name=name, icon=icon, icons=skills.icons)
