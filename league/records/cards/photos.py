from dataclasses import dataclass

from league.models import Photo
from league.records.prepared import Blank, Prepared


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
