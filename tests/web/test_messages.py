"""What Ringside says it did is what it did."""

import io

import pytest
from django.core.management import call_command
from django.urls import reverse

from league.campaigns.actions import create_campaign
from league.cards.queries.decks import BELTS
from league.cards.starter import add_starter_set
from league.score_sheets.files import session_sheet
from league.table.actions.cash import change_cash
from league.table.proposals import propose_cash
from tests.cast import Group


def test_a_player_with_nothing_to_pay_is_still_the_one_who_paid(night):
    table, ana, bo = night.table, night.player("Ana"), night.player("Bo")
    proposal = propose_cash(table, player=bo, amount=-3, reason="Fined", other=ana)
    assert change_cash(night.stamp(), table=table, proposal=proposal).summary == "Bo paid $0 to Ana: Fined"
    assert night.pay("Bo", -3, "Fined").summary == "Bo paid $0: Fined"


def test_the_starter_set_says_how_much_of_it_was_added(db):
    group = Group(create_campaign(name="Friday"))
    assert add_starter_set(group.stamp()).summary == "Added the starter set"
    assert add_starter_set(group.stamp()).summary == "Added nothing: the whole starter set is here already"
    BELTS.rows(group.campaign).first().delete()
    assert add_starter_set(group.stamp()).summary == "Added what was missing from the starter set: 1 card"


@pytest.mark.parametrize("kind", ["wrestlers", "titles", "sheet"])
def test_a_dry_run_says_what_it_would_import(night, tmp_path, kind):
    night.end()
    texts = {
        "wrestlers": "name\nNewcomer\n",
        "titles": "title,champion\nTV,Rex\n",
        "sheet": session_sheet(night.table.session).replace("2026-03-14", "2026-03-21"),
    }
    file, said = tmp_path / "file.txt", io.StringIO()
    file.write_text(texts[kind], encoding="utf-8")
    call_command("import", "Friday", kind, str(file), "--dry-run", stdout=said)
    assert "Would import" in said.getvalue()
    assert "Imported" not in said.getvalue()


@pytest.mark.parametrize("model", ["sticker", "match", "payment"])
@pytest.mark.parametrize("query", ["a " * 1200, "ﷺ" * 200], ids=["long", "long once keyed"])
def test_a_very_long_admin_search_is_cut_short(owner_client, night, model, query):
    page = owner_client.get(reverse(f"admin:league_{model}_changelist"), {"q": query})
    assert page.status_code == 200
    assert ("Only the first 200 characters were searched for." in page.text) == (len(query) > 200)
