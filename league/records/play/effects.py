"""The effects that have been used tonight."""

from league.models import EffectUse, PendingMatch
from league.records.cards.box import Box
from league.records.cards.parts import CardPart
from league.records.play.table import Table
from league.records.prepared import Blank, Prepared

_USES = Prepared(lambda: EffectUse.live.filter(session=Blank("session")).order_by("position", "id"))
# A long night has few of these, however many effects it has seen.
_LIMITED_USES = Prepared(
    lambda: EffectUse.live.filter(session=Blank("session"), sentence__contains="once a ").order_by(
        "position", "id"
    )
)
_IN_THE_RING = Prepared(
    lambda: EffectUse.live.filter(pending=Blank("pending")).select_related("plot").order_by("id")
)


def ring_uses(pending: PendingMatch) -> list[EffectUse]:
    return _IN_THE_RING.objects(pending=pending.pk)


def load_uses(table: Table) -> list[EffectUse]:
    return _USES.objects(session=table.session.pk)


def last_used(table: Table) -> dict[tuple[str, str], int]:
    """The round in which each limited effect was last used in the table's results, by its part's key and its tag."""
    rounds = {result.id: result.round_number for result in table.results}
    return {
        (_part_key_of(use, table.box), use.tag.partition(".")[0]): rounds[use.match_id]
        for use in _LIMITED_USES.objects(session=table.session.pk)
        if use.match_id in rounds
    }


def part_key(part: CardPart, player_id: int | None = None) -> str:
    """For forms, and never stored: a restore may change the ids in it. `player_id` holds a plot card."""
    plot_id, card_id = part.plot.pk if part.plot else None, part.card.id if part.card else None
    return _key(plot_id, player_id, part.placement_id, card_id, part.space)


def line_key(use: EffectUse, box: Box) -> str:
    """The key that its line has in a proposal."""
    return ".".join(filter(None, (_part_key_of(use, box), use.tag)))


def _part_key_of(use: EffectUse, box: Box) -> str:
    player_id = use.player_id and box.players[use.player_id].id
    return _key(
        use.plot_id, player_id, use.placement_id, use.card_id and box.cards[use.card_id].id, use.space
    )


def _key(plot: int | None, player: int | None, placement: int | None, card: int | None, space: str) -> str:
    return f"p{plot}-{player}" if plot else f"s{placement}" if placement else f"c{card}{space}"
