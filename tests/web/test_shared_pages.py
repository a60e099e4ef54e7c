"""The scorebook is drawn once for a table's phones, and each still gets just what it would have been drawn."""

import random
import re
from contextlib import suppress
from unittest import mock

import pytest
from django.db import transaction
from django.http import HttpResponse
from django.test import Client

from league.assisted.actions.pending import begin_match, pick_wrestler
from league.journal.queries.order import open_session
from league.matches.views import scorebook
from league.models import Entry, Match
from league.refusal import Refusal
from league.table.views import table as table_views
from league.web import shared_pages
from league.web.access import visit_of
from tests.corrections.corrector import amendment, correct, preview, voiding
from tests.journal.random_entries import random_entry

REFRESH = {"Ringside-Refresh": "yes"}
TOKEN = re.compile(r'name="(token|csrfmiddlewaretoken)" value="([^"]*)"')


@pytest.fixture
def phones(night, player_client):
    return [player_client(night, name) for name in ("Ana", "Bo", "Cy")]


@pytest.fixture
def drawn():
    with mock.patch.object(table_views, "scorebook_page", wraps=scorebook.scorebook_page) as page:
        yield page


def shown(phone, group, query="", headers=REFRESH):
    return TOKEN.sub(r"\1", phone.get(group.url("table") + query, headers=headers).text)


def drawn_afresh(phone, group, query="", headers=REFRESH):
    with mock.patch.object(shared_pages, "_is_like_any_other", return_value=False):
        return shown(phone, group, query, headers)


def tokens_on(page):
    found = {"token": [], "csrfmiddlewaretoken": []}
    for name, value in TOKEN.findall(page.text):
        found[name].append(value)
    return found


def result(night, winner, loser):
    purses = {"winner_purse": 9, "loser_purse": 4, "event": night.card("Rumble").id, "dice": 4}
    return {"winner": night.card(winner).id, "loser": night.card(loser).id, **purses}


def test_it_is_drawn_once_for_each_change(night, phones, drawn):
    for _ in range(2):
        night.pay("Ana", 3)
        assert len({shown(phone, night) for phone in phones}) == 1
    assert drawn.call_count == 2


def test_every_form_has_a_token_of_its_own_and_its_own_phones_csrf(night, phones, drawn):
    ana, bo = (tokens_on(phone.get(night.url("table"))) for phone in phones[:2])
    assert drawn.call_count == 1
    tokens = ana["token"] + bo["token"]
    assert len(set(tokens)) == len(tokens) >= 6
    strict = Client(enforce_csrf_checks=True)
    strict.cookies = phones[1].cookies

    def answers_to(page):
        sent = ({"csrfmiddlewaretoken": csrf} for csrf in page["csrfmiddlewaretoken"])
        return {strict.post(night.url("match-unasked"), form).status_code for form in sent}

    assert (answers_to(bo), answers_to(ana)) == ({302}, {403})


def test_two_phones_each_save_a_result_from_it(night, phones):
    tokens = [tokens_on(phone.get(night.url("table")))["token"][0] for phone in phones[:2]]
    phones[0].post(night.url("match"), result(night, "Rex", "Doc") | {"token": tokens[0]})
    phones[1].post(night.url("match"), result(night, "Ox", "Kid") | {"token": tokens[1]})
    assert [match.entry.author for match in Match.live.order_by("id")] == ["Ana", "Bo"]


@pytest.mark.parametrize("first", [0, 1])
def test_a_message_and_a_question_stay_on_their_phone(night, phones, first):
    match = Match.objects.get(entry=night.match("Rex", "Doc"))
    phones[0].post(night.url("next-round"), {"round": 0})
    session = phones[1].session
    session["unasked"] = [{"match": match.pk, "lines": [{"question": "Was there a chair?"}]}]
    session.save()
    pages = {seat: shown(phones[seat], night, headers={}) for seat in ([2, 0, 1], [0, 1, 2])[first]}
    assert [seat for seat in pages if "has already started" in pages[seat]] == [0]
    assert [seat for seat in pages if "Was there a chair?" in pages[seat]] == [1]


def test_a_spectator_and_a_stranger_are_not_sent_it(night, phones, spectator_client):
    watching = spectator_client(night)
    assert "Save result" in shown(phones[0], night)
    assert "Save result" not in shown(watching, night)
    assert Client().get(night.url("table"), headers=REFRESH).status_code == 302


def test_a_seats_move_is_told_to_each_phone_in_its_own_words(night, phones, player_client):
    shown(phones[1], night)
    newcomer = player_client(night, "Ana")
    assert "You can log results" in shown(newcomer, night)
    assert "You can log results" not in shown(phones[1], night)
    assert "has taken" in shown(phones[1], night)


def test_secret_picks_and_hands_change_nothing_in_it(night, phones):
    table = night.switch(assistant=True, plot_hands=True).table
    ana = night.player("Ana")
    pending = begin_match(table, event=night.card("Rumble"), players=[ana, night.player("Bo")])
    before = shown(phones[1], night, "?by_outcome")
    pick_wrestler(night.table, pending, side="red", wrestler=night.card("Kid"), picked_by=ana.id)
    for query in ("?by_outcome", ""):
        for phone in phones:
            assert shown(phone, night, query) == drawn_afresh(phone, night, query)
    after = shown(phones[1], night, "?by_outcome")
    assert after.count("Kid") == before.count("Kid")


def test_a_page_that_asks_who_it_is_for_is_not_kept(night, phones, drawn):
    drawn.side_effect = lambda request, table: HttpResponse(visit_of(request).author)
    assert [shown(phone, night) for phone in phones] == ["Ana", "Bo", "Cy"]


def test_a_revision_that_was_rolled_back_leaves_no_page_behind(night, phones):
    with transaction.atomic():
        night.pay("Ana", 71)
        assert "$71" in shown(phones[0], night)
        transaction.set_rollback(True)
    night.pay("Ana", 52)
    assert "$71" not in shown(phones[1], night)


def change_something(night, rng, done):
    matches = Entry.objects.filter(pk__in=Match.live.values("entry")).order_by("id")
    chance = rng.random()
    if open_session(night.campaign) is None:
        night.undo(done[-1])
    elif chance < 0.2:
        entry = Entry.objects.get(pk=rng.choice(done[-3:]).pk)
        (night.redo if entry.voided else night.undo)(entry)
    elif chance < 0.4 and matches:
        entry = rng.choice(matches)
        match = Match.live.get(entry=entry)
        correction = voiding(entry)
        if chance < 0.3 and match.red.name != match.blue.name:
            correction = amendment(entry, match.blue.name, match.red.name)
        preview(night, correction)
        done.append(correct(night, correction))
    elif chance < 0.45:
        night.switch(results_only=not night.campaign.results_only)
    else:
        done.append(random_entry(night, rng))


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(2))
def test_it_is_as_drawn_afresh_after_play_undo_and_corrections(night, phones, owner_client, drawn, seed):
    rng, done = random.Random(seed), [night.match("Rex", "Doc"), night.match("Kid", "Ox")]
    asks = [("", REFRESH), ("", REFRESH), ("", {}), ("?extra", REFRESH)]
    for _ in range(30):
        with suppress(Refusal):
            change_something(night, rng, done)
        query, headers = rng.choice(asks)
        for phone in rng.sample([*phones, owner_client], 3):
            assert shown(phone, night, query, headers) == drawn_afresh(phone, night, query, headers)
    assert drawn.call_count > 60
    assert {"match", "correction"} <= {entry.kind for entry in done}
