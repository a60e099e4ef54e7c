"""Calling somebody out beforehand."""

import datetime
import json

import pytest

from league.cards.queries.decks import PLAYERS
from league.commentary.queries.big_screen import load_billboard
from league.corrections.actions.merging import merge
from league.corrections.actions.nights import void_night
from league.journal.queries.invariants import campaign_problems
from league.models import AdvancePromo, Campaign, Session
from league.notes.call_outs import withdraw_call_out
from league.record_book.queries.call_outs import call_outs
from league.record_book.queries.opening import open_book
from league.refusal import Refusal
from league.score_sheets.files import import_sheet, session_sheet
from league.score_sheets.night_sheet.sending import save_night
from league.score_sheets.same_night import Replacing
from tests.backups.archives import backed_up, restored
from tests.cast import Group
from tests.next_show.cast import bill, call, in_days, set_date, sheet_of

SAID = "Ana calls out Bo: “Your belt is mine.”"


def waiting(group):
    return list(map(str, bill(group).call_outs))


def ran(group, number=2):
    group.campaign.refresh_from_db()
    assert list(campaign_problems(group.campaign)) == []
    return list(map(str, call_outs(open_book(group.campaign), number)))


def start(group):
    return group.start("Ana", "Bo", "Cy", date=in_days(0))


def test_a_player_calls_out_only_for_themselves_and_withdraws_only_their_own(between, player_client):
    ana, bo = player_client(between, "Ana"), player_client(between, "Bo")
    bo_id = between.player("Bo").id
    ana.post(
        between.url("next-show-call-out"),
        {"challenger": bo_id, "challenged": bo_id, "promo": "Your belt is mine."},
    )
    assert waiting(between) == [SAID]
    assert "Your belt is mine." in bo.get(between.url("table")).text
    withdraw = between.url("call-out-withdraw", AdvancePromo.live.get().pk)
    assert (withdraw in ana.get(between.url("table")).text, bo.post(withdraw).status_code) == (True, 403)
    ana.post(withdraw)
    assert waiting(between) == []


def test_calling_the_same_player_again_replaces_the_words(between):
    call(between)
    again = call(between, promo="Again.")
    assert waiting(between) == ["Ana calls out Bo: “Again.”"]
    between.undo(again)
    assert waiting(between) == [SAID]


@pytest.mark.parametrize(
    ("terms", "message"),
    [({"to": "Ana"}, "somebody else"), ({"promo": " "}, "a few words"), ({"promo": "x" * 501}, "500")],
)
def test_a_bad_call_out_is_refused(between, terms, message):
    with pytest.raises(Refusal, match=message):
        call(between, **terms)


def test_it_is_too_late_once_the_night_has_started(between):
    start(between)
    with pytest.raises(Refusal, match="Session 2 has started"):
        call(between)


def test_it_does_not_overtake_the_start_form_and_is_read_out(between, owner_client):
    form = {"player_1": "Ana", "player_2": "Bo", "date": in_days(0), "based_on": between.campaign.revision}
    call(between)
    assert SAID in owner_client.post(between.url("start"), form, follow=True).text
    assert (ran(between), waiting(between)) == ([SAID], [])


def test_it_shows_on_every_phone_until_the_first_pick(between, player_client):
    call(between)
    start(between)
    bo = player_client(between, "Bo")
    assert SAID in bo.get(between.url("table")).text
    between.draft(Ana=["Rex"])
    assert SAID not in bo.get(between.url("table")).text


def test_it_waits_again_when_the_start_is_undone(between):
    made = call(between)
    session = start(between)
    between.undo(session.entry)
    assert waiting(between) == [SAID]
    between.redo(session.entry)
    assert ran(between) == [SAID]
    between.undo(made)
    assert ran(between) == []
    between.redo(made)
    assert ran(between) == [SAID]


def test_withdrawing_one_that_ran_does_not_hold_up_undoing_the_night(between):
    call(between)
    session = start(between)
    withdraw_call_out(between.stamp(), call_out_id=AdvancePromo.live.get().pk)
    between.undo(session.entry)
    assert (ran(between), waiting(between)) == ([], [])


