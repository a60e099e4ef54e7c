"""A campaign's list of skills: those it was given, and any that a card, sticker or effect names.

The second part is worked out when it is read, so no way of entering a card can leave a
skill off the list.
"""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.db.models import Q, QuerySet, TextField, Value
from django.db.models.functions import Cast
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from league.cards.icons import ICONS, icon_for, icon_svg
from league.cards.queries.decks import EFFECT_FIELDS, SKILL_FIELDS
from league.models import Campaign, Card, Plot, Skill, Sticker
from league.names import each_once, name_key, tidy
from league.prepared import Blank, Prepared
from league.refusal import Refusal
from league.rules.effects.editing import skills_in, with_skills_renamed

LONGEST_NAME = 40
# By model: the fields that can name a skill.
NAMING_SKILLS: dict[type[Card | Sticker | Plot], tuple[str, ...]] = {
    Card: ("skills", *EFFECT_FIELDS),
    Sticker: ("skill", "effects"),
    Plot: ("effects",),
}
# These fill a short list's tiles, so that a first card can be tapped in.
_USUAL = ("Power", "Speed", "Flying", "Brawling", "Technical", "Charisma")
_ICON_ORDER = {icon: place for place, icon in enumerate(ICONS)}


@dataclass(frozen=True)
class ListedSkill:
    name: str
    icon: str
    # How many cards, stickers and plot cards name it.
    uses: int = 0


