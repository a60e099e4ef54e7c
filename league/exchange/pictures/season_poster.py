"""A season's awards and standings as one picture, in the style of a night's poster."""

from league.exchange.pictures.lettering import fits, fitted, wrapped
from league.exchange.pictures.poster import (
    _GOLD,
    _INK,
    _LINE,
    _MARGIN,
    _RED,
    _RIGHT,
    _ROOM,
    _SOFT,
    WIDTH,
    _Sheet,
)
from league.phrases import counted, known_dollars
from league.records.history.players import campaign_standings
from league.records.seasons.awards import Award, champions, season_awards
from league.records.seasons.book import SeasonBook
from league.records.seasons.review import belt_years

_MOST_PLAYERS = 8
_MOST_BELTS = 6


def season_poster_png(book: SeasonBook) -> bytes:
    sheet, awards = _Sheet(), season_awards(book)
    _masthead(sheet, book, next((award for award in awards if award.headline), None))
    _standings(sheet, book)
    for award in awards:
        if not award.headline:
            _award(sheet, award)
    _belts(sheet, book)
    sheet.y += 44
    played = f"{counted(len(book.nights), 'night')} · {counted(len(book.results), 'match', 'matches')}"
    sheet.band(_INK, [(fitted(f"{played} · recorded with Ringside".upper(), 26, _ROOM), 32)], 20)
    return sheet.png()


def _masthead(sheet: _Sheet, book: SeasonBook, champion: Award | None) -> None:
    season = book.season
    name = [(line, 104) for line in wrapped(season.name.upper(), 92, _ROOM, most=2)]
    dates = [(fitted(season.dates.upper(), 36, _ROOM), 56)] if season.nights else []
    sheet.band(_INK, [(fitted(book.campaign.name.upper(), 36, _ROOM), 44), *name, *dates], 34)
    if champion is None:
        return
    above = f"{champion.name}{'s' * (len(champion.winners) > 1)}" if season.finished else "Leading so far"
    star = str(champion.goes_to).upper()
    if fits(star, 56, _ROOM):
        names = [(fitted(star, 140, _ROOM, smallest=52), 150)]
    else:
        names = [(line, 70) for line in wrapped(star, 56, _ROOM, most=3)]
    reason = [(line, 44) for line in wrapped(str(champion.reason), 29, _ROOM, most=3)]
    sheet.band(_RED, [(fitted(above.upper(), 36, _ROOM), 44), *names, *reason], 26)


def _standings(sheet: _Sheet, book: SeasonBook) -> None:
    everyone = campaign_standings(book)
    if not (rows := everyone[:_MOST_PLAYERS]):
        return
    sheet.heading("Standings" if len(rows) == len(everyone) else f"The top {len(rows)}")
    for total in rows:
        sheet.y += 62
        colour = _RED if total in champions(book) else _INK
        sheet.write(fitted(str(total.rank), 44, 50), _MARGIN, sheet.y, _SOFT)
        sheet.write(fitted(total.player.name.upper(), 50, 440), _MARGIN + 50, sheet.y, colour)
        won = f"won {total.nights_won} of {len(total.nights)}"
        sheet.write(fitted(won, 40, 240), _RIGHT - 200, sheet.y, _SOFT, "right")
        sheet.write(fitted(known_dollars(total.known_earnings), 50, 180), _RIGHT, sheet.y, colour, "right")
        sheet.y += 14
        for share, fill in ((1.0, _LINE), (total.nights_won / max(rows[0].nights_won, 1), colour)):
            if share > 0:
                sheet.pen.rectangle((_MARGIN, sheet.y, _MARGIN + _ROOM * share, sheet.y + 5), fill=fill)


def _award(sheet: _Sheet, award: Award) -> None:
    sheet.y += 8
    sheet.heading(award.name)
    for line in wrapped(str(award.goes_to).upper(), 54, _ROOM, most=2):
        sheet.y += 62
        sheet.write(line, _MARGIN, sheet.y, _INK)
    for line in wrapped(str(award.reason), 34, _ROOM, most=3):
        sheet.y += 46
        sheet.write(line, _MARGIN, sheet.y, _SOFT)


def _belts(sheet: _Sheet, book: SeasonBook) -> None:
    held = [year for year in belt_years(book) if year.last.wrestler][:_MOST_BELTS]
    if held:
        sheet.y += 8
        sheet.heading("Champions at the end" if book.season.finished else "Champions")
    for year in held:
        sheet.y += 12
        sheet.pen.rounded_rectangle((_MARGIN, sheet.y, _RIGHT, sheet.y + 152), 14, fill=_GOLD)
        rows = (
            (year.belt.name.upper(), 32, 44),
            (year.last.ring_name.upper(), 48, 98),
            (year.story, 28, 134),
        )
        for words, size, baseline in rows:
            sheet.write(fitted(words, size, _ROOM - 48), WIDTH / 2, sheet.y + baseline, _INK, "centre")
        sheet.y += 152
