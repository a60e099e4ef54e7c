"""Awarding and vacating a belt."""

from typing import Any

from django import forms

from league.models import Card
from league.table.queries.table import Scene
from league.titles.queries.champions import HeldBelt
from league.web.fields import Form, Option, Tap, card_options


def _belt_field(belts: list[HeldBelt]) -> Tap:
    options = [Option(b.id, b.name, b, b.holder.name if b.holder else "Vacant") for b in belts]
    return Tap(
        "Which belt?", options, missing="Tap a belt.", initial=belts[0].id if len(belts) == 1 else None
    )


def _note_field() -> forms.CharField:
    return forms.CharField(label="Why, for the title history (optional)", required=False, max_length=300)


class AwardForm(Form):
    def __init__(self, data: Any, *, scene: Scene, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        wrestlers = card_options(
            scene.catalogue.deck(Card.Kind.WRESTLER), scene.table, others="Not on a roster"
        )
        self.fields["belt"] = _belt_field([belt for belt in scene.belts if not belt.retired])
        self.fields["to"] = Tap("New champion", wrestlers, missing="Tap a wrestler.")
        self.fields["note"] = _note_field()


class VacateForm(Form):
    def __init__(self, data: Any, *, scene: Scene, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.fields["belt"] = _belt_field([belt for belt in scene.belts if belt.holder])
        self.fields["note"] = _note_field()
