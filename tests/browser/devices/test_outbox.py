import datetime

from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from league.models import Campaign


def test_any_entry_can_wait_and_a_second_tap_adds_nothing(night, player_phone):
    ana = player_phone(night, "Ana")
    ana.with_players("Count a pile")
    ana.context.set_offline(True)
    ana.choose("player", "Bo")
    ana.type("Dollars in the pile", "7")
    ana.page.locator(".dock .main").click()
    ana.tap("Waiting to save: Count a pile · Set cash")
    ana.sees("Whose pile: Bo · Dollars in the pile: 7", within="#status")
    ana.context.set_offline(False)
    ana.sees("Bo $7", within="#cash")
    expect(ana.page).to_have_url(night.url("table"))

    ana.context.set_offline(True)
    ana.sees("Offline")
    ana.page.locator("#undo-line button").dblclick()
    expect(ana.page.get_by_text("Waiting to save: Undo")).to_have_count(1)
    ana.context.set_offline(False)
    ana.sees("Bo $0", within="#cash")


def test_an_entry_waits_out_a_fault_on_the_server(night, player_phone):
    ana = player_phone(night, "Ana")
    ana.page.route("**/match/", lambda route: route.fulfill(status=502, body="Bad Gateway"), times=1)
    ana.log_match("Rex", "Ox")
    ana.sees("Now saved: Rex beat Ox")
    assert night.cash() == {"Ana": 9, "Bo": 4, "Cy": 0}


def test_a_waiting_start_that_another_phone_beat_is_not_called_saved(night, player_phone):
    night.end()
    ana = player_phone(night, "Ana")
    ana.go_offline()
    ana.tap("Start session 2")
    night.start("Ana", "Bo", "Cy", date=datetime.date.today())
    ana.reconnect()
    ana.sees("Session 2 has already started")
    ana.does_not_see("Now saved")


def test_a_form_that_must_not_wait_stays_on_screen_through_offline_and_a_new_sign_in(phone, night):
    phone.open(night.url("delete"))
    name = phone.page.locator("[name=name]")
    name.fill("Friday")
    phone.context.set_offline(True)
    phone.tap("Delete it")
    phone.sees("did not answer. What you entered is still here")
    assert phone.page.evaluate("localStorage.length") == 0

    Session.objects.all().delete()
    phone.context.set_offline(False)
    phone.sees("Signed out", within="#status")
    phone.tap("Delete it")
    phone.sees("The sign-in had expired")
    expect(name).to_have_value("Friday")

    phone.context.request.get("/sign-in/for-the-tests/")
    phone.does_not_see("Signed out")
    assert Campaign.objects.exists()
    phone.tap("Delete it")
    phone.sees("Deleted Friday")
