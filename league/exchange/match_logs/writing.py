"""A campaign's matches as a log."""

from collections import Counter

from league.exchange.csv_text import csv_text
from league.exchange.match_logs.logged import LOG_COLUMNS, LoggedMatch, LoggedNight
from league.exchange.match_logs.reading import players_of
from league.models import Campaign, Payment, Session
from league.names import split_list
from league.records.history.book import Book


def log_text(campaign: Campaign) -> str:
    """CSV. The columns `night` and `no_contest` are there only where some row needs them."""
    nights = list(recorded_nights(Book(campaign)).values())
    on_date, so_far = Counter(night.date for night in nights), Counter[object]()
    rows = []
    for night in nights:
        so_far[night.date] += 1
        plain = on_date[night.date] == 1 and len(players_of(night)) <= Session.MOST_PLAYERS
        for match in night.matches:
            cells = {"date": night.date.isoformat(), "title": _title_cell(match.titles or ())}
            more = {"night": None if plain else so_far[night.date], "no_contest": "yes" * match.no_contest}
            rows.append(vars(match) | cells | more)
    columns = [*LOG_COLUMNS, *(name for name in ("night", "no_contest") if any(row[name] for row in rows))]
    return csv_text([columns, *([row[name] for name in columns] for row in rows)])


def _title_cell(titles: tuple[str, ...]) -> str:
    text = "; ".join(titles)
    # A lone `Tag/Trios` would be read back as two belts.
    return f"{text};" if len(titles) == 1 and split_list(text) != [text] else text


def recorded_nights(book: Book) -> dict[int, LoggedNight]:
    """Those with matches, in order, by session id. Everything goes by its present name."""
    cards, players = book.box.cards, book.box.players
    purses: Counter[tuple[int, int]] = Counter()
    paid = book.facts(Payment).filter(kind=Payment.Kind.PURSE, match__isnull=False, card__isnull=False)
    for match_id, card_id, amount in paid.values_list("match_id", "card_id", "amount"):
        purses[match_id, cards[card_id].id] += amount
    nights: dict[int, LoggedNight] = {}
    for result in book.results:
        has_purses = not book.night_by_id[result.session_id].results_only
        belts = [*book.belts_won.get(result.id, ()), *book.belts_defended.get(result.place, ())]
        match = LoggedMatch(
            winner=cards[result.winner_id].name,
            loser=cards[result.loser_id].name,
            winner_player=players[result.winner_player_id].name,
            loser_player=players[result.loser_player_id].name,
            round=result.round_number,
            event=cards[result.event_id].name if result.event_id else "",
            winner_purse=purses[result.id, result.winner_id] if has_purses else None,
            loser_purse=purses[result.id, result.loser_id] if has_purses else None,
            dice=result.dice,
            titles=tuple(belt.name for belt in sorted(belts, key=lambda belt: belt.pk)),
            notes=result.note,
            no_contest=not result.winner,
        )
        nights.setdefault(result.session_id, LoggedNight(result.date)).matches.append(match)
    return nights
