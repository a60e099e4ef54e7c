"""Cards' photos, and what goes on the printed cards and stickers."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from league.cards.queries.catalogue import CardFace, PlacedSticker
from league.models import Belt, Card, Photo, Sticker
from league.phrases import dice_count, signed_dollars
from league.prepared import Blank, Prepared
from league.spaces import USUAL_SPACE, WRESTLER_SPACES

# A card has room for this many stickers on its face.
_FACE_SPACES = 3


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
    """Where a card or a belt has several photos, the newest counts."""
    rows = _PHOTOS.rows(campaign=campaign_id)
    return Album(
        wrestlers={card: digest for card, _, digest in rows if card},
        belts={belt: digest for _, belt, digest in rows if belt},
    )


def load_jpeg(campaign_id: int, digest: str | None) -> bytes | None:
    """The photo with that digest, if the campaign has it."""
    photos = Photo.live.filter(campaign_id=campaign_id, digest=digest)
    jpeg = photos.values_list("jpeg", flat=True).first() if digest else None
    return bytes(jpeg) if jpeg else None


def photos_of(row: Card | Belt) -> QuerySet[Photo]:
    """Oldest first."""
    photos = Photo.live.filter(card=row) if isinstance(row, Card) else Photo.live.filter(belt=row)
    return photos.order_by("id")


@dataclass(frozen=True)
class Label:
    """A sticker, or a space on a card: empty, with printed text, or under a sticker."""

    kind: str
    text: str = ""
    sticker: str = ""
    effects: str = ""
    # The stored effects, which are printed where there is no text.
    sentences: Sequence[str] = ()
    skill: str = ""


@dataclass(frozen=True)
class PrintedCard:
    face: CardFace
    spaces: list[Label]
    # The spaces that the face has no room for.
    spare: int = 0
    more_stickers: tuple[Label, ...] = ()


def sticker_label(sticker: Sticker | PlacedSticker) -> Label:
    """What is printed on it, with its figures on one line."""
    figures = [sticker.skill, sticker.city]
    if sticker.dice:
        sign = "+" if sticker.dice > 0 else "−"
        figures.append(sign + dice_count(abs(sticker.dice)))
    if sticker.cash:
        figures.append(signed_dollars(sticker.cash))
    gives = " · ".join(filter(None, figures))
    return Label(sticker.kind, sticker.text, sticker.name, gives, sticker.effects, sticker.skill)


def printed_card(card: CardFace) -> PrintedCard:
    """The card with a label in each of its spaces."""
    stuck = [sticker_label(sticker) for sticker in card.stickers]
    if card.kind == Card.Kind.WRESTLER:
        by_space = {}
        for space in WRESTLER_SPACES:
            text, sentences = card.printed_in(space)
            by_space[space] = Label(space, text, sentences=sentences)
        by_space |= {label.kind: label for label in stuck}
        return PrintedCard(card, [by_space[space] for space in WRESTLER_SPACES])
    empty = Label(USUAL_SPACE[card.kind])
    spaces = stuck + [empty] * (card.spaces - len(stuck))
    return PrintedCard(
        card,
        spaces[:_FACE_SPACES],
        spare=spaces[_FACE_SPACES:].count(empty),
        more_stickers=tuple(stuck[_FACE_SPACES:]),
    )
