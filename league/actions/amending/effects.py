"""Rewriting what cards' effects did in one stored match."""

from collections.abc import Sequence

from league.actions.deeds import Deed
from league.actions.play.effects import limit_subject, write_uses
from league.models import EffectUse, Match
from league.records.amending.effects import recorded_lines, recorded_uses
from league.records.play.proposals import EffectLine
from league.records.play.table import Table


def settle_uses(doing: Deed, table: Table, match: Match, due: Sequence[EffectLine]) -> dict[str, EffectUse]:
    """Returns those that now stand, by their lines' keys."""
    uses, kept = recorded_uses(match, table.box), {}
    for was in recorded_lines(table, uses):
        use, lines = uses[was.key], [line for line in due if line.key == was.key]
        if lines and _gist(lines) == _gist([was]):
            kept[was.key] = use
            doing.edit(use, decided=any(line.decided for line in lines))
            continue
        doing.edit(use, voided=True)
        if was.part.card and use.tag:
            # Once a later match has used the limit that this gives back, this cannot be undone.
            spans = (table.round, table.session)
            doing.writes(*(limit_subject(span, was.part.card.id, use.tag) for span in spans))
    return kept | write_uses(doing, table, [line for line in due if line.key not in kept], match=match)


def _gist(lines: Sequence[EffectLine]) -> tuple[object, ...]:
    first, sentence = lines[0], "; ".join(line.sentence for line in lines)
    return sentence, first.part.card, first.player, first.chosen_side, first.chosen_player, first.die
