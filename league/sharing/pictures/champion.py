"""A champion's picture: the portrait, the belt and the reign, in the shape of a phone's feed."""

import datetime
import io
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageOps
from resvg_py import svg_to_bytes

from league.cards.masks import mask_seed, mask_svg
from league.cards.queries.catalogue import CardFace
from league.cards.queries.pictures import load_album, load_jpeg
from league.models import Belt, Campaign, Session
from league.phrases import counted, counted_at_least, full_date, ordinal, sentence, the_belt
from league.record_book.queries.book import Book
from league.sharing.pictures.lettering import Lettering, fits, fitted, wrapped
from league.titles.queries.lineage import Lineage, Reign

WIDTH, HEIGHT = 1080, 1350
_MIDDLE, _ROOM = WIDTH // 2, WIDTH - 120
_PAPER, _INK, _RED, _DARK_RED, _GOLD = "#f6efe0", "#1b1714", "#b8231b", "#9c1c16", "#e5b233"
_BELT = Path(__file__).resolve().parents[2] / "static" / "belt.svg"
_PORTRAIT_SIDE, _PORTRAIT_TOP = 540, 170
_BELT_MIDDLE = 735
# Where each band of words begins.
_NAME_TOP, _TITLE_TOP, _REIGN_TOP, _FOOT_TOP = 860, 1050, 1140, 1290


@dataclass(frozen=True)
class ChampionBill:
    belt: Belt
    wrestler: CardFace
    name: str
    # Such as `And new champion`.
    announcement: str
    figures: list[str]
    how_won: str
    dated: str


def champion_today(book: Book, lineage: Lineage, today: datetime.date) -> ChampionBill | None:
    reign = lineage.current
    if reign is None or reign.wrestler is None:
        return None
    return ChampionBill(
        belt=lineage.belt,
        wrestler=reign.wrestler,
        name=reign.wrestler.name,
        announcement="Reigning champion" if reign.current else "Last champion",
        figures=_figures(book, reign, days=reign.days, defences=reign.defences),
        how_won=_how_won(reign),
        dated=full_date(today),
    )


def champion_after(book: Book, lineage: Lineage, session: Session) -> ChampionBill | None:
    """With the reign as it stood that night, however long it went on."""
    reign = lineage.at_end_of(session)
    if reign is None or reign.wrestler is None:
        return None
    later = sum(defence[:2] > (session.date, session.number) for defence in reign.defended_at)
    days = (session.date - reign.date).days if reign.date and reign.days is not None else None
    is_new = reign.session_number == session.number
    return ChampionBill(
        belt=lineage.belt,
        wrestler=reign.wrestler,
        name=reign.ring_name,
        announcement="And new champion" if is_new else "And still champion",
        figures=_figures(book, reign, days=days, defences=reign.defences and reign.defences - later),
        how_won=_how_won(reign),
        dated=f"Session {session.number} · {full_date(session.date)}",
    )


def _figures(book: Book, reign: Reign, *, days: int | None, defences: int | None) -> list[str]:
    figures = []
    if reign.own_number:
        figures.append(sentence(ordinal(reign.own_number)) + " reign" + " on record" * book.caught_up)
    if days and days > 0:
        figures.append(counted(days, "day"))
    if defences:
        figures.append(counted_at_least(defences, "defence", more=reign.more_defences))
    return figures


def _how_won(reign: Reign) -> str:
    date = reign.date_text or (full_date(reign.date) if reign.date else "")
    if not reign.beat:
        return f"Champion since {date}" if date else ""
    venue = f" at {reign.event_name}" if reign.event_name else ""
    return f"Beat {reign.beat_name}{venue}" + (f", {date}" if date else "")


def champion_png(campaign: Campaign, bill: ChampionBill) -> bytes:
    album = load_album(campaign.pk)
    picture = _sunburst()
    _portrait(picture, bill, load_jpeg(campaign.pk, album.wrestlers.get(bill.wrestler.id)))
    _words(ImageDraw.Draw(picture), campaign, bill)
    _belt(picture, load_jpeg(campaign.pk, album.belts.get(bill.belt.pk)))
    out = io.BytesIO()
    picture.save(out, "PNG", compress_level=3)
    return out.getvalue()


