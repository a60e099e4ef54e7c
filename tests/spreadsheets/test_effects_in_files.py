"""Effects in archives and in the record book's tables."""

import pytest

from league.models import Entry
from league.record_book.queries.book import Book
from league.record_book.tables import TABLES
from league.record_book.views.downloads import table_csv
from league.refusal import Refusal
from tests.backups.archives import backed_up, restored
from tests.cast import Group
from tests.matches.bouts import Bout, fight
from tests.score_sheets import sheets


@pytest.fixture
def carded(night, settings, tmp_path):
    settings.RINGSIDE_DATA = tmp_path
    night.edit("wrestlers", "Kid", ability="Tips: $1.", ability_effects=["once a session: you collect $1"])
    night.edit("stickers", "Chair", effects=["may, once a round: opponent pays you $2"])
    night.edit("plots", "Fine", effects=["you collect $4"])
    night.stick("Chair", "Kid")
    return night


def last_match(group):
    return Entry.objects.filter(campaign=group.campaign, kind="match").latest("pk")


def test_limits_hold_in_a_copy_restored_under_other_ids(carded):
    assert fight(carded, Bout(plot="Fine"), "red", use=True) == {"Ana": 7, "Bo": -2}
    copy = Group(restored(backed_up(carded.campaign), as_copies=True)[0])
    assert copy.card("Kid").id != carded.card("Kid").id
    assert sheets.records(copy.campaign) == sheets.records(carded.campaign)
    assert fight(copy, Bout(), "blue", use=True) == {}
    copy.next_round()
    assert fight(copy, Bout(), "blue", use=True) == {"Ana": 2, "Bo": -2}


def test_a_restored_copy_cannot_redo_one_use_too_many(carded):
    carded.edit("wrestlers", "Kid", ability_effects=["once a session: you add 1"])
    fight(carded, Bout(), "red", use=False)
    carded.undo(last_match(carded))
    copy = Group(restored(backed_up(carded.campaign), as_copies=True)[0])
    undone = last_match(copy)
    assert fight(copy, Bout(them="Ox", event="Gala", rolls=((1,), (6,))), "red", use=False) == {
        "our total": 1
    }
    with pytest.raises(Refusal):
        copy.redo(undone)
    copy.undo(last_match(copy))
    copy.redo(undone)


def test_the_effects_table_has_a_row_for_each_use_at_a_flat_cost(carded, django_assert_max_num_queries):
    for _ in range(3):
        fight(carded, Bout(plot="Fine"), "red", use=True)
    with django_assert_max_num_queries(7):
        rows = table_csv(Book(carded.campaign), TABLES["effects"]).decode("utf-8-sig").splitlines()
    assert rows == [
        "session,round,red,blue,effect,card,player,sentence,decided,cash",
        "1,1,Kid,Mags,Tips,Kid,Ana,once a session: you collect $1,no,1",
        '1,1,Kid,Mags,Chair,Kid,Ana,"may, once a round: opponent pays you $2",no,2',
        *["1,1,Kid,Mags,Fine,Fine,Ana,you collect $4,no,4"] * 3,
    ]
