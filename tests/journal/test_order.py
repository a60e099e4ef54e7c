import pytest
from django.db import connection
from django.urls import reverse

from league.campaigns.actions import create_campaign
from league.cards.queries.decks import DECKS
from tests.cast import Group

# A dictionary's order would put the quoted name under Z, and “#1” after the underscore.
NAMES = ['"Zed"', "#1 Fan", "_Ace", "El Toro", "El-Rey", "Élan", "ßam", "Ωmega"]


@pytest.fixture
def jumbled(db):
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            for table in ("card", "player", "sticker", "plot"):
                cursor.execute(f'ALTER TABLE league_{table} ALTER "key" TYPE text COLLATE "en-x-icu"')
    group = Group(create_campaign(name="Friday"))
    for slug in ("wrestlers", "players", "stickers", "plots"):
        for name in reversed(NAMES):
            group.add(slug, name)
    return group


def test_names_sort_the_same_under_any_collation(jumbled, owner_client):
    catalogue = jumbled.catalogue()
    for rows in (catalogue.deck("wrestler"), catalogue.people(), DECKS["plots"].rows(jumbled.campaign)):
        assert [row.name for row in rows] == NAMES
    for query in ({}, {"o": "1"}):
        page = owner_client.get(reverse("admin:league_sticker_changelist"), query)
        assert [row.name for row in page.context["cl"].result_list] == NAMES
    found = owner_client.get(jumbled.url("search"), {"q": "el"}).context["hits"].rows
    assert [hit.subject for hit in found if hit.kind == "Sticker"] == NAMES[3:6]