def test_the_big_screen_gives_each_a_turn_during_the_draft(between):
    call(between)
    call(between, "Bo", "Ana", "Come and get it.")
    start(between)
    assert load_billboard(between.campaign).promo.words == "Your belt is mine."
    between.draft(Ana=["Rex"])
    assert load_billboard(between.campaign).promo.words == "Come and get it."
    between.draft(Bo=["Ox"], Cy=["Doc"])
    between.next_round()
    between.match("Rex", "Doc")
    assert load_billboard(between.campaign).promo is None


def test_it_runs_on_a_night_from_a_sheet_but_not_on_an_older_one(between, owner_client):
    call(between)
    assert SAID in owner_client.get(between.url("night-sheet")).text
    import_sheet(between.stamp(), sheet_of(-1))
    assert waiting(between) == [SAID]
    import_sheet(between.stamp(), sheet_of(0))
    assert (ran(between, 2), ran(between, 3)) == ([], [SAID])


def test_it_runs_on_a_night_from_the_offline_notepad(between):
    call(between)
    players = [{"id": name, "name": name, "picks": [card]} for name, card in (("Ana", "Rex"), ("Bo", "Ox"))]
    rounds = [[{"kind": "match", "winner": "Rex", "loser": "Ox"}]]
    night = {"night_sheet": "0123456789abcdef", "date": str(in_days(0)), "players": players, "rounds": rounds}
    assert save_night(between.stamp(), json.dumps(night)).refusal == ""
    assert (ran(between), waiting(between)) == ([SAID], [])


@pytest.fixture
def played(between):
    call(between)
    start(between)
    between.end()
    return between


def test_it_is_all_through_the_record_book(played, owner_client):
    pages = [played.url(name, 2) for name in ("session", "session-print", "poster")]
    pages += [played.url("home"), played.url("search") + "?q=belt+is", played.url("book-table", "call-outs")]
    pages.append(played.url("almanac"))
    assert [page for page in pages if "mine." not in owner_client.get(page).text] == []


def test_it_travels_in_a_score_sheet(played):
    sheet = session_sheet(Session.live.get(campaign=played.campaign, number=2)).encode()
    assert import_sheet(played.stamp(), sheet).warnings == [
        "Skipped: this sheet is already here, as session 2."
    ]
    other = Group.with_cast("Tuesday")
    import_sheet(other.stamp(), sheet)
    assert ran(other, 1) == [SAID]


def test_it_stays_with_a_night_that_is_replaced_and_goes_with_one_that_is_voided(played):
    call(played, "Bo", "Ana", "Next time.")
    set_date(played, 7, time=datetime.time(19, 30))
    sheet = f"date: {in_days(0)}\nplayers: [Cy, Ana, Bo]\n".encode()
    assert import_sheet(played.stamp(), sheet, replacing=Replacing()).replaced
    assert (ran(played), bill(played).show.time) == ([SAID], datetime.time(19, 30))
    voiding = void_night(played.stamp(), session=Session.live.get(number=2))
    assert (ran(played), waiting(played)) == ([], ["Bo calls out Ana: “Next time.”"])
    played.undo(voiding)
    assert ran(played) == [SAID]


def test_it_follows_a_merge_and_nobody_calls_themselves_out(between):
    between.add("players", "Anna")
    call(between, "Anna", "Bo")
    call(between, "Anna", "Ana")
    anna, ana = (PLAYERS.find(between.campaign, name) for name in ("Anna", "Ana"))
    merge(between.stamp(), duplicate=anna, into=ana)
    assert waiting(between) == [SAID]


def test_a_backup_holds_the_date_and_the_call_outs(played):
    set_date(played, 7, time=datetime.time(19, 30), place="The shed")
    call(played, "Bo", "Ana", "Next time.")
    data = backed_up(played.campaign)
    Campaign.objects.all().delete()
    restored(data)
    again = Group(Campaign.objects.get())
    assert (ran(again), waiting(again)) == ([SAID], ["Bo calls out Ana: “Next time.”"])
    assert (bill(again).show.time, bill(again).place) == (datetime.time(19, 30), "The shed")
