"""A skill's name and icon."""

from typing import Any

from django import forms

from league.cards.forms.tiles import Answer, Tiles
from league.cards.icons import ICONS
from league.cards.skills import ListedSkill
from league.web.fields import Form, Name


class IconField(forms.Field):
    """Cleaned to an icon's name, or a blank."""

    def __init__(self) -> None:
        tiles = Tiles("icons", {icon: icon for icon in ICONS}, several=False)
        super().__init__(label="Icon", required=False, widget=tiles)

    def clean(self, value: Answer) -> str:
        return next((icon for icon in value.tapped if icon in ICONS), "")


class SkillForm(Form):
    name = Name("Name")
    icon = IconField()

    def __init__(self, data: Any, *, skill: ListedSkill | None) -> None:
        super().__init__(data, initial={"name": skill.name, "icon": skill.icon} if skill else None)
