import datetime

from league.record_book.queries.timelines import timeline
from tests.cast import FIRST_NIGHT


def test_a_lineage_numbers_reigns_and_counts_days_rounds_and_defences(night):
    night.match("Ox", "Doc")
    night.next_round()
    night.match("Rex", "Ox", event="Rumble")
    night.match("Rex", "Doc")
    night.end()
    night.usual_night(date=FIRST_NIGHT + datetime.timedelta(days=14))
    night.match("Rex", "Doc")
    night.vacate("World")
    night.next_round()
    night.match("Ox", "Kid", stakes=["World"])

    lineage = night.lineage("World")
    rows = [(r.number, r.ring_name, r.own_number, r.how, r.rounds, r.defences) for r in lineage.reigns]
    assert rows == [
        (1, "Ox", 1, "awarded", 2, 1),
        (2, "Rex", 1, "won", 1, 2),
        (None, "", None, "vacated", 1, None),
        (3, "Ox", 2, "won vacant", 0, 0),
    ]
    rex = lineage.reigns[1]
    assert (rex.days, rex.beat_name, rex.event_name, rex.player.name) == (14, "Ox", "Rumble", "Ana")
    assert [(total.wrestler.name, total.reigns) for total in lineage.totals()] == [("Ox", 2), ("Rex", 1)]
    assert round(sum(bar.width for bar in timeline(lineage))) == 100


def test_one_win_defends_every_belt_held_going_in_but_not_one_it_wins(night):
    night.award("TV", "Rex")
    night.match("Rex", "Ox")
    assert [night.lineage(belt).current.defences for belt in ("TV", "World")] == [1, 0]
