"""Placing stickers, and putting a placement right."""

from league.actions import subjects
from league.actions.cards import write_changes
from league.actions.deeds import Deed, Moment, Stamp, deed, play
from league.models import Card, Entry, Placement, Sticker
from league.records.cards.box import CardFace
from league.records.play.table import Table
from league.refusal import Refusal

_USUAL_KIND = {"wrestler": "ability", "event": "venue", "territory": "business"}


def place_sticker(stamp: Stamp, *, table: Table | None, sticker: Sticker, card: CardFace) -> Entry:
    """With no table, it happens between sessions."""
    with play(stamp, "sticker", table.moment if table else Moment.now(stamp.campaign)) as doing:
        doing.says(f"Stuck {write_placement(doing, sticker, card)}")
    return doing.entry


def write_placement(doing: Deed, sticker: Sticker, card: CardFace, *, earned_by: int | None = None) -> str:
    """Returns what went where, in words."""
    _fit(doing, sticker, card)
    # Two phones would both try to log the same sticker going on the same card.
    doing.claims(f"{subjects.row(Sticker, sticker.pk)}/{subjects.row(Card, card.id)}")
    doing.add(Placement(sticker=sticker, card_id=card.id, earned_by_id=earned_by))
    covers = card.would_cover(sticker.kind)
    return f"{sticker.name} on {card.name}" + (f", covering {covers}" if covers else "")


def correct_placement(stamp: Stamp, *, placement: Placement, sticker: Sticker, card: Card) -> Entry:
    """Moves it to another card, replaces its sticker, or both. It keeps its place in the order of play."""
    with deed(stamp, "correction", Moment.now(stamp.campaign)) as doing:
        placement = _standing(placement)
        was = str(placement)
        if {sticker.campaign_id, card.campaign_id} != {placement.campaign_id}:
            raise Refusal("The sticker and the card must belong to this placement's campaign.")
        _fit(doing, sticker, card)
        if sticker.pk != placement.sticker_id:
            _free_kind(doing, placement)
        if not doing.edit(placement, sticker_id=sticker.pk, card_id=card.pk):
            raise Refusal("Nothing was changed.")
        doing.says(f"Corrected {was} to {sticker} on {card}")
    return doing.entry


def remove_placement(stamp: Stamp, *, placement: Placement) -> Entry:
    with deed(stamp, "correction", Moment.now(stamp.campaign)) as doing:
        placement = _standing(placement)
        _free_kind(doing, placement)
        doing.edit(placement, voided=True)
        doing.says(f"Took {placement.sticker} off {placement.card}")
    return doing.entry


def check_fit(sticker: Sticker, card: Card | CardFace) -> None:
    if sticker.kind and Sticker.GOES_ON[sticker.kind] != card.kind:
        goes_on = Sticker.GOES_ON[sticker.kind]
        raise Refusal(
            f"{card.name} has no {sticker.kind} space: {sticker.name} goes on {goes_on} cards.", field="card"
        )


def kind_on(card: Card | CardFace, sticker: Sticker) -> str:
    return sticker.kind or _USUAL_KIND[card.kind]


def settle_kind(doing: Deed, sticker: Sticker, card: Card | CardFace) -> None:
    """A sticker with no kind takes the card's usual one."""
    if not sticker.kind:
        write_changes(doing, sticker, {"kind": kind_on(card, sticker)})
    check_fit(sticker, card)


def _fit(doing: Deed, sticker: Sticker, card: Card | CardFace) -> None:
    settle_kind(doing, sticker, card)
    doing.reads(subjects.field(Sticker, sticker.pk, "kind"))


def _free_kind(doing: Deed, placement: Placement) -> None:
    """Once off this card the sticker may be given another kind, and then it cannot be put back by an undo."""
    doing.writes(subjects.field(Sticker, placement.sticker_id, "kind"))


def _standing(placement: Placement) -> Placement:
    if current := Placement.live.filter(pk=placement.pk).first():
        return current
    raise Refusal("That placement has been removed or undone.")
