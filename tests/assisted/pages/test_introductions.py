"""The billing of a match, at the table."""

import datetime
import re

from django.db import connection
from django.test.utils import CaptureQueriesContext
from lxml import html

from league.assisted.actions import board
from league.assisted.actions.pending import begin_rematch
from league.cards.icons import ICONS
from league.table.queries.board import load_board
from tests.assisted.pages.screen import roll
from tests.assisted.pages.steps import pick
from tests.cast import FIRST_NIGHT
from tests.matches.scorebook import words
from tests.notes.cast import on_challenge


def billing(page):
    return words(re.search(r'(?s)<section class="billing.*?</section>', page)[0])


def next_week(night, weeks=1):
    night.end()
    night.usual_night(FIRST_NIGHT + datetime.timedelta(weeks=weeks))


def test_a_match_is_billed_with_its_belt_its_series_and_its_story(screen, night):
    for winner, loser in (("Ox", "Rex"), ("Ox", "Rex"), ("Rex", "Ox")):
        night.match(winner, loser)
    next_week(night)
    screen.begin("Rex", "Ox")
    assert billing(screen.answer.text) == (
        "Fair for the World title Tulsa · pays 2/1 · calls for Technical Rex Ana · World 1–2 so far Ox Bo "
        "Rematch. Rex took the World title from Ox in session 1."
    )
    assert screen.answer.text.count('class="portrait"') == 2


def test_skills_have_their_icons_in_the_billing_and_the_reasons_for_the_dice(screen, night):
    night.edit("wrestlers", "Rex", skills=["Technical"])
    screen.begin("Rex", "Ox")
    page = html.fromstring(screen.answer.text)
    for place in ("//*[contains(@class, 'billing')]", "//*[@role='group'][@aria-label='Rex']"):
        assert page.xpath(f"{place}//span[contains(., 'Technical')]/svg/path/@d") == [ICONS["cog"]]


def test_the_billing_makes_room_for_the_dice(screen):
    assert 'class="billing' not in roll(screen.begin("Doc", "Kid", "Gala")).answer.text
    assert "Omaha Doc Cy" in screen.text


def test_one_pick_is_not_billed(owner_client, night):
    owner_client.post(night.url("pending-begin"), {"event": night.card("Fair").id})
    assert 'class="billing' not in pick(owner_client, night, "Kid").text


def test_a_rematch_with_its_belts_switched_off_is_for_no_title(screen, night):
    entry = night.match("Ox", "Rex", event="Fair")
    begin_rematch(night.table, night.table.results[0], event=night.card("Fair"), after=entry)
    assert billing(screen.look().answer.text).startswith("Fair Tulsa")
    assert "Rematch. Ox won their last meeting, earlier tonight." in screen.text


def test_the_scorebook_bills_the_two_who_were_tapped(owner_client, night):
    night.match("Kid", "Doc")
    pair = {"winner": night.card("Doc").id, "loser": night.card("Kid").id}
    assert billing(owner_client.get(night.url("match-preview"), pair).text) == (
        "0–1 so far Going in: Rematch. Kid won their last meeting, earlier tonight."
    )


def test_a_save_does_not_make_the_billing_read_earlier_nights_again(screen, night):
    def queries_after_a_save():
        screen.begin("Rex", "Ox")
        night.match("Kid", "Doc", event="Gala")
        with CaptureQueriesContext(connection) as asked:
            screen.look()
        assert "Kid" not in billing(screen.answer.text)
        assert sum('FROM "league_match"' in query["sql"].partition("WHERE")[0] for query in asked) == 1
        night.match("Ox", "Rex", event="Fair")
        return len(asked)

    counts = set()
    for week in (1, 2, 3):
        next_week(night, week)
        counts.add(queries_after_a_save())
    assert len(counts) == 1


def test_the_big_screen_bills_a_booked_match_and_then_its_wrestlers(screen, night, spectator_client):
    def shown():
        return words(spectator_client(night).get(night.url("big-screen")).text)

    night.switch(booking_board=True).trade("Mags", "Bo")
    board.reveal_events(night.stamp(), table=night.table, events=[night.card("Fair")])
    for name in ("Ana", "Bo"):
        slot = load_board(table := night.table).slots[0]
        board.place_pawn(night.stamp(), table=table, slot=slot, player=night.player(name))
    for challenged, promo in (("Bo", "Tonight I collect"), ("Cy", "You are next")):
        on_challenge(night, night.challenge("Ana", challenged, 0, accepted=True), promo)
    assert "Up next · Fair · Tulsa ? Ana v ? Bo Ana calls out Cy" in shown()
    pick(screen.client, night, "Kid")
    assert "Kid" not in shown()
    pick(screen.client, night, "Ox")
    assert (
        "In the ring · Fair For the World title Kid Ana v Ox Bo "
        "A win would make Kid a champion for the first time. Ana calls out Bo · accepted “Tonight I collect”"
    ) in shown()