def _drawn(svg: str, width: int, *, style: str | None = None) -> Image.Image:
    png = svg_to_bytes(svg, width=width, style_sheet=style, skip_system_fonts=True)
    return Image.open(io.BytesIO(png)).convert("RGBA")


def _sunburst() -> Image.Image:
    picture = Image.new("RGB", (WIDTH, HEIGHT), _RED)
    centre = _PORTRAIT_TOP + _PORTRAIT_SIDE // 2
    circle = (_MIDDLE - HEIGHT, centre - HEIGHT, _MIDDLE + HEIGHT, centre + HEIGHT)
    for turn in range(5, 360, 20):
        ImageDraw.Draw(picture).pieslice(circle, turn, turn + 10, fill=_DARK_RED)
    return picture


def _portrait(picture: Image.Image, bill: ChampionBill, jpeg: bytes | None) -> None:
    if jpeg:
        face = ImageOps.fit(Image.open(io.BytesIO(jpeg)), (_PORTRAIT_SIDE, _PORTRAIT_SIDE))
    else:
        face = _drawn(mask_svg(mask_seed(bill.wrestler.name)), _PORTRAIT_SIDE)
    framed = ImageOps.expand(ImageOps.expand(face.convert("RGB"), 12, _PAPER), 6, _INK)
    picture.paste(framed, (_MIDDLE - framed.width // 2, _PORTRAIT_TOP - 18))


@cache
def _plain_belt() -> Image.Image:
    return _drawn(_BELT.read_text(encoding="utf-8"), 680, style="rect { display: none }")


def _belt(picture: Image.Image, jpeg: bytes | None) -> None:
    if jpeg:
        photo = ImageOps.fit(Image.open(io.BytesIO(jpeg)), (400, 200))
        belt = ImageOps.expand(ImageOps.expand(photo, 8, _GOLD), 6, _INK).convert("RGBA")
    else:
        belt = _plain_belt()
    picture.paste(belt, (_MIDDLE - belt.width // 2, _BELT_MIDDLE - belt.height // 2), belt)


def _words(pen: ImageDraw.ImageDraw, campaign: Campaign, bill: ChampionBill) -> None:
    _band(pen, 0, 116, _INK, _PAPER, [(fitted(bill.announcement.upper(), 64, _ROOM), 64)])
    _band(pen, _NAME_TOP, _TITLE_TOP, _INK, _PAPER, _large(bill.name.upper(), 132, 66))
    _band(pen, _TITLE_TOP, _REIGN_TOP, _GOLD, _INK, _large(the_belt(bill.belt.name).upper(), 60, 34))
    figures = [(fitted(" · ".join(bill.figures).upper(), 46, _ROOM), 46)] if bill.figures else []
    how = [(line, 30) for line in wrapped(bill.how_won, 30, _ROOM, most=2)] if bill.how_won else []
    _band(pen, _REIGN_TOP, _FOOT_TOP, _PAPER, _INK, [*figures, *how])
    date = fitted(bill.dated.upper(), 26, _ROOM)
    name = fitted(campaign.name.upper(), 26, _ROOM - date.width - 40)
    pen.rectangle((0, _FOOT_TOP, WIDTH, HEIGHT), fill=_INK)
    name.draw(pen, _MIDDLE - _ROOM / 2, HEIGHT - 20, _PAPER)
    date.draw(pen, _MIDDLE + _ROOM / 2 - date.width, HEIGHT - 20, _PAPER)


def _large(words: str, largest: int, two_lines: int) -> list[tuple[Lettering, int]]:
    """One line if that lets it be larger than two would."""
    if fits(words, two_lines, _ROOM):
        size = next((size for size in range(largest, two_lines, -6) if fits(words, size, _ROOM)), two_lines)
        return [(fitted(words, size, _ROOM), size)]
    return [(line, two_lines) for line in wrapped(words, two_lines, _ROOM, most=2)]


def _band(
    pen: ImageDraw.ImageDraw, top: int, bottom: int, ground: str, ink: str, lines: list[tuple[Lettering, int]]
) -> None:
    """Lines, each with its size, centred in a strip right across the picture."""
    pen.rectangle((0, top, WIDTH, bottom), fill=ground)
    steps = [size * 1.2 for _, size in lines]
    y = (top + bottom - sum(steps)) / 2
    for (line, _), step in zip(lines, steps, strict=True):
        y += step
        line.draw(pen, _MIDDLE - line.width / 2, y - step * 0.16, ink)
