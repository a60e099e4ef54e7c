"""A season's awards and standings as one picture, in the style of a night's poster."""

from league.exchange.pictures.canvas import INK, MARGIN, RED, RIGHT, ROOM, SOFT, Canvas
from league.exchange.pictures.lettering import Lettering, fits, fitted, wrapped
from league.phrases import counted, known_dollars
from league.records.history.players import campaign_standings
from league.records.seasons.awards import Award, champions, season_awards
from league.records.seasons.book import SeasonBook
from league.records.seasons.review import belt_years

_MOST_PLAYERS = 8
_MOST_BELTS = 6


def season_poster_png(book: SeasonBook, *, few_colours: bool = False) -> bytes:
    sheet, awards = Canvas(), season_awards(book)
    _masthead(sheet, book, next((award for award in awards if award.headline), None))
    _standings(sheet, book)
    for award in awards:
        if not award.headline:
            _award(sheet, award)
    _belts(sheet, book)
    sheet.footer(f"{counted(len(book.nights), 'night')} · {counted(len(book.results), 'match', 'matches')}")
    return sheet.png(few_colours=few_colours)


def _masthead(sheet: Canvas, book: SeasonBook, champion: Award | None) -> None:
    season = book.season
    name = [(line, 104) for line in wrapped(season.name.upper(), 92, ROOM, most=3)]
    dates = [(fitted(season.dates.upper(), 36, ROOM), 56)] if season.nights else []
    sheet.band(INK, [(fitted(book.campaign.name.upper(), 36, ROOM), 44), *name, *dates], 34)
    if champion is None:
        return
    above = f"{champion.name}{'s' * (len(champion.winners) > 1)}" if season.finished else "Leading so far"
    reason = _reason(champion, 32)
    sheet.winners(above, str(champion.goes_to), *((line, 44) for line in reason))


def _standings(sheet: Canvas, book: SeasonBook) -> None:
    everyone = campaign_standings(book)
    if not (rows := everyone[:_MOST_PLAYERS]):
        return
    sheet.heading("Standings" if len(rows) == len(everyone) else f"The top {len(rows)}")
    for total in rows:
        sheet.y += 62
        colour = RED if total in champions(book) else INK
        sheet.write(fitted(str(total.rank), 44, 50), MARGIN, sheet.y, SOFT)
        sheet.write(fitted(total.player.name.upper(), 50, 440), MARGIN + 50, sheet.y, colour)
        won = f"won {total.nights_won} of {len(total.nights)}"
        sheet.write(fitted(won, 40, 240), RIGHT - 200, sheet.y, SOFT, "right")
        sheet.write(fitted(known_dollars(total.known_earnings), 50, 180), RIGHT, sheet.y, colour, "right")
        sheet.bar(total.nights_won / max(rows[0].nights_won, 1), colour)


def _award(sheet: Canvas, award: Award) -> None:
    sheet.y += 8
    sheet.heading(award.name)
    for line in wrapped(str(award.goes_to).upper(), 54, ROOM, most=3):
        sheet.y += 62
        sheet.write(line, MARGIN, sheet.y, INK)
    for line in _reason(award, 34):
        sheet.y += 46
        sheet.write(line, MARGIN, sheet.y, SOFT)


def _reason(award: Award, size: int) -> list[Lettering]:
    """Narrower once it needs a second line, so that no word is left there alone."""
    words = str(award.reason)
    return wrapped(words, size, ROOM if fits(words, size, ROOM) else ROOM * 0.8, most=4, even=True)


def _belts(sheet: Canvas, book: SeasonBook) -> None:
    held = [year for year in belt_years(book) if year.last.wrestler][:_MOST_BELTS]
    if held:
        sheet.y += 8
        sheet.heading("Champions at the end" if book.season.finished else "Champions")
    for year in held:
        sheet.belt(year.belt.name, year.last.ring_name, year.story)
