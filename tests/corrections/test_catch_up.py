import datetime

import pytest

from league.corrections.actions.catching_up import Champion, StuckSticker, catch_up
from league.journal.queries.invariants import campaign_problems
from league.models import Entry, Match
from league.refusal import Refusal
from league.spreadsheets.importing import import_file


def champions(group, belt="World"):
    return [reign.ring_name for reign in group.lineage(belt).reigns]


def crown(group, wrestler, since=None):
    return catch_up(group.stamp(), champions=[Champion("World", wrestler, since)])


def test_one_page_sets_up_night_eleven_and_one_undo_takes_it_back(group, owner_client):
    answers = {
        "players": "Ana, Bo and Cy",
        "next_session": "11",
        f"champion_{group.belt('World').id}": "ox",
        **{"belt_new_0": "Hardcore", "champion_new_0": "Magz", "since_new_0": "2025-06-01"},
        **{"sticker_0": "Chair", "card_0": "Rex", "sticker_3": "Fog", "card_3": "Rumble"},
    }
    page = owner_client.post(group.url("catch-up"), answers, follow=True)
    assert "Magz is very like the wrestler Mags" in page.text
    assert (group.champion("World"), group.champion("Hardcore")) == ("Ox", "Magz")
    assert [group.lineage(belt).current.date for belt in ("World", "Hardcore")] == [
        None,
        datetime.date(2025, 6, 1),
    ]
    assert [(s.name, s.kind) for s in group.card("Rumble").stickers] == [("Fog", "venue")]
    assert not Match.objects.exists()
    seats = owner_client.get(group.url("table")).text.partition("<datalist")[0]
    assert all(f'value="{name}"' in seats for name in ("Ana", "Bo", "Cy"))
    assert (
        "Nothing was changed"
        in owner_client.post(group.url("catch-up"), {"sticker_0": "Chair", "card_0": "Rex"}).text
    )

    entry = Entry.objects.latest("id")
    group.undo(entry)
    assert (group.champion("World"), group.card("Rex").stickers, group.campaign.first_session) == (
        None,
        [],
        1,
    )
    group.redo(entry)
    assert group.usual_night().table.session.number == 11
    group.match("Rex", "Ox")
    assert champions(group) == ["Ox", "Rex"]


def test_saying_it_again_corrects_the_champion_or_the_date(group):
    crown(group, "Rex")
    crown(group, "Ox")
    crown(group, "Ox", datetime.date(2025, 1, 1))
    assert [(r.ring_name, r.date.year) for r in group.lineage("World").reigns] == [("Ox", 2025)]
    crown(group, "")
    assert champions(group) == []
    assert list(campaign_problems(group.campaign)) == []


@pytest.mark.parametrize(("rows", "lineage"), [("Kid\nOx", ["Kid", "Ox"]), ("Ox\nKid", ["Ox", "Kid", "Ox"])])
def test_todays_champion_outlasts_a_history_imported_later(group, rows, lineage):
    since = datetime.date(2025, 1, 1)
    crown(group, "Ox", since)
    entry, again = (
        import_file(group.stamp(), "titles", f"champion\n{rows}".encode(), title="World").entry
        for _ in range(2)
    )
    assert (champions(group), group.lineage("World").current.date, again) == (lineage, since, None)
    group.undo(entry)
    assert (champions(group), group.lineage("World").current.date) == (["Ox"], since)
    group.redo(entry)
    assert champions(group) == lineage
    assert list(campaign_problems(group.campaign)) == []


def test_it_does_not_rewrite_what_has_been_played(night):
    with pytest.raises(Refusal, match="changed hands in a recorded session"):
        crown(night, "Rex")
    with pytest.raises(Refusal, match="Session 1 is already recorded"):
        catch_up(night.stamp(), next_session=1)


def test_a_sticker_has_to_fit_its_card(group):
    with pytest.raises(Refusal, match="Rex has no venue space"):
        catch_up(group.stamp(), players=["Zed"], stickers=[StuckSticker("Cage", "Rex")])
    assert not Entry.objects.filter(kind="catch up").exists()


def test_half_a_row_is_pointed_out_and_kept(group, owner_client):
    page = owner_client.post(group.url("catch-up"), {"sticker_7": "Fog", "champion_new_2": "Gus"})
    assert page.status_code == 422
    assert all(
        text in page.text for text in ("Which card is it on?", "Which belt do they hold?", 'value="Fog"')
    )
