"""What the big screen shows: the session being played, or else the last one."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from league.cards.queries.catalogue import CardFace, load_catalogue
from league.commentary.queries.contenders import Contender, contenders
from league.commentary.queries.introduction import Introduction, Promo, introduce_ring, standing_promos
from league.commentary.queries.track_record import track_record_at
from league.journal.queries.order import latest_session, open_session
from league.models import Campaign, Card, EffectUse, TitleChange
from league.record_book.queries.night import ResultLine
from league.table.queries.board import Board, Slot, load_board
from league.table.queries.pending import Ring, load_ring
from league.table.queries.results import Result, best_rated, load_deciders
from league.table.queries.standings import Standing, night_winners, standings
from league.table.queries.table import Seated, Table, load_table
from league.titles.queries.lineage import Lineage, Reign, load_lineages


@dataclass(frozen=True)
class Crowning:
    """The newest entry of the session that made a champion who still reigns."""

    revision: int
    belts: list[str]
    reign: Reign


@dataclass(frozen=True)
class NextUp:
    """A match whose wrestlers are not both known. A corner with no player is None."""

    event: CardFace
    red: Seated | None = None
    blue: Seated | None = None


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
    introduction: Introduction | None = None
    next_up: NextUp | None = None
    promo: Promo | None = None
    caught_up: bool = False
    # By belt id.
    contenders: dict[int, list[Contender]] = field(default_factory=dict)

    @property
    def title_scenes(self) -> list[tuple[Lineage, list[Contender]]]:
        return [(title, self.contenders.get(title.belt.pk, [])) for title in self.titles]

    @property
    def last_corners(self) -> list[CardFace]:
        """Of the last result, its winner first."""
        assert self.table
        last = self.results[-1].result
        return [self.table.catalogue.cards[pk] for pk in (last.winner_id, last.loser_id)]

    @property
    def rosters(self) -> list[tuple[Seated, list[CardFace], list[str]]]:
        """Each player's wrestlers, and what else they drafted."""
        assert self.table
        the_rest = defaultdict(list)
        for pick in self.table.picks:
            if not (pick.card and pick.card.kind == Card.Kind.WRESTLER):
                the_rest[pick.player_id].append(pick.card.name if pick.card else f"${pick.money}")
        return [(player, self.table.roster(player), the_rest[player.id]) for player in self.table.players]

    @property
    def match_of_the_night(self) -> Result | None:
        return best_rated(line.result for line in self.results)

    @property
    def winning_rosters(self) -> list[CardFace]:
        assert self.table
        return [wrestler for player in self.winners for wrestler in self.table.roster(player)]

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
    lineages = load_lineages(campaign, table.catalogue if table else load_catalogue(campaign), as_of=playing)
    titles = [lineage for lineage in lineages if not lineage.belt.retired]
    if table is None:
        return Billboard(None, titles, [], [], [])
    deciders = load_deciders(EffectUse.live.filter(session=session)) if table.results else {}
    results = {result.id: ResultLine(result, [], deciders.get(result.id, "")) for result in table.results}
    for lineage in lineages:
        for reign in lineage.reigns:
            if reign.match_id in results:
                results[reign.match_id].belts_won.append(lineage.belt.name)
    record = track_record_at(table)
    billboard = Billboard(
        table=table,
        titles=titles,
        standings=standings(table),
        winners=[] if playing else night_winners(table),
        results=list(results.values()),
        crowning=_crowning(table, titles),
        caught_up=record.caught_up,
        contenders={title.belt.pk: contenders(record, table.catalogue, title.belt.pk) for title in titles},
    )
    if not playing:
        return billboard
    ring, board = load_ring(table), load_board(table)
    promos = standing_promos(table, board)
    billboard = replace(billboard, booked=[slot for slot in board.slots if not slot.played])
    if ring and ring.picks_are_in:
        theirs = [promo for promo in promos if promo.players == {ring.red.player, ring.blue.player}]
        introduction = introduce_ring(table, ring, record)
        return replace(billboard, in_the_ring=ring, introduction=introduction, promo=_newest(theirs))
    return replace(billboard, next_up=_next_up(table, board, ring), promo=_newest(promos))


def _newest(promos: list[Promo]) -> Promo | None:
    return promos[-1] if promos else None


def _next_up(table: Table, board: Board, ring: Ring | None) -> NextUp | None:
    """A result keeps the stage until the next match is begun."""
    # Not the ring's own players: without a booking, those would say whose wrestler was picked.
    slot = board.slot_of(ring.event) if ring else board.next_up
    if slot and (ring or not table.round_results):
        return NextUp(slot.event, *slot.players)
    return NextUp(ring.event) if ring else None


def _crowning(table: Table, titles: list[Lineage]) -> Crowning | None:
    changes = TitleChange.live.filter(session=table.session, wrestler__isnull=False)
    # A later change to a belt replaces an earlier one.
    in_order = changes.order_by("position", "id").values_list("belt_id", "entry__revision")
    revisions = {table.catalogue.belt_id(belt_id): revision for belt_id, revision in in_order}
    reigning = [
        (revisions[t.belt.pk], t.belt.name, t.current) for t in titles if t.belt.pk in revisions and t.current
    ]
    if not reigning:
        return None
    newest, _, reign = max(reigning, key=lambda row: row[0])
    return Crowning(newest, [name for revision, name, _ in reigning if revision == newest], reign)
