from collections import Counter

import pytest
from django.urls import reverse
from django.utils import timezone

from league.campaigns.actions import create_campaign
from league.cards.queries.catalogue import load_catalogue
from league.computer import demo, exhibition
from league.journal.queries.invariants import campaign_problems
from league.models import Campaign, Challenge, EffectUse, Entry, Holding, Match, Placement, Seat, Session
from league.seasons.queries.calendar import load_seasons
from league.table.queries.table import load_scene, load_table
from league.titles.queries.lineage import load_lineages
from tests.backups.archives import backed_up, records, restored
from tests.cast import Group
from tests.computer.test_demo_notes import check as check_the_writing

PLAYERS = ["Ana", "Bo", "Cy", "Di", "Ed"]


def played(name, *, players=PLAYERS[:2], seed=1):
    campaign = create_campaign(name=name)
    demo.play_sessions(campaign, sessions=1, players=players, seed=seed)
    return campaign


def check_it_is_eight_eventful_nights_and_a_ninth_in_round_two(campaign):
    table = load_scene(campaign).table
    assert (table.session.number, table.round.number, table.session.date) == (9, 2, timezone.localdate())
    assert Session.live.filter(ended=True).count() == 8
    assert [(len(season.nights), season.finished) for season in load_seasons(campaign)] == [
        (6, True),
        (3, False),
    ]
    assert set(Entry.objects.values_list("author", flat=True)) == {demo.DEMO_AUTHOR}
    reigns = [
        reign for lineage in load_lineages(campaign, load_catalogue(campaign)) for reign in lineage.reigns
    ]
    assert {reign.how for reign in reigns} == {"won", "won vacant", "vacated"}
    assert max(reign.defences or 0 for reign in reigns) >= 5
    assert Match.live.filter(red_odds=None).get().winner == ""
    assert not Match.live.filter(with_effects=False).exists()
    used = set(EffectUse.live.values_list("name", flat=True))
    # An optional effect, one with a price, a forced reroll, a die's worth of cash and a plot card.
    assert {"Iron Jaw", "Black Bag", "Low Ceiling", "Gusher", "Possum in the Ring"} <= used
    assert EffectUse.live.filter(decided=True).exclude(match__winner="").exists()
    assert set(Challenge.live.values_list("accepted", flat=True)) == {True, False}
    assert set(Seat.live.filter(session__ended=True).values_list("goal_met", flat=True)) == {True, False}
    assert Holding.live.filter(how="traded").exists()
    assert Placement.live.count() >= 8
    assert Challenge.live.exclude(promo="").count() >= 15


def check_it_comes_back_from_a_backup_row_for_row(campaign):
    before, data = records(campaign), backed_up()
    Group(campaign).add("wrestlers", "Latecomer")
    assert restored(data) == [campaign]
    assert records(campaign) == before
    assert list(campaign_problems(Campaign.objects.get())) == []


def test_the_demo_opens_from_the_first_page_is_made_only_once_and_is_whole(owner_client):
    """It takes seconds to make, so one serves every check."""
    for _ in range(2):
        page = owner_client.post(reverse("demo"), follow=True)
        assert "Resume session" in " ".join(page.text.split())
    demo.ensure_demo()
    campaign = Campaign.objects.get()
    assert campaign.name == "Demo"
    check_it_is_eight_eventful_nights_and_a_ninth_in_round_two(campaign)
    check_the_writing(campaign)
    check_it_comes_back_from_a_backup_row_for_row(campaign)


def test_a_demo_that_fails_part_way_leaves_nothing(db, monkeypatch):
    monkeypatch.setattr(exhibition.Exhibition, "finish", lambda self: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        demo.ensure_demo()
    assert not Campaign.objects.exists()


@pytest.mark.parametrize("seats", [2, 5])
@pytest.mark.sweep
def test_everybody_makes_six_picks_and_plays_six_matches_without_a_warning(db, monkeypatch, seats):
    warnings, record = [], exhibition.record_match

    def watched(stamp, *, table, proposal):
        warnings.extend(proposal.warnings)
        return record(stamp, table=table, proposal=proposal)

    monkeypatch.setattr(exhibition, "record_match", watched)
    campaign = played("Played", players=PLAYERS[:seats])
    table = load_table(campaign, Session.live.get(ended=True))
    fought = Counter(pk for result in table.results for pk in (result.red_player_id, result.blue_player_id))
    assert fought == Counter(pick.player_id for pick in table.picks) == dict.fromkeys(table.seats, 6)
    assert not warnings


def test_the_seed_decides_the_whole_story(db):
    first, again, other = (
        list(played(name, seed=seed).entries.order_by("revision").values_list("summary"))
        for name, seed in (("A", 1), ("B", 1), ("C", 2))
    )
    assert first == again != other


def test_a_long_run_of_nights_sets_goals_that_are_judged_without_reading_the_history(db, monkeypatch):
    monkeypatch.delattr(exhibition, "Book")
    played("Played")
    assert [(bool(seat.goal_kind), seat.goal_judged) for seat in Seat.live.all()] == [(True, True)] * 2
