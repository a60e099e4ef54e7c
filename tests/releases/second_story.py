"""A second frozen campaign, with the kinds of fact that releases have stored since 0.2.0."""

from league.corrections.actions.merging import merge
from league.models import Belt, Card, EffectUse, Placement, Session
from league.notes.actions import set_notes
from league.record_book.queries.book import Book
from league.score_sheets.files import import_sheet
from league.score_sheets.same_night import Replacing
from league.spreadsheets.importing import import_file
from league.table.queries.standings import standings
from league.table.queries.table import load_table
from tests.cast import Group

NAME = "Saturday"

# Ana: a purse of 9 in place of the 8, and 2 from Lucky's effect, less a challenge of 1. Bo: 4 and the 1.
KNOWN_RESULTS = {
    "cash": [{"Ana": 10, "Bo": 5}, {"Bo": 20, "Ana": None}],
    "goals": {"Ana": True, "Bo": False},
    "reward": [["Chair", "Lucky", "Ana"]],
    "effects": ["you collect $2 if you win"],
    "words": ["Opening Night", "It rained.", "What a finish", 5, "You are mine!", "Born on a Tuesday."],
    "seasons": {"Spring": [1], "Summer": [2]},
    "cup": [["Doc", 1, 30], ["Kid", None, 29], ["Lucky", 2, 20]],
    "belts": ["World", "TV", "Cup"],
}

_FIRST_NIGHT = """
date: 2026-03-21
season: Spring
show: Opening Night
write_up: It rained.
effects: true
players: [Ana, Bo]
goals:
  Ana: {kind: unbeaten}
  Bo: {kind: unbeaten}
draft: {Ana: [Lucky], Bo: [Ox]}
rounds:
  - - match:
        {red: {wrestler: Lucky, paid: %d}, blue: {wrestler: Ox, paid: 4}, winner: Lucky, note: What a finish, stars: 5}
    - challenge: {from: Ana, to: Bo, offer: 1, answer: accepted, promo: You are mine!}
after:
  - sticker: {name: Chair, card: Lucky, earned_by: Ana}
"""

_SECOND_NIGHT = b"""
date: 2026-03-28
season: Summer
results_only: true
players: [Ana, Bo]
draft: {Ana: [Rex], Bo: [Ox]}
rounds:
  - - match: {red: {wrestler: Rex}, blue: {wrestler: Ox}, winner: Ox}
    - count: {player: Bo, cash: 20}
"""

_HISTORY = """No.,Champion,Date won,Date lost
1,Doc,2026-01-01,2026-01-31
—,Kid,2026-01-31,2026-03-01
2,Lucky,2026-03-01,2026-03-21
"""


def play():
    group = Group.with_cast(NAME, sticker_rewards="goals")
    group.add("wrestlers", "Lucky", ability_effects=KNOWN_RESULTS["effects"])
    import_file(group.stamp(), "titles", _HISTORY.encode("utf-8-sig"), title="Old Cup")
    belts = Belt.live.filter(campaign=group.campaign)
    group.add("belts", "Cup")
    merge(group.stamp(), duplicate=belts.get(name="Old Cup"), into=belts.get(name="Cup"))
    import_sheet(group.stamp(), (_FIRST_NIGHT % 8).encode())
    import_sheet(group.stamp(), _SECOND_NIGHT)
    import_sheet(group.stamp(), (_FIRST_NIGHT % 9).encode(), replacing=Replacing())
    lucky = Card.live.get(campaign=group.campaign, name="Lucky")
    set_notes(group.stamp(), topic=lucky, notes={"biography": "Born on a Tuesday."})
    return group.campaign


def results(campaign):
    book = Book(campaign)
    nights = list(Session.live.filter(campaign=campaign).order_by("number"))
    tables = [standings(load_table(campaign, night)) for night in nights]
    first, match = nights[0], book.results[0]
    rewards = Placement.live.filter(campaign=campaign).values_list(
        "sticker__name", "card__name", "earned_by__name"
    )
    cup = next(line for line in book.lineages if line.belt.name == "Cup")
    return {
        "cash": [{row.player.name: row.cash for row in table} for table in tables],
        "goals": {row.player.name: row.goal_met for row in tables[0]},
        "reward": list(map(list, rewards)),
        "effects": list(EffectUse.live.filter(campaign=campaign).values_list("sentence", flat=True)),
        "words": [
            *(first.show_name, first.write_up, match.note, match.stars),
            *(book.challenges[0].promo, *book.biographies.values()),
        ],
        "seasons": {season.name: [night.number for night in season.nights] for season in book.seasons},
        "cup": [[reign.ring_name, reign.number, reign.days] for reign in cup.reigns if reign.wrestler],
        "belts": [line.belt.name for line in book.lineages],
    }
