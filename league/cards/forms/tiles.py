"""Skills, cities and payouts as tiles to tap, each with a box for one that is not there yet."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from league.cards.icons import ICONS, icon_for
from league.cards.queries.catalogue import Catalogue, known_cities
from league.cards.skills import SkillList, checked_skill_name
from league.models import Card
from league.models.campaigns import NAME_LENGTH
from league.models.cards import MOST_DICE, TEXT_LENGTH
from league.names import each_once, name_key, split_list, tidy
from league.refusal import Refusal

# The box suggests the rest as their names are typed.
_MOST_CITY_TILES = 30
_USUAL_PAYOUTS = ("2/1", "3/1", "3/2", "4/1", "4/2")
_MOST_PAYOUT_TILES = 10


@dataclass(frozen=True)
class Answer:
    tapped: list[str] = field(default_factory=list)
    typed: str = ""
    # For a typed skill.
    icon: str = ""


class Tiles(forms.Widget):
    """A value that has no tile is given one, so that saving the form never drops it."""

    use_fieldset = True

    def __init__(self, partial: str, icons: dict[str, str], *, several: bool, **context: Any) -> None:
        """`partial` is in cards/tiles.html. `icons` has each tile's icon, or a blank, by its words."""
        super().__init__()
        self.partial, self.icons, self.several, self.context = partial, icons, several, context

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Answer:
        tapped = [tidy(words) for words in data.getlist(name) if tidy(words)]
        return Answer(tapped, data.get(f"{name}_other", ""), data.get(f"{name}_icon", ""))

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        if not isinstance(value, Answer):
            value = Answer([value] if value and isinstance(value, str) else list(value or ()))
        ticked = set(map(name_key, value.tapped))
        tiles = []
        for words in each_once([*self.icons, *value.tapped]):
            tiles.append((words, self.icons.get(words, ""), name_key(words) in ticked))
        context = {"name": name, "tiles": tiles, "answer": value, "several": self.several, **self.context}
        return render_to_string(f"cards/tiles.html#{self.partial}", context)

    def id_for_label(self, id_: str) -> str:
        return ""


class SkillsField(forms.Field):
    """Cleaned to a list of names or, without `several`, to one name or a blank."""

    def __init__(
        self, label: str, skills: SkillList, *, several: bool = True, ask_icon: bool = False
    ) -> None:
        icons = {skill.name: skill.icon for skill in skills.to_tap()}
        widget = Tiles("skills", icons, several=several, icon_choices=list(ICONS) if ask_icon else [])
        super().__init__(label=label, required=False, widget=widget)
        self.skills, self.several = skills, several
        # Once cleaned: every skill's icon, if one was typed that is not on the list.
        self.icons_to_store: dict[str, str] = {}

    def clean(self, value: Answer) -> list[str] | str:
        names: list[str] = []
        for words in value.tapped:
            # A phone that was offline may send a skill that has been renamed, or one that it was typed.
            names += map(self.skills.name_now, self._split(words))
        typed = self._split(value.typed)
        try:
            names = each_once(map(self._spelt_as_listed, [*names, *typed]))
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from None
        _check_length(names)
        if value.icon and not typed:
            raise ValidationError("Type the name of the skill that has that icon.")
        self._give_icons([name for name in typed if not self.skills.find(name)], value.icon)
        if self.several:
            return names
        if len(typed) > 1:
            raise ValidationError("A sticker gives one skill.")
        return names[-1] if names else ""

    def _split(self, words: str) -> list[str]:
        return [words] if self.skills.find(words) else split_list(words)

    def _spelt_as_listed(self, name: str) -> str:
        listed = self.skills.find(name)
        return listed.name if listed else checked_skill_name(name)

    def _give_icons(self, new_names: list[str], tapped: str) -> None:
        icons = self.skills.icons
        for name in new_names:
            is_first = name == new_names[0]
            icons[name] = tapped if is_first and tapped in ICONS else icon_for(name, set(icons.values()))
            self.icons_to_store = icons


class CitiesField(forms.Field):
    """Cleaned to a list of cities or, without `several`, to one city or a blank."""

    def __init__(self, label: str, catalogue: Catalogue, *, several: bool = False) -> None:
        self.known = {name_key(city): city for city in known_cities(catalogue)}
        tiles = _likeliest_cities(catalogue)
        untiled = [city for city in self.known.values() if city not in tiles]
        widget = Tiles("cities", dict.fromkeys(tiles, ""), several=several, suggestions=untiled)
        super().__init__(label=label, required=False, widget=widget)
        self.several = several

    def clean(self, value: Answer) -> list[str] | str:
        cities = []
        for words in filter(None, [*value.tapped, tidy(value.typed)]):
            is_one = not self.several or name_key(words) in self.known
            cities += [words] if is_one else split_list(words, known_cities=self.known.values())
        cities = each_once(self.known.get(name_key(city), city) for city in cities)
        _check_length(cities)
        if self.several:
            return cities
        return cities[-1] if cities else ""


class PayoutField(forms.Field):
    """Cleaned to the winner's dice and the loser's, or to None."""

    def __init__(self, catalogue: Catalogue) -> None:
        uses = Counter(card.payout for card in catalogue.deck(Card.Kind.EVENT) if card.payout)
        payouts = each_once([*_USUAL_PAYOUTS, *(payout for payout, _ in uses.most_common())])
        tiles = dict.fromkeys(sorted(payouts[:_MOST_PAYOUT_TILES], key=_dice_of), "")
        super().__init__(label="Payout", required=False, widget=Tiles("payouts", tiles, several=False))

    def clean(self, value: Answer) -> tuple[int, ...] | None:
        if not value.tapped:
            return None
        dice = _dice_of(value.tapped[0])
        if len(dice) != 2 or max(dice) > MOST_DICE:
            raise ValidationError("That choice is no longer there. Tap another.")
        return dice


def _dice_of(payout: str) -> tuple[int, ...]:
    parts = payout.split("/")
    return tuple(map(int, parts)) if all(part.isdecimal() and len(part) < 3 for part in parts) else ()


def _likeliest_cities(catalogue: Catalogue) -> list[str]:
    """In name order. Where there are too many, those of events and territories are kept first."""
    venues, hometowns = [], Counter[str]()
    for card in catalogue.faces():
        venues += [card.city, *card.all_cities]
        hometowns[card.hometown] += 1
    likeliest = each_once(filter(None, [*venues, *(city for city, _ in hometowns.most_common())]))
    return sorted(likeliest[:_MOST_CITY_TILES], key=name_key)


def _check_length(names: Iterable[str]) -> None:
    lengths = list(map(len, names))
    if max(lengths, default=0) > NAME_LENGTH:
        raise ValidationError(f"A name can have {NAME_LENGTH} characters at most.")
    if sum(lengths) > TEXT_LENGTH:
        raise ValidationError(f"Together they can have {TEXT_LENGTH} characters at most.")
