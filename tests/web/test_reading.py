"""A page is read from one snapshot, whatever is saved meanwhile."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, connections

from league.devices.owner_links import owner
from league.models import Campaign
from tests.cast import Group


def on_another_connection(work):
    def then_close():
        try:
            work()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(1) as thread:
        thread.submit(then_close).result()


@pytest.mark.parametrize("page", ["table", "home", "standings"])
def test_a_page_shows_nothing_that_was_saved_after_it_began(page, transactional_db, night, owner_client):
    elsewhere, saved = Group(Campaign.objects.get()), []

    def newcomer_wins():
        name = f"Newcomer {len(saved)}"
        elsewhere.add("wrestlers", name)
        elsewhere.trade(name, "Ana")
        saved.append(elsewhere.match(name, elsewhere.champion("World")))

    def save_after_each_query(execute, sql, *rest):
        answer = execute(sql, *rest)
        if "league_" in sql:
            on_another_connection(newcomer_wins)
        return answer

    with connection.execute_wrapper(save_after_each_query):
        response = owner_client.get(night.url(page))
    assert len(saved) > 3
    assert response.status_code == 200
    assert "Newcomer" not in response.text


def test_first_visits_that_write_still_can(transactional_db, night, owner_client, spectator_client):
    assert owner_client.get(night.url("invite")).status_code == 200
    assert spectator_client(night).get(night.url("big-screen")).status_code == 200
    user = owner()
    user.set_password("changed on another device")
    user.save()
    assert owner_client.get(night.url("table")).url.startswith("/sign-in/")