@dataclass(frozen=True)
class SkillList:
    # Both by `name_key`.
    listed: dict[str, ListedSkill]
    renamed: dict[str, str]

    def __iter__(self) -> Iterator[ListedSkill]:
        return iter(_in_order(self.listed.values()))

    def find(self, name: str) -> ListedSkill | None:
        return self.listed.get(name_key(name))

    @property
    def icons(self) -> dict[str, str]:
        return {skill.name: skill.icon for skill in self}

    def named(self, names: Iterable[str]) -> list[ListedSkill]:
        """Those skills, each once and in the list's order."""
        return _in_order({self.find(name) or self._unlisted(name) for name in names})

    def _unlisted(self, name: str) -> ListedSkill:
        """A sticker that is being tried out may name one."""
        return ListedSkill(name, icon_for(name, set(self.icons.values())))

    def to_tap(self) -> list[ListedSkill]:
        """The list, with the usual skills added while it is shorter than they are."""
        skills, taken = list(self), set(self.icons.values())
        for name in _USUAL:
            icon = icon_for(name, set())
            is_known = name_key(name) in self.listed or name_key(name) in self.renamed
            if len(skills) < len(_USUAL) and not is_known and icon not in taken:
                skills.append(ListedSkill(name, icon))
        return _in_order(skills)

    def name_now(self, name: str) -> str:
        """What a skill that has been renamed is called. Any other name stays as it is."""
        # A name that is taken up again stops being a former one, so only damaged records could loop.
        for _ in self.renamed:
            if not self.find(name):
                name = self.renamed.get(name_key(name), name)
        return name

    def up_to_date(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """A card's values from a file, which may be older than a renaming."""
        return with_skills_called(values, self.name_now)


def _in_order(skills: Iterable[ListedSkill]) -> list[ListedSkill]:
    """By icon, so that a skill keeps its place as others are added and renamed."""
    return sorted(skills, key=lambda skill: (_ICON_ORDER[skill.icon], name_key(skill.name)))


def icon_row(skills: Iterable[ListedSkill]) -> SafeString:
    """Their icons alone, each named for a pointer and a screen reader."""
    markup = '<span class="skill-icon" role="img" aria-label="{0}" title="{0}">{1}</span>'
    return format_html_join("", markup, ((skill.name, icon_svg(skill.icon)) for skill in skills))


_TABLES: list[tuple[type[Any], tuple[str, ...]]] = [
    *NAMING_SKILLS.items(),
    (Skill, ("name", "icon", "renamed_to")),
]
_COLUMNS = (*SKILL_FIELDS, "name", "icon", "renamed_to")
_JSON_COLUMNS = {"skills", *EFFECT_FIELDS}


def _rows_of_every_table() -> QuerySet[Any, Any]:
    """Each row has its table's place, its id, and then `_COLUMNS` as text, null where the table has none."""
    parts = []
    for place, (model, fields) in enumerate(_TABLES):
        ours = Q(campaign=Blank("campaign"))
        if model is Card:
            ours &= Q(merged_into=None)
        columns = [Cast(name if name in fields else Value(None), TextField()) for name in _COLUMNS]
        parts.append(model.live.filter(ours).order_by().values_list(Value(place), "id", *columns))
    together: QuerySet[Any, Any] = parts[0].union(*parts[1:], all=True)
    return together


_ROWS = Prepared(_rows_of_every_table)


def load_skills(campaign: Campaign) -> SkillList:
    """In one query, as most pages show an icon somewhere."""
    rows = sorted(_ROWS.rows(campaign=campaign.pk), key=lambda row: row[:2])
    return _skills_in_rows(tuple((place, *columns) for place, _, *columns in rows))


@lru_cache(maxsize=16)
def _skills_in_rows(rows: tuple[tuple[Any, ...], ...]) -> SkillList:
    """Decoding the rows takes far longer than fetching them, and they seldom change."""
    stored: list[dict[str, Any]] = []
    cards: list[dict[str, Any]] = []
    for place, *columns in rows:
        model, fields = _TABLES[place]
        texts = dict(zip(_COLUMNS, columns, strict=True))
        values = {name: json.loads(texts[name]) if name in _JSON_COLUMNS else texts[name] for name in fields}
        (stored if model is Skill else cards).append(values)
    names, icons, renamed = {}, {}, {}
    for skill in stored:
        key = name_key(skill["name"])
        if skill["renamed_to"]:
            renamed[key] = skill["renamed_to"]
            continue
        names[key] = skill["name"]
        if skill["icon"] in ICONS:
            icons[key] = skill["icon"]
    uses: Counter[str] = Counter()
    for values in cards:
        named = {name_key(name): name for name in skills_named(values)}
        uses.update(named.keys())
        for key, name in named.items():
            names.setdefault(key, name)
    listed, taken = {}, set(icons.values())
    for key, name in names.items():
        icon = icons.get(key) or icon_for(name, taken)
        taken.add(icon)
        listed[key] = ListedSkill(name, icon, uses[key])
    return SkillList(listed, renamed)


def skills_named(values: Mapping[str, Any]) -> list[str]:
    """By a card with those values, its effects included."""
    names = [*values.get("skills", ()), values.get("skill", "")]
    for field in EFFECT_FIELDS:
        for sentence in values.get(field, ()):
            names += skills_in(str(sentence))
    return [str(name) for name in names if name]


def with_skills_called(values: Mapping[str, Any], new_name: Callable[[str], str]) -> dict[str, Any]:
    """A copy of a card's values, with each skill under the name that `new_name` gives it."""
    changed = dict(values)
    if values.get("skill"):
        changed["skill"] = new_name(values["skill"])
    if values.get("skills"):
        changed["skills"] = each_once(map(new_name, values["skills"]))
    for field in EFFECT_FIELDS:
        if values.get(field):
            changed[field] = [with_skills_renamed(sentence, new_name) for sentence in values[field]]
    return changed


def checked_skill_name(name: str) -> str:
    """The name as it is stored, unless an effect or a spreadsheet's cell could not hold it."""
    name = tidy(name)
    if not name_key(name):
        raise Refusal("A name is needed.", field="name")
    if len(name) > LONGEST_NAME:
        raise Refusal(f"A skill’s name can have {LONGEST_NAME} characters at most.", field="name")
    if barred := [mark for mark in name if mark in ',;/|"“”']:
        raise Refusal(f"A skill’s name cannot have {barred[0]} in it.", field="name")
    return name
