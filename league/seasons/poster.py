"""A season's standings, awards and champions as one picture."""

from league.drawing.canvas import INK, MOST_BELTS, ROOM, SOFT, BandLine, Canvas
from league.drawing.lettering import Lettering, fits, fitted, wrapped
from league.phrases import counted, known_dollars
from league.record_book.queries.players import campaign_standings
from league.seasons.queries.awards import Award, champions, season_awards
from league.seasons.queries.book import SeasonBook, belt_years

_MOST_PLAYERS = 8


def season_poster_png(book: SeasonBook) -> bytes:
    """Draws the season's poster."""
    sheet = Canvas()
    awards = season_awards(book)
    _masthead(sheet, book)
    for award in awards:
        if award.headline:
            _champion(sheet, book, award)
    _standings(sheet, book)
    for award in awards:
        if not award.headline:
            _award(sheet, award)
    _belts(sheet, book)
    nights = counted(len(book.nights), "night")
    matches = counted(len(book.results), "match", "matches")
    sheet.footer(f"{nights} · {matches}")
    return sheet.png()


def _masthead(sheet: Canvas, book: SeasonBook) -> None:
    lines: list[BandLine] = [(fitted(book.campaign.name.upper(), 36, ROOM), 44)]
    lines += [(line, 104) for line in wrapped(book.season.name.upper(), 92, ROOM, most=3)]
    sheet.masthead(lines, book.season.dates)


def _champion(sheet: Canvas, book: SeasonBook, award: Award) -> None:
    above = award.title if book.season.finished else "Leading so far"
    reason = [(line, 44) for line in _reason(award, 32)]
    sheet.winners(above, str(award.goes_to), *reason)


def _standings(sheet: Canvas, book: SeasonBook) -> None:
    everyone = campaign_standings(book)
    if not everyone:
        return
    is_whole = len(everyone) <= _MOST_PLAYERS
    sheet.heading("Standings" if is_whole else f"The top {_MOST_PLAYERS}")
    most = max(everyone[0].nights_won, 1)
    for total in everyone[:_MOST_PLAYERS]:
        sheet.standing(
            rank=str(total.rank),
            name=total.player.name,
            record=f"won {total.nights_won} of {len(total.nights)}",
            cash=known_dollars(total.known_earnings),
            share=total.nights_won / most,
            is_winner=total in champions(book),
        )


def _award(sheet: Canvas, award: Award) -> None:
    sheet.y += 8
    sheet.heading(award.name)
    sheet.paragraph(wrapped(str(award.goes_to).upper(), 54, ROOM, most=3), 62, INK)
    sheet.paragraph(_reason(award, 34), 46, SOFT)


def _reason(award: Award, size: int) -> list[Lettering]:
    """Narrower once it needs a second line, so that no word is left there alone."""
    words = str(award.reason)
    room = ROOM if fits(words, size, ROOM) else ROOM * 0.8
    return wrapped(words, size, room, most=4, even=True)


def _belts(sheet: Canvas, book: SeasonBook) -> None:
    held = [year for year in belt_years(book) if year.last.wrestler]
    if held:
        sheet.y += 8
        sheet.heading("Champions at the end" if book.season.finished else "Champions")
    for year in held[:MOST_BELTS]:
        sheet.belt(year.belt.name, year.last.ring_name, year.story)
