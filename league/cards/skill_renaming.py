"""Working out all that a skill's new name would change."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from league.cards.actions.skills import Renaming
from league.cards.queries.decks import EFFECT_FIELDS
from league.cards.skills import NAMING_SKILLS, ListedSkill, SkillList, skills_named, with_skills_called
from league.journal import dependencies
from league.journal.queries.schema import table_name
from league.models import Campaign, Edit
from league.names import name_key
from league.refusal import Refusal
from league.rules.effects.editing import skills_in
from league.rules.effects.reading import stored_effects
from league.rules.effects.sentences import checksum


def plan_renaming(
    campaign: Campaign, skills: SkillList, skill: ListedSkill, *, name: str, icon: str
) -> Renaming:
    """Another skill's name merges the two, under that one's spelling and icon."""
    other = skills.find(name)
    kept = other if other and other != skill else ListedSkill(name, icon)
    icons = skills.icons
    del icons[skill.name]
    icons[kept.name] = kept.icon
    renaming = Renaming(skill.name, kept.name, merges=kept is other, icons=icons)

    def is_old(name: str) -> bool:
        return name_key(name) == name_key(skill.name)

    for model, fields in NAMING_SKILLS.items():
        for row in model.objects.filter(campaign=campaign, entry__voided=False):
            before = {field: getattr(row, field) for field in fields}
            if not any(map(is_old, skills_named(before))):
                continue
            if row.voided:
                renaming.relies_on.append(dependencies.field(model, row.pk, "voided"))
                continue
            after = with_skills_called(before, lambda name: kept.name if is_old(name) else name)
            renaming.changes.append((row, after))
            for old, new in _reworded(before, after):
                _check_readable(new, kept.name)
                renaming.checksums[_checksum(old)] = _checksum(new)
    renaming.relies_on += _edits_that_took_it_off(campaign, is_old)
    return renaming


def _reworded(before: Mapping[str, Any], after: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for field in EFFECT_FIELDS:
        for old, new in zip(before.get(field, ()), after.get(field, ()), strict=True):
            if old != new:
                yield old, new


def _check_readable(sentence: str, name: str) -> None:
    if name not in skills_in(sentence):
        raise Refusal(f"With that name, Ringside could not read the effect “{sentence}”.", field="name")


def _checksum(sentence: str) -> str:
    (effect,) = stored_effects([sentence])
    return checksum(effect.sentence)


def _edits_that_took_it_off(campaign: Campaign, is_old: Callable[[str], bool]) -> Iterator[str]:
    for model, fields in NAMING_SKILLS.items():
        edits = Edit.live.filter(campaign=campaign, model=table_name(model), field__in=fields)
        for row, field, before in edits.values_list("row", "field", "before"):
            if any(map(is_old, skills_named({field: before}))):
                yield dependencies.field(model, row, field)
