"""Where a paper campaign stands today."""

import datetime
import re
from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils import timezone

from league.cards.queries.catalogue import Catalogue
from league.corrections.actions.catching_up import Champion, StuckSticker, is_its_own
from league.journal.queries.order import next_session_number
from league.models import Campaign, PastReign, Sticker, TitleChange
from league.models.cards import TEXT_LENGTH
from league.names import name_key, split_list
from league.phrases import counted
from league.titles.queries.champions import load_belts
from league.titles.queries.past_reigns import load_past_reigns
from league.web.fields import Form, Name

NEW_BELTS = 6
STICKER_ROWS = 20
_EARLIEST = datetime.date(1900, 1, 1)


class CatchUpForm(Form):
    players = forms.CharField(
        label="Who plays?",
        required=False,
        max_length=TEXT_LENGTH,
        widget=forms.TextInput({"placeholder": "Ana, Bo, Cy", "autocapitalize": "words"}),
    )
    next_session = forms.IntegerField(
        label="The next session is number", required=False, min_value=1, max_value=99_999
    )

    def __init__(self, data: Any, *, campaign: Campaign, catalogue: Catalogue) -> None:
        upcoming = next_session_number(campaign)
        super().__init__(data, initial={"next_session": upcoming})
        played = TitleChange.live.filter(campaign=campaign, session__isnull=False)
        in_play = set(map(catalogue.belt_id, played.values_list("belt_id", flat=True)))
        belts = [belt for belt in load_belts(campaign, catalogue) if not belt.retired]
        self.played_belts = [belt for belt in belts if belt.id in in_play]
        # A belt that was played for after the page opened keeps its fields, so that the refusal can show.
        self.belts = {
            str(belt.id): belt
            for belt in belts
            if belt.id not in in_play or (data and f"champion_{belt.id}" in data)
        }
        histories = load_past_reigns(catalogue, (belt.id for belt in self.belts.values()))
        # Today's champion's reign, where the records have its date or its days.
        self._reigns = {
            key: history[-1]
            for key, belt in self.belts.items()
            if (history := histories[belt.id])
            and catalogue.cards.get(history[-1].wrestler_id or 0) is belt.holder is not None
        }
        self.new_belts = [f"new_{row}" for row in range(NEW_BELTS)]
        for key in (*self.belts, *self.new_belts):
            belt, reign = self.belts.get(key), self._reigns.get(key)
            self.fields[f"belt_{key}"] = Name("Belt", required=False, attrs={"placeholder": "Another belt"})
            self.fields[f"champion_{key}"] = Name(
                f"{belt.name} champion" if belt else "Its champion",
                required=False,
                initial=belt.holder.name if belt and belt.holder else "",
                attrs={"list": "wrestlers", "placeholder": "Vacant"},
            )
            self.fields[f"since_{key}"] = forms.DateField(
                label="Since, if known",
                required=False,
                initial=reign and reign.date,
                help_text=_as_imported(reign) if reign else "",
                widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
                input_formats=["%Y-%m-%d"],
                error_messages={"invalid": "Give a real date, or leave it blank."},
            )
        kinds = {"": "", **{kind: kind.title() for kind in Sticker.GOES_ON}}
        for row in range(STICKER_ROWS):
            self.fields[f"sticker_{row}"] = Name("Sticker", required=False, attrs={"list": "stickers"})
            self.fields[f"card_{row}"] = Name("Is on the card", required=False, attrs={"list": "cards"})
            self.fields[f"kind_{row}"] = forms.ChoiceField(
                label="Kind, if it is new", choices=kinds, required=False
            )

    def known_belt_rows(self) -> Iterator[tuple[forms.BoundField, ...]]:
        return ((self[f"champion_{key}"], self[f"since_{key}"]) for key in self.belts)

    def new_belt_rows(self) -> list[tuple[forms.BoundField, ...]]:
        return [
            tuple(self[f"{part}_{key}"] for part in ("belt", "champion", "since")) for key in self.new_belts
        ]

    def sticker_rows(self) -> list[tuple[forms.BoundField, ...]]:
        return [
            tuple(self[f"{part}_{n}"] for part in ("sticker", "card", "kind")) for n in range(STICKER_ROWS)
        ]

    def clean_players(self) -> list[str]:
        """A list may end as it would be spoken: Ana, Bo and Cy."""
        names = split_list(self.cleaned_data["players"])
        last = re.split(r"(?:^| )(?:and|&) ", names[-1]) if names else []
        return [*names[:-1], *filter(None, last)]

    def clean(self) -> None:
        given = self.cleaned_data
        tomorrow = timezone.localdate() + datetime.timedelta(days=1)
        named = {name_key(belt.name) for belt in self.belts.values()}
        for key in (*self.belts, *self.new_belts):
            if self._is_left_over(key):
                given[f"since_{key}"] = None
            since = given.get(f"since_{key}")
            if since and not _EARLIEST <= since <= tomorrow:
                self.add_error(f"since_{key}", "Give a date in the past, with its year in full.")
            elif since and given.get(f"champion_{key}") == "":
                self.add_error(f"champion_{key}", "Who has held it since then?")
        for key in self.new_belts:
            name = given.get(f"belt_{key}")
            if name == "" and given.get(f"champion_{key}"):
                self.add_error(f"belt_{key}", "Which belt do they hold?")
            elif name and name_key(name) in named:
                self.add_error(f"belt_{key}", f"{name} is on this page already.")
            elif name:
                named.add(name_key(name))
        for row in range(STICKER_ROWS):
            sticker, card = given.get(f"sticker_{row}"), given.get(f"card_{row}")
            if sticker and card == "":
                self.add_error(f"card_{row}", "Which card is it on?")
            elif card and sticker == "":
                self.add_error(f"sticker_{row}", "Which sticker is on it?")

    def _is_left_over(self, key: str) -> bool:
        """The page's own date, untouched. It goes to another champion only as a correction of Catch up's."""
        reign, champion = self._reigns.get(key), self.cleaned_data.get(f"champion_{key}", "")
        if reign is None or self.cleaned_data.get(f"since_{key}") != reign.date:
            return False
        return name_key(champion) in ("", "vacant") or not is_its_own(reign)

    def champions(self) -> list[Champion]:
        given = self.cleaned_data
        # A belt added by someone else after the page opened has no field here, which is not a vacancy.
        names = {key: belt.name for key, belt in self.belts.items() if f"champion_{key}" in self.data}
        names |= {key: given[f"belt_{key}"] for key in self.new_belts if given[f"belt_{key}"]}
        holders = {key: given[f"champion_{key}"] for key in names}
        return [
            Champion(
                name,
                "" if name_key(holders[key]) == "vacant" else holders[key],
                given[f"since_{key}"],
                f"champion_{key}",
            )
            for key, name in names.items()
        ]

    def stickers(self) -> list[StuckSticker]:
        given = self.cleaned_data
        return [
            StuckSticker(given[f"sticker_{n}"], given[f"card_{n}"], given[f"kind_{n}"], f"sticker_{n}")
            for n in range(STICKER_ROWS)
            if given[f"sticker_{n}"]
        ]


def _as_imported(reign: PastReign) -> str:
    """What saving the page could change, and its fields do not show."""
    said = [f"The history says {reign.date_text}."] if reign.date_text else []
    if reign.days is not None:
        said.append(f"The history stops at {counted(reign.days, 'day')}. Saving lets the reign run on.")
    return " ".join(said)
