"""Placing stickers, and putting a placement right."""

from league.cards.actions.cards import write_changes
from league.cards.queries.catalogue import CardFace
from league.journal import dependencies
from league.journal.actions.entries import EntryWriter, Stamp, journal_entry
from league.journal.queries.order import Moment
from league.models import Card, Entry, Placement, Sticker
from league.refusal import Refusal
from league.spaces import USUAL_SPACE


def write_placement(
    writer: EntryWriter, sticker: Sticker, card: CardFace, *, earned_by: int | None = None
) -> str:
    """Returns what went where, in words."""
    _fit(writer, sticker, card)
    # Two phones would both try to log the same sticker going on the same card.
    writer.claims(f"{dependencies.row(Sticker, sticker.pk)}/{dependencies.row(Card, card.id)}")
    writer.add(Placement(sticker=sticker, card_id=card.id, earned_by_id=earned_by))
    covers = card.would_cover(sticker.kind)
    return f"{sticker.name} on {card.name}" + (f", covering {covers}" if covers else "")


def correct_placement(stamp: Stamp, *, placement: Placement, sticker: Sticker, card: Card) -> Entry:
    """Moves it to another card, replaces its sticker, or both. It keeps its place in the order of play."""
    with journal_entry(stamp, "correction", Moment.now(stamp.campaign)) as writer:
        placement = _standing(placement)
        was = str(placement)
        if {sticker.campaign_id, card.campaign_id} != {placement.campaign_id}:
            raise Refusal("The sticker and the card must belong to this placement's campaign.")
        _fit(writer, sticker, card)
        if sticker.pk != placement.sticker_id:
            _free_kind(writer, placement)
        if not writer.edit(placement, sticker_id=sticker.pk, card_id=card.pk):
            raise Refusal("Nothing was changed.")
        writer.says(f"Corrected {was} to {sticker} on {card}")
    return writer.entry


def remove_placement(stamp: Stamp, *, placement: Placement) -> Entry:
    """Takes the sticker off its card, as if it had never been placed."""
    with journal_entry(stamp, "correction", Moment.now(stamp.campaign)) as writer:
        placement = _standing(placement)
        _free_kind(writer, placement)
        writer.edit(placement, voided=True)
        writer.says(f"Took {placement.sticker} off {placement.card}")
    return writer.entry


def check_fit(sticker: Sticker, card: Card | CardFace) -> None:
    """Refuses a sticker whose kind goes on another kind of card."""
    if sticker.kind and Sticker.GOES_ON[sticker.kind] != card.kind:
        goes_on = Sticker.GOES_ON[sticker.kind]
        raise Refusal(
            f"{card.name} has no {sticker.kind} space: {sticker.name} goes on {goes_on} cards.", field="card"
        )


def kind_on(card: Card | CardFace, sticker: Sticker) -> str:
    """The kind of space that the sticker would fill on this card."""
    return sticker.kind or USUAL_SPACE[card.kind]


def settle_kind(writer: EntryWriter, sticker: Sticker, card: Card | CardFace) -> None:
    """A sticker with no kind takes the card's usual one."""
    if not sticker.kind:
        write_changes(writer, sticker, {"kind": kind_on(card, sticker)})
    check_fit(sticker, card)


def _fit(writer: EntryWriter, sticker: Sticker, card: Card | CardFace) -> None:
    settle_kind(writer, sticker, card)
    writer.reads(dependencies.field(Sticker, sticker.pk, "kind"))


def _free_kind(writer: EntryWriter, placement: Placement) -> None:
    """Once off this card the sticker may be given another kind, and then it cannot be put back by an undo."""
    writer.writes(dependencies.field(Sticker, placement.sticker_id, "kind"))


def _standing(placement: Placement) -> Placement:
    if current := Placement.live.filter(pk=placement.pk).first():
        return current
    raise Refusal("That placement has been removed or undone.")
