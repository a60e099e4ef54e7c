import datetime

from league.record_book.queries.all_time import all_time_records
from league.record_book.queries.book import Book
from league.spreadsheets.reports import make_report
from tests.cast import FIRST_NIGHT


def play(group, week):
    group.usual_night(FIRST_NIGHT + datetime.timedelta(weeks=week))
    group.match("Ox", "Rex")


def figures(group):
    reign = group.lineage("World").reigns[0]
    return reign.days, reign.rounds, reign.defences


def test_a_retired_belt_gains_no_days_rounds_or_defences(group):
    play(group, 0)
    group.end()
    play(group, 1)
    group.edit("belts", "World", retired=True)
    group.match("Ox", "Kid")
    group.end()
    play(group, 2)
    assert figures(group) == (7, 2, 2)
    assert make_report(group.campaign, "champions").rows == [("World", "Ox", 1, 7, 2)]
    book = Book(group.campaign)
    assert len(book.belts_defended) == 2
    holders = {str(mark.holder) for record in all_time_records(book)["Belts"] for mark in record.marks}
    assert holders == {"Ox", "Ox with the World title"}


def test_a_belt_brought_back_counts_only_its_time_in_play(group):
    for week in range(4):
        play(group, week)
        if week in (1, 2):
            group.edit("belts", "World", retired=week == 1)
        group.end()
    group.vacate("World")
    assert figures(group) == (14, 3, 3)


def test_undoing_the_retirement_gives_the_defences_back(night):
    retirement = night.edit("belts", "World", retired=True)
    night.match("Ox", "Rex")
    assert figures(night) == (0, 1, 0)
    night.undo(retirement)
    assert figures(night)[2] == 1


def test_looking_back_shows_the_belt_from_before_it_was_retired(group):
    play(group, 0)
    first = group.table.session
    group.end()
    play(group, 1)
    group.edit("belts", "World", retired=True)
    assert Book(group.campaign, first).lineages[0].reigns[0].current
    assert not Book(group.campaign).lineages[0].reigns[0].current


def test_a_belt_stays_retired_when_the_session_it_was_retired_in_is_undone(group):
    play(group, 0)
    group.end()
    session = group.start("Ana", "Bo", date=FIRST_NIGHT + datetime.timedelta(weeks=1))
    group.edit("belts", "World", retired=True)
    group.undo(session.entry)
    play(group, 2)
    assert figures(group) == (0, 1, 1)
