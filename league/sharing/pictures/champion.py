"""A champion's picture: the portrait, the belt and the reign."""

import io
from functools import cache
from pathlib import Path

from PIL import Image, ImageOps

from league.cards.queries.pictures import load_jpeg
from league.drawing.canvas import GOLD, MIDDLE
from league.models import Campaign
from league.phrases import the_belt
from league.sharing.pictures.feed_card import FeedCard, framed, from_svg
from league.titles.queries.billing import ChampionBill

_BELT = Path(__file__).resolve().parents[2] / "static" / "belt.svg"
_BELT_MIDDLE = 735


def champion_png(campaign: Campaign, bill: ChampionBill) -> bytes:
    """Draws the picture, with the group's own photos where it has them."""
    card = FeedCard(campaign, bill.announcement)
    card.portrait(bill.wrestler, top=152)
    card.caption(bill.name, the_belt(bill.belt.name), bill.figures, bill.how_won, ground=GOLD)
    _belt(card.picture, load_jpeg(campaign.pk, card.album.belts.get(bill.belt.pk)))
    return card.png(bill.dated)


def _belt(picture: Image.Image, jpeg: bytes | None) -> None:
    if jpeg:
        photo = ImageOps.fit(Image.open(io.BytesIO(jpeg)), (400, 200))
        belt = framed(photo, 8, GOLD).convert("RGBA")
    else:
        belt = _plain_belt()
    corner = (MIDDLE - belt.width // 2, _BELT_MIDDLE - belt.height // 2)
    picture.paste(belt, corner, belt)


@cache
def _plain_belt() -> Image.Image:
    return from_svg(_BELT.read_text(encoding="utf-8"), 680, style="rect { display: none }")
