"""What release 0.2.0 stored about matches, on a phone or in its records."""

from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from league.models import Match, Payment, PendingMatch
from tests.assisted.pages.steps import begin_with_picks, send
from tests.backups.archives import backed_up, repacked, restored, unpacked
from tests.carded import give, paid_by_cards, play
from tests.cast import Group
from tests.matches.scorebook import words

FLAGS = ("between_players", "cut_short")


def post_as_waiting(client, night, path, body):
    night.campaign.refresh_from_db()
    body = f"csrfmiddlewaretoken=x&token=waited&based_on={night.campaign.revision}&{body}&follows="
    answer = client.post(f"/c/{night.campaign.pk}/{path}", body, "application/x-www-form-urlencoded")
    assert answer.status_code == 302


@pytest.fixture
def ids(night):
    give(night, "Rex", "Toll", "opponent pays you $3 if you win")
    named = {name: night.card(name).id for name in ("Rex", "Ox", "Rumble", "Delta")}
    return named | {"World": night.belt("World").id, "TV": night.belt("TV").id, "Cy": night.player("Cy").id}


def test_a_scorebook_result_that_waited_on_a_phone_is_saved(owner_client, night, ids):
    body = (
        "round=1&entered_in=&reopens=&winner={Rex}&loser={Ox}&rematch=&effects=on"
        "&cards=hand0%3Dplayer{Cy}%2C2%2Cc{Delta}&event={Rumble}&new_event=&new_wrestler="
        "&vacant_shown={TV}&stakes={TV}&winner_purse=9&loser_purse=4&dice=5&offered={World}"
        "&note=A+classic&stars=4"
    )
    post_as_waiting(owner_client, night, "table/match/", body.format(**ids))
    assert night.cash() == {"Ana": 12, "Bo": 1, "Cy": 7}
    assert (night.champion("World"), night.champion("TV")) == ("Ox", "Rex")
    assert Match.live.values_list("note", "stars").get() == ("A classic", 4)


def test_an_assisted_result_that_waited_on_a_phone_is_saved(owner_client, night, ids):
    begin_with_picks(owner_client, night.switch(assistant=True, booking_board=False))
    send(owner_client, night, "dice", red=9, blue=5, winner_purse=10, loser_purse=4)
    pending = PendingMatch.objects.get()
    body = (
        "seen={seen}&effects=on&cards=&offered={World}&taken={World}&note="
        "&paid_red=&paid_blue=6&dice=&take_{Delta}="
    )
    path = f"table/ring/{pending.pk}/save/"
    post_as_waiting(owner_client, night, path, body.format(seen=pending.changed, **ids))
    # Rex and Ox roll two dice each.
    assert (night.cash(), night.champion("World")) == ({"Ana": 13, "Bo": 3, "Cy": 4}, "Rex")


@pytest.fixture
def flags(night):
    """A payment between players that is cut short, and two with the bank that look like one."""
    give(night, "Rex", "Toll", "opponent pays you $9", "you pay $2 then opponent collects $2")
    play(night, "Rex", "Doc")
    assert ("Cy", -4, "Toll (to Ana, cut from $9)") in paid_by_cards()
    return [(True, True)] * 2 + [(False, False)] * 2


def flags_in(campaign):
    return list(Payment.live.filter(campaign=campaign, kind="effect").order_by("id").values_list(*FLAGS))


def test_an_older_archives_payments_get_their_flags(owner_client, night, flags):
    assert flags_in(night.campaign) == flags
    parts = unpacked(backed_up(night.campaign))
    for row in parts["payment"]:
        del row["between_players"], row["cut_short"]
    [copy] = restored(repacked(parts, night.campaign), as_copies=True)
    assert flags_in(copy) == flags
    page = words(owner_client.get(Group(copy).url("session", 1)).text)
    assert all(line in page for line in ("Cy paid Ana $4", "Ana paid $2", "Cy got $2"))


def test_an_older_databases_payments_get_their_flags(night, flags):
    Payment.objects.update(between_players=False, cut_short=False)
    migration = import_module("league.migrations.0013_payment_flags")
    migration.read_the_reasons(apps, connection.schema_editor())
    assert flags_in(night.campaign) == flags
