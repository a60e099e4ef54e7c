"""A non-title match moves no belt and is no defence, however it is entered."""

import json
import re

import pytest

from league.commentary.queries.track_record import track_record_at
from league.models import Match, Session
from league.refusal import Refusal
from league.score_sheets.files import session_sheet
from league.spreadsheets.importing import import_file
from tests.assisted.pages.steps import begin_with_picks, send
from tests.carded import give, paid_by_cards
from tests.cast import Group
from tests.corrections import pages
from tests.score_sheets.sheets import bring_in, one_round

AWARDS = ("award: {title: World, to: Ox}", "award: {title: TV, to: Ox}")


def reigns(group, belt="World"):
    return [(reign.ring_name, reign.defences) for reign in group.lineage(belt).reigns]


def result(night, winner, loser, **fields):
    corners = {"winner": night.card(winner).id, "loser": night.card(loser).id}
    return corners | {"winner_purse": 9, "loser_purse": 4, **fields}


def test_the_scorebook_offers_the_switch_only_where_a_champion_wrestles(night, owner_client):
    def offered(*names):
        page = owner_client.get(night.url("match-preview"), result(night, *names))
        return 'name="non_title"' in page.text

    assert [offered("Ox", "Rex"), offered("Rex", "Ox"), offered("Rex", "Doc")] == [True, True, False]


def test_in_the_scorebook_nothing_moves_is_defended_or_pays_for_a_title_match(night, owner_client):
    give(night, "Ox", "Glory", "you collect $2 if title match", "you collect $1 if you are champion")
    for names in (("Ox", "Doc"), ("Rex", "Ox")):
        owner_client.post(night.url("match"), result(night, *names, non_title="on"))
    assert reigns(night) == [("Ox", 0)]
    assert track_record_at(night.table).belt(night.belt("World").id).defences == 0
    assert paid_by_cards() == [("Bo", 1, "Glory")] * 2


def test_the_assistants_review_has_the_switch(night, owner_client):
    night.switch(assistant=True)
    begin_with_picks(owner_client, night)
    send(owner_client, night, "roll")
    filled = pages.fields_of(page := owner_client.get(night.url("table")), "review")
    assert 'name="non_title"' in page.text
    assert "for <bdi>the World title" in page.text
    send(owner_client, night, "save", **filled, non_title="on")
    assert (Match.live.get().non_title, reigns(night)) == (True, [("Ox", 0)])
    night.undo(Match.live.get().entry)
    assert "for <bdi>the World title" not in owner_client.get(night.url("table")).text


def test_a_rematch_is_no_second_defence(night, owner_client):
    owner_client.post(night.url("match"), result(night, "Ox", "Rex"))
    owner_client.post(night.url("match"), result(night, "Ox", "Rex", rematch="on"))
    assert (Match.live.count(), reigns(night)) == (2, [("Ox", 1)])


def test_a_fix_switches_it_on_and_off(night, owner_client):
    night.match("Rex", "Ox")
    url = night.url("match-correct", Match.live.get().pk)
    pages.fix(owner_client, url, non_title="on").save()
    assert reigns(night) == [("Ox", 0)]
    assert "in a non-title match" in owner_client.get(url).text
    pages.fix(owner_client, url, non_title=[]).save()
    assert reigns(night) == [("Ox", 0), ("Rex", 0)]


def test_a_sheet_says_so_and_its_export_does_too(group):
    matches = [f"match: {{winner: {name}, red: Rex, blue: Ox, non_title: true}}" for name in ("Ox", "Rex")]
    bring_in(group, one_round(AWARDS[0], *matches))
    bring_in(copy := Group.with_cast("Copy"), session_sheet(Session.live.get()))
    assert reigns(group) == reigns(copy) == [("Ox", 0)]
    with pytest.raises(Refusal, match="No belt moves in a non-title match"):
        bring_in(group, one_round("match: {winner: Rex, red: Rex, blue: Ox, non_title: true, for: TV}"))


def test_a_logs_row_defends_only_the_belts_that_it_names(group):
    bring_in(group, one_round(*AWARDS))
    rows = "".join(f"2026-03-21,Ox,Rex,Bo,Ana,{title}\n" for title in ("", "World", "World; TV"))
    import_file(
        group.stamp(), "matches", f"date,winner,loser,winner_player,loser_player,title\n{rows}".encode()
    )
    assert (reigns(group), reigns(group, "TV")) == ([("Ox", 2)], [("Ox", 1)])


def test_a_night_sheets_row_can_be_non_title(group):
    bring_in(group, one_round(*AWARDS))
    players = [{"name": "Ana", "picks": ["Rex"]}, {"name": "Bo", "picks": ["Ox"]}]
    row = {"winner": "Rex", "loser": "Ox", "non_title": "Non-title"}
    night = {"night_sheet": "a" * 16, "date": "2026-03-21", "players": players, "rounds": [[row]]}
    bring_in(group, json.dumps(night))
    assert (Match.live.count(), reigns(group)) == (1, [("Ox", 0)])


def test_a_reign_shows_its_date_and_its_session(night, owner_client):
    night.match("Rex", "Ox")
    for url in (night.url("title", night.belt("World").id), night.url("almanac")):
        assert re.search(r"14 Mar 2026\s+· <a[^>]*>S1 R1<", owner_client.get(url).text), url
