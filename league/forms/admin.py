"""The sticker admin's forms. Each asks for a reason."""

from typing import Any

from league.forms.cards import CardForm
from league.forms.corrections import Pick, Reason
from league.forms.fields import Form, Option
from league.models import Placement, Sticker
from league.records.cards.decks import CARD_DECKS, STICKERS
from league.records.order import NameOrder


class StickerForm(CardForm):
    def __init__(self, data: Any, *, sticker: Sticker) -> None:
        super().__init__(data, campaign=sticker.campaign, deck=STICKERS, row=sticker)
        self.fields["reason"] = Reason("Like “misread the sticker”")


class PlacementForm(Form):
    def __init__(self, data: Any, *, placement: Placement) -> None:
        super().__init__(data, initial={"sticker": placement.sticker_id, "card": placement.card_id})
        stickers = [
            Option(sticker.pk, sticker.name, sticker, group=sticker.kind.title() or "Any kind")
            for sticker in STICKERS.rows(placement.campaign).order_by("kind", NameOrder())
        ]
        cards = [
            Option(card.pk, card.name, card, group=deck.label)
            for deck in CARD_DECKS.values()
            for card in deck.rows(placement.campaign)
            if card.merged_into_id is None or card.pk == placement.card_id
        ]
        self.fields["sticker"] = Pick("Sticker", stickers, blank="Choose", missing="Choose a sticker.")
        self.fields["card"] = Pick("On which card?", cards, blank="Choose", missing="Choose a card.")
        self.fields["reason"] = Reason("Like “tapped the wrong card”")


class RemovalForm(Form):
    reason = Reason("Like “never earned”")
