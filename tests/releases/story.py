"""The campaign that every release is frozen with. Add to it freely, but leave the known results true."""

import datetime
import io

from PIL import Image

from league.assisted.actions import board, pending
from league.cards.actions import cards as photos
from league.galaxy.queries import games_of, load_game
from league.models import Card, Entry, Photo, Session
from league.score_sheets.files import import_sheet
from league.table.queries.board import load_board
from league.table.queries.standings import standings
from league.table.queries.table import load_table
from tests.cast import FIRST_NIGHT, Group

# Ana: purses of 9 and 3, less a challenge of 2, and then 4. Bo: 4 and the 2, and then a stack of 3 and 9.
# Cy: 4 from the Delta Circuit and a purse of 6; the 7 was undone.
KNOWN_RESULTS = {
    "cash": [{"Ana": 10, "Bo": 6, "Cy": 10}, {"Ana": 4, "Bo": 12}],
    "world": [["Ox", 0], ["Rex", 7], ["Ox", None]],
    "renamed": "Kid “Ōsaka” 🔥",
    "undone": ["Cy got $7: Plot card"],
    "photo": [12, 16],
    "galaxy_belts": {"Ana": 1, "Bo": 0},
}

CARD_GAME = b"""
game: galaxy
date: 2026-03-15
players: [Ana, Bo]
bouts:
  - {challenger: Ana, opponent: Bo, kind: strength, cards: [5>2, 1>3]}
"""


def play():
    group = Group.with_cast().usual_night()
    group.redo(group.undo(group.match("Rex", "Ox", event="Rumble", dice=4)))
    group.challenge("Ana", "Bo", 2, accepted=True)
    group.match("Doc", "Kid", purses=(6, 3))
    group.undo(group.pay("Cy", 7))
    group.stick("Chair", "Rex")
    group.end(Ana=True)
    group.edit("wrestlers", "Kid", name=KNOWN_RESULTS["renamed"])
    jpeg = io.BytesIO()
    Image.new("RGB", KNOWN_RESULTS["photo"], "firebrick").save(jpeg, "JPEG")
    photos.set_photo(group.stamp(), of=Card.live.get(name="Rex"), jpeg=jpeg.getvalue())
    import_sheet(group.stamp(), CARD_GAME)

    group.start("Ana", "Bo", date=FIRST_NIGHT + datetime.timedelta(weeks=1))
    group.draft(Ana=["Rex"], Bo=["Ox", 3])
    group.next_round()
    board.reveal_events(group.stamp(), table=group.table, events=[group.card("Gala")])
    slot = load_board(group.table).slots[0]
    board.place_pawn(group.stamp(), table=group.table, slot=slot, player=group.player("Ana"))
    pending.begin_match(group.table, event=group.card("Gala"), players=[group.player("Ana")])
    group.match("Ox", "Rex")
    return group.campaign


def results(campaign):
    tables = [
        load_table(campaign, night) for night in Session.live.filter(campaign=campaign).order_by("number")
    ]
    reigns = Group(campaign).lineage("World").reigns
    card_game = load_game(games_of(campaign).get())
    return {
        "galaxy_belts": {player.name: player.belts for player in card_game.players},
        "cash": [{row.player.name: row.cash for row in standings(table)} for table in tables],
        "world": [[reign.ring_name, None if reign.current else reign.days] for reign in reigns],
        "renamed": Card.live.get(campaign=campaign, hometown="Osaka").name,
        "undone": list(
            Entry.objects.filter(campaign=campaign, voided=True).values_list("summary", flat=True)
        ),
        "photo": list(Image.open(io.BytesIO(Photo.live.get(campaign=campaign).jpeg)).size),
    }
