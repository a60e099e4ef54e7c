"""What a deed can be done to right now, whether or not a session is being played."""

from dataclasses import dataclass

from league.models import Campaign
from league.records.cards.box import Box, load_box
from league.records.play.table import Table, open_table
from league.records.titles.champions import HeldBelt, load_belts


@dataclass(frozen=True)
class Scene:
    campaign: Campaign
    table: Table | None
    box: Box
    belts: list[HeldBelt]


def load_scene(campaign: Campaign) -> Scene:
    if table := open_table(campaign):
        return Scene(campaign, table, table.box, table.belts)
    box = load_box(campaign)
    return Scene(campaign, None, box, load_belts(campaign, box))
