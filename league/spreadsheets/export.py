"""Writing the spreadsheets that an import reads."""

from itertools import chain, count
from typing import Any

from league.cards.queries.catalogue import load_catalogue
from league.cards.queries.decks import BELTS, DECKS
from league.models import Belt, Campaign, PastReign
from league.names import split_list
from league.score_sheets.reading import find
from league.spreadsheets.columns import LOG_COLUMNS, check_kind
from league.spreadsheets.csv_text import csv_text
from league.titles.queries.past_reigns import load_past_reigns

_TITLE_COLUMNS = ("title", "champion", "date", "event", "location", "days", "defences", "notes")
_HEADERS = {"titles": list(_TITLE_COLUMNS), "matches": LOG_COLUMNS}

_EXAMPLE_MATCH = (
    *("2026-03-14", "Example Eddie", "Sample Sam", "Ana", "Bo", 1, "Example Brawl"),
    *(11, 3, 5, "Example Title", "Won with the last die."),
)
_EXAMPLES: dict[str, list[tuple[object, ...]]] = {
    "wrestlers": [
        (
            *("Example Eddie", "Memphis, TN", "6'2\"", "240 lb", "Power; Brawling"),
            *("Wins ties.", "", "", "you win ties", "", ""),
            "Trained in a barn, and still shuts every door behind him.",
        )
    ],
    "territories": [
        (
            "Example Circuit",
            "Memphis, TN; Tulsa",
            "Collect $1 more from a title match.",
            2,
            "you collect $1 if title match",
        )
    ],
    "events": [
        (
            "Example Brawl",
            "Memphis, TN",
            "Power; Speed",
            3,
            1,
            "Each may reroll a 1.",
            2,
            "may: you reroll a 1",
        )
    ],
    "stickers": [("Example Boots", "item", "Roll one more die, and win ties.", "", "", 1, 0, "you win ties")],
    "plots": [("Example Swerve", "Reroll one die.", 2, "you reroll one")],
    "titles": [
        ("Example Title", "Example Eddie", "March 2024", "", "Memphis, TN", "", 3, "The first champion."),
        ("Example Title", "Vacant", "2024-06-14", "", "", "", "", "Eddie left town."),
    ],
    "matches": [_EXAMPLE_MATCH],
}


def export_text(campaign: Campaign, kind: str, *, title: str | None = None) -> str:
    """CSV. For titles it is the history from before Ringside, of every belt or of the one named."""
    check_kind(kind)
    if kind == "matches":
        from league.spreadsheets.match_logs.recorded import log_text

        return log_text(campaign)
    if kind == "titles":
        return csv_text(_title_rows(_past_reigns(campaign, title)))
    cards = list(DECKS[kind].unmerged(campaign))
    columns, *optional = _card_columns(kind)
    for group in (["retired"], *optional):
        if any(getattr(card, column) for card in cards for column in group):
            columns += group
    rows = [[_cell(column, getattr(card, column)) for column in columns] for card in cards]
    return csv_text([columns, *rows])


def template_text(kind: str) -> str:
    """A header and an example to write over."""
    check_kind(kind)
    return csv_text([template_columns(kind), *_EXAMPLES[kind]])


def template_columns(kind: str) -> list[str]:
    return list(chain(*_card_columns(kind))) if kind in DECKS else _HEADERS[kind]


def _card_columns(kind: str) -> list[list[str]]:
    """Those of every export, and then the groups that it has only where some card needs them."""
    deck = DECKS[kind]
    return [["name", *deck.fields], list(deck.effect_fields.values()), ["biography"] * (kind == "wrestlers")]


def _cell(column: str, value: Any) -> object:
    if isinstance(value, bool):
        return "yes" if value else ""
    if not isinstance(value, list):
        return value
    text = "; ".join(value)
    # A lone `Paris, France` would be read back as two cities.
    return f"{text};" if column == "cities" and split_list(text, known_cities=()) != value else text


def _past_reigns(campaign: Campaign, title: str | None) -> dict[Belt, list[PastReign]]:
    belts = [find(campaign, title, BELTS)] if title else list(BELTS.unmerged(campaign).order_by("id"))
    histories = load_past_reigns(load_catalogue(campaign, stickers=False), (belt.pk for belt in belts))
    return {belt: histories[belt.pk] for belt in belts}


def _title_rows(histories: dict[Belt, list[PastReign]]) -> list[tuple[object, ...]]:
    """With a column of numbers only if some reign has none."""
    rows: list[tuple[object, ...]] = [(*_TITLE_COLUMNS, "number")]
    for belt, history in histories.items():
        numbers = count(1)
        for reign in history:
            won = belt.name, reign.ring_name or "Vacant", reign.date or reign.date_text
            number = next(numbers) if reign.ring_name and reign.counted else "—"
            rows.append((*won, reign.event_name, reign.city, reign.days, reign.defences, reign.note, number))
            if reign.before_gap:
                rows.append((belt.name, "Title history is unrecorded", *[""] * (len(_TITLE_COLUMNS) - 1)))
    all_counted = all(reign.counted for history in histories.values() for reign in history)
    return [row[:-1] for row in rows] if all_counted else rows
