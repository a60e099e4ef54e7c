"""Awarding and vacating a belt."""

from typing import Any

from django import forms

from league.models import Card
from league.table.queries.table import Scene
from league.titles.queries.champions import HeldBelt
from league.web.fields import Form, Option, Tap, card_options


def _belt_field(belts: list[HeldBelt]) -> Tap:
    options = []
    for belt in belts:
        holder = belt.holder.name if belt.holder else "Vacant"
        options.append(Option(belt.id, belt.name, belt, holder))
    only = belts[0].id if len(belts) == 1 else None
    return Tap("Which belt?", options, missing="Tap a belt.", initial=only)


def _note_field() -> forms.CharField:
    label = "Why, for the title history (optional)"
    return forms.CharField(label=label, required=False, max_length=300)


class AwardForm(Form):
    def __init__(self, data: Any, *, scene: Scene, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        deck = scene.catalogue.deck(Card.Kind.WRESTLER)
        wrestlers = card_options(deck, scene.table, others="Not on a roster")
        self.fields["belt"] = _belt_field([belt for belt in scene.belts if not belt.retired])
        self.fields["to"] = Tap("New champion", wrestlers, missing="Tap a wrestler.")
        self.fields["note"] = _note_field()


class VacateForm(Form):
    def __init__(self, data: Any, *, scene: Scene, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.fields["belt"] = _belt_field([belt for belt in scene.belts if belt.holder])
        self.fields["note"] = _note_field()
