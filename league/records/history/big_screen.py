"""What the big screen shows: the session being played, or else the last one."""

from dataclasses import dataclass, field

from league.models import Campaign, EffectUse, TitleChange
from league.records.cards.box import load_box
from league.records.history.night import ResultLine
from league.records.order import latest_session, open_session
from league.records.play.board import Slot, load_board
from league.records.play.results import load_deciders
from league.records.play.ring import Ring, load_ring
from league.records.play.standings import Standing, night_winners, standings
from league.records.play.table import Seated, Table, load_table
from league.records.titles.lineage import Lineage, Reign, load_lineages


@dataclass(frozen=True)
class Crowning:
    """The newest deed of the session that made a champion who still reigns."""

    revision: int
    belts: list[str]
    reign: Reign


@dataclass(frozen=True)
class Billboard:
    table: Table | None
    titles: list[Lineage]
    standings: list[Standing]
    winners: list[Seated]
    results: list[ResultLine]
    crowning: Crowning | None = None
    booked: list[Slot] = field(default_factory=list)
    # Only once both picks are in: until then they are secret.
    in_the_ring: Ring | None = None

    @property
    def round_results(self) -> list[ResultLine]:
        number = self.table.round.number if self.table else None
        return [line for line in self.results if line.result.round_number == number]

    @property
    def unbooked(self) -> range:
        """The numbers of the matches to come, at a table that does not use the booking board."""
        if self.table is None or self.table.session.ended:
            return range(0)
        return range(len(self.round_results) + len(self.booked) + 1, self.table.matches_due + 1)

    @property
    def picks(self) -> list[tuple[Seated, list[str]]]:
        assert self.table
        taken = [
            (pick.player_id, pick.card.name if pick.card else f"${pick.money}") for pick in self.table.picks
        ]
        return [(player, [name for pk, name in taken if pk == player.id]) for player in self.table.players]


def load_billboard(campaign: Campaign) -> Billboard:
    playing = open_session(campaign)
    session = playing or latest_session(campaign)
    table = load_table(campaign, session) if session else None
    lineages = load_lineages(campaign, table.box if table else load_box(campaign), as_of=playing)
    titles = [lineage for lineage in lineages if not lineage.belt.retired]
    if table is None:
        return Billboard(None, titles, [], [], [])
    deciders = load_deciders(EffectUse.live.filter(session=session)) if table.results else {}
    results = {result.id: ResultLine(result, [], deciders.get(result.id, "")) for result in table.results}
    for lineage in lineages:
        for reign in lineage.reigns:
            if reign.match_id in results:
                results[reign.match_id].belts_won.append(lineage.belt.name)
    ring = load_ring(table) if playing else None
    return Billboard(
        table=table,
        titles=titles,
        standings=standings(table),
        winners=[] if playing else night_winners(table),
        results=list(results.values()),
        crowning=_crowning(table, titles),
        booked=[slot for slot in load_board(table).slots if not slot.played] if playing else [],
        in_the_ring=ring if ring and ring.picks_are_in else None,
    )


def _crowning(table: Table, titles: list[Lineage]) -> Crowning | None:
    changes = TitleChange.live.filter(session=table.session, wrestler__isnull=False)
    # A later change to a belt replaces an earlier one.
    in_order = changes.order_by("position", "id").values_list("belt_id", "entry__revision")
    revisions = {table.box.belt_id(belt_id): revision for belt_id, revision in in_order}
    reigning = [
        (revisions[t.belt.pk], t.belt.name, t.current) for t in titles if t.belt.pk in revisions and t.current
    ]
    if not reigning:
        return None
    newest, _, reign = max(reigning, key=lambda row: row[0])
    return Crowning(newest, [name for revision, name, _ in reigning if revision == newest], reign)
