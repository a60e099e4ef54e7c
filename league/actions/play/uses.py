"""Using an optional effect, or playing a plot card that has effects."""

from collections.abc import Mapping, Sequence

from league.actions import subjects
from league.actions.deeds import Deed, Moment, Stamp, play
from league.actions.play.effects import write_payouts, write_uses
from league.actions.play.hands import write_play
from league.actions.play.ring import dice_changes
from league.models import EffectUse, Entry, PendingMatch
from league.records.cards.box import CardFace
from league.records.play.proposals import EffectLine, Payout
from league.records.play.ring import Ring, Throws
from league.records.play.table import Table


def use_in_the_ring(
    stamp: Stamp,
    *,
    table: Table,
    ring: Ring,
    lines: Sequence[EffectLine],
    throws: Throws,
    swaps: Mapping[str, CardFace],
) -> Entry:
    """`lines` share one key. `swaps` are the wrestlers who step in, by side. Any cash moves with the match."""
    with play(stamp, "effect", table.moment) as doing:
        _write_use(doing, table, lines, ring.pending)
        changes = dice_changes(ring, throws)
        for side, wrestler in swaps.items():
            changes.append(f"{wrestler.name} steps in for {getattr(ring, side).wrestler.name}")
            doing.edit(ring.pending, **{f"{side}_id": wrestler.id})
        doing.edit(ring.pending, throws=throws.stored())
        doing.writes(subjects.field(PendingMatch, ring.pending.pk, "uses"))
        PendingMatch.objects.filter(pk=ring.pending.pk).update(changed=doing.entry.revision)
        doing.says(_summary(lines, changes))
    return doing.entry


def play_between_matches(
    stamp: Stamp, *, table: Table, lines: Sequence[EffectLine], payouts: Sequence[Payout]
) -> Entry:
    with play(stamp, "plot", table.moment) as doing:
        write_payouts(doing, payouts, _write_use(doing, table, lines, None))
        doing.says(_summary(lines, []))
    return doing.entry


def _write_use(
    doing: Deed, table: Table, lines: Sequence[EffectLine], pending: PendingMatch | None
) -> dict[str, EffectUse]:
    if (plot := lines[0].part.plot) and lines[0].player:
        write_play(doing, table, lines[0].player, plot)
    return write_uses(doing, table, lines, pending=pending)


def _summary(lines: Sequence[EffectLine], changes: list[str]) -> str:
    first = lines[0]
    did = "; ".join(changes or filter(None, (line.told for line in lines)))
    verb = "played" if first.part.plot else "used"
    what = (
        f"{first.player.name} {verb} {first.part.name}"
        if first.player and (first.optional or first.part.plot)
        else first.part.name
    )
    return f"{what}: {did}" if did else what
