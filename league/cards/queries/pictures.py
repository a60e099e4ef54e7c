"""Cards' photos, and what goes on the printed cards and stickers."""

from dataclasses import dataclass

from league.cards.queries.catalogue import WRESTLER_SPACES, CardFace, PlacedSticker
from league.models import Card, Photo, Sticker
from league.phrases import dice_count, signed_dollars
from league.prepared import Blank, Prepared

# A card has room for this many stickers on its face.
FACE_SPACES = 3


@dataclass(frozen=True)
class Album:
    """The digest of each photo, by the id of what it shows."""

    wrestlers: dict[int, str]
    belts: dict[int, str]


_PHOTOS = Prepared(
    lambda: (
        Photo.live.filter(campaign=Blank("campaign"))
        .order_by("id")
        .values_list("card_id", "belt_id", "digest")
    )
)


def load_album(campaign_id: int) -> Album:
    rows = _PHOTOS.rows(campaign=campaign_id)
    return Album(
        wrestlers={card: digest for card, _, digest in rows if card},
        belts={belt: digest for _, belt, digest in rows if belt},
    )


def load_jpeg(campaign_id: int, digest: str | None) -> bytes | None:
    photos = Photo.live.filter(campaign_id=campaign_id, digest=digest)
    jpeg = photos.values_list("jpeg", flat=True).first() if digest else None
    return bytes(jpeg) if jpeg else None


@dataclass(frozen=True)
class Label:
    """A sticker, or a space on a card: empty, with printed text, or under a sticker."""

    kind: str
    text: str = ""
    sticker: str = ""
    effects: str = ""


@dataclass(frozen=True)
class PrintedCard:
    face: CardFace
    spaces: list[Label]
    # The spaces that the face has no room for.
    spare: int = 0
    more_stickers: tuple[Label, ...] = ()


def sticker_label(sticker: Sticker | PlacedSticker) -> Label:
    dice = f"{'+' if sticker.dice > 0 else '−'}{dice_count(abs(sticker.dice))}" if sticker.dice else ""
    effects = (sticker.skill, sticker.city, dice, signed_dollars(sticker.cash) if sticker.cash else "")
    return Label(sticker.kind, sticker.text, sticker.name, " · ".join(filter(None, effects)))


def printed_card(card: CardFace) -> PrintedCard:
    stuck = [sticker_label(sticker) for sticker in card.stickers]
    if card.kind == Card.Kind.WRESTLER:
        by_kind = {label.kind: label for label in stuck}
        return PrintedCard(
            card, [by_kind.get(kind, Label(kind, getattr(card, kind))) for kind in WRESTLER_SPACES]
        )
    empty = Label("venue" if card.kind == Card.Kind.EVENT else "business")
    spaces = stuck + [empty] * (card.spaces - len(stuck))
    return PrintedCard(
        card, spaces[:FACE_SPACES], spaces[FACE_SPACES:].count(empty), tuple(stuck[FACE_SPACES:])
    )
