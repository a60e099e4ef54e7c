"""A session summed up, for its page and its printed sheet."""

from collections import defaultdict
from dataclasses import dataclass

from league.models import Belt, Placement
from league.phrases import counted
from league.records.lineage import Lineage, Reign, load_lineages
from league.records.prose import Mention, Prose, say
from league.records.results import Result
from league.records.standings import Standing, night_winners, standings
from league.records.table import Seated, Table


@dataclass(frozen=True)
class ChampionLine:
    belt: Belt
    reign: Reign | None
    words: Prose

    @property
    def story(self) -> str:
        return str(self.words)


@dataclass(frozen=True)
class ResultLine:
    result: Result
    belts_won: list[str]


@dataclass(frozen=True)
class Night:
    table: Table
    standings: list[Standing]
    winners: list[Seated]
    champions: list[ChampionLine]
    results: list[ResultLine]
    stickers: list[Placement]


def load_night(table: Table) -> Night:
    lineages = load_lineages(table.campaign, table.box, as_of=table.session)
    belts_won = defaultdict(list)
    for lineage in lineages:
        for reign in lineage.reigns:
            belts_won[reign.match_id].append(lineage.belt.name)
    placed = Placement.live.filter(session=table.session).select_related("sticker", "card")
    return Night(
        table=table,
        standings=standings(table),
        winners=night_winners(table),
        champions=[
            ChampionLine(lineage.belt, lineage.current, _story(table, lineage))
            for lineage in lineages
            if lineage.current or not lineage.belt.retired
        ],
        results=[ResultLine(result, belts_won[result.id]) for result in table.results],
        stickers=list(placed.order_by("position", "id")),
    )


def _story(table: Table, lineage: Lineage) -> Prose:
    if not lineage.reigns:
        return say("No champion yet")
    reign, tonight = lineage.reigns[-1], table.session.number
    when = {None: "after the session", 0: "in the draft"}.get(
        reign.round_number, f"in round {reign.round_number}"
    )
    if reign.wrestler is None:
        return say("Vacated {}", when) if reign.session_number == tonight else say("Still vacant")
    defences = sum(session == tonight for _, session, _ in reign.defended_at)
    if reign.session_number == tonight:
        how = say("beat {}", Mention("card", reign.beat.id, reign.beat_name)) if reign.beat else "awarded"
        return say("New: {} {}{}", how, when, f"; {counted(defences, 'defence')}" if defences else "")
    if defences:
        return say("Retained: {} tonight", counted(defences, "defence"))
    return say("Retained: no defence tonight" if table.holder(reign.wrestler) else "Dormant: not on a roster")
