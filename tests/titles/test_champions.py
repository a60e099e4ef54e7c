"""The table's quick look-up of champions against the lineage."""

import datetime
from random import Random

import pytest

from league.cards.queries.catalogue import load_catalogue
from league.corrections.actions.catching_up import Champion, catch_up
from league.journal.queries.order import place
from league.models import Session
from league.titles.queries.champions import load_belts
from league.titles.queries.lineage import load_successions
from tests.cast import FIRST_NIGHT

WRESTLERS = ["Rex", "Kid", "Ox", "Doc"]


def move_a_belt(group, luck):
    belt, (one, other) = luck.choice(["World", "TV"]), luck.sample(WRESTLERS, 2)
    if luck.random() < 0.6:
        return group.match(one, other, stakes=["TV"] * (luck.random() < 0.5))
    if group.champion(belt) and luck.random() < 0.4:
        return group.vacate(belt)
    return group.award(belt, one if group.champion(belt) != one else other)


@pytest.mark.parametrize("seed", range(4))
def test_both_name_the_same_champions_after_every_session(group, seed):
    luck = Random(seed)
    catch_up(group.stamp(), champions=[Champion("TV", "Mags")])
    for week in luck.choices(range(3), k=4):
        group.usual_night(FIRST_NIGHT + datetime.timedelta(weeks=week))
        for _ in range(4):
            entry = move_a_belt(group, luck)
            if luck.random() < 0.2:
                group.undo(entry)
        group.end()
    catalogue = load_catalogue(group.campaign)
    lineages = load_successions(group.campaign, catalogue)
    for session in Session.live.all():
        quick = {belt.id: belt.holder for belt in load_belts(group.campaign, catalogue, as_of=session)}
        end = place(session.date, session.number + 1, -1)
        assert quick == {belt_id: lineage.holder_before(end) for belt_id, lineage in lineages.items()}
