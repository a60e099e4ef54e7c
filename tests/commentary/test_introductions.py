"""Which fact is announced, in which words."""

import datetime

from league.commentary.queries.contenders import contenders
from league.commentary.queries.introduction import introduce
from league.commentary.queries.track_record import track_record_at
from league.corrections.actions.catching_up import catch_up
from tests.backups.archives import backed_up, restored
from tests.cast import FIRST_NIGHT
from tests.corrections import corrector


def headline(night, red, blue, **belts):
    table = night.table
    cards = {card.name: card for card in table.catalogue.cards.values()}
    return introduce(table, cards[red], cards[blue], **belts).headline


def test_the_headline_rises_from_a_first_meeting_to_a_record(night):
    assert headline(night, "Rex", "Kid") == "They meet for the first time."
    assert headline(night, "Rex", "Ox") == "A win would make Rex a champion for the first time."
    night.match("Rex", "Kid", no_contest=True)
    assert headline(night, "Doc", "Kid") == "This is Doc’s debut."
    assert (
        headline(night, "Rex", "Kid") == "Unfinished business. They fought to a no contest earlier tonight."
    )
    night.match("Rex", "Ox")
    night.match("Rex", "Kid")
    assert headline(night, "Ox", "Rex") == "Rematch. Rex took the World title from Ox earlier tonight."
    night.match("Rex", "Doc")
    assert headline(night, "Ox", "Rex") == "A win would be Rex’s fourth in a row, a new record."
    night.match("Rex", "Doc")
    assert headline(night, "Ox", "Rex") == (
        "A win would be Rex’s fourth defence of the World title, a new record."
    )


def test_a_caught_up_campaign_claims_no_first_and_no_record(group):
    catch_up(group.stamp(), next_session=12)
    night = group.usual_night()
    assert headline(night, "Rex", "Ox") == "Their first meeting on record."
    for loser in ("Rex", "Kid", "Doc"):
        night.match("Ox", loser)
    assert headline(night, "Rex", "Ox") == "Ox has won the last 3."


def test_a_win_while_a_belt_is_retired_is_no_defence(night):
    night.match("Ox", "Rex")
    night.edit("belts", "World", retired=True)
    night.match("Ox", "Kid")
    night.edit("belts", "World", retired=False)
    night.match("Ox", "Doc")
    assert track_record_at(night.table).belt(night.belt("World").id).defences == 2


def test_a_retired_wrestler_is_no_contender(night):
    night.match("Rex", "Doc")
    night.match("Kid", "Doc")
    night.edit("wrestlers", "Kid", retired=True)
    table = night.table
    found = contenders(track_record_at(table), table.catalogue, night.belt("World").id)
    assert [contender.wrestler.name for contender in found] == ["Rex"]


def test_what_is_kept_of_earlier_nights_gives_way_to_a_correction_its_undo_and_a_restore(
    night, settings, tmp_path
):
    settings.RINGSIDE_DATA = tmp_path
    met = night.match("Kid", "Doc")
    night.end()
    night.usual_night(FIRST_NIGHT + datetime.timedelta(weeks=1))
    kid_won, doc_won = (f"Rematch. {name} won their last meeting, in session 1." for name in ("Kid", "Doc"))
    assert headline(night, "Kid", "Doc") == kid_won
    backup, turned_round = backed_up(night.campaign), corrector.amendment(met, "Doc", "Kid")
    corrector.preview(night, turned_round)
    assert headline(night, "Kid", "Doc") == kid_won
    correction = corrector.correct(night, turned_round)
    assert headline(night, "Kid", "Doc") == doc_won
    night.undo(correction)
    assert headline(night, "Kid", "Doc") == kid_won
    night.redo(correction)
    assert headline(night, "Kid", "Doc") == doc_won
    [night.campaign] = restored(backup)
    assert headline(night, "Kid", "Doc") == kid_won
