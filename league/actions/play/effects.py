"""Storing what cards' effects did."""

from collections.abc import Iterable, Mapping

from league.actions import subjects
from league.actions.deeds import Deed
from league.actions.play.cash import write_payments
from league.models import Card, EffectUse, Match, Payment, PendingMatch, Round, Session, Sticker
from league.models.campaigns import NAME_LENGTH
from league.records.cards.parts import CardPart
from league.records.play.proposals import EffectLine, Payout
from league.records.play.table import Table


def write_uses(
    doing: Deed,
    table: Table,
    lines: Iterable[EffectLine],
    *,
    match: Match | None = None,
    pending: PendingMatch | None = None,
) -> dict[str, EffectUse]:
    """By the lines' keys. A plot card with several effects is played once, so it has one."""
    uses: dict[str, EffectUse] = {}
    for line in lines:
        _rely_on_limit(doing, table, line)
        if use := uses.get(line.key):
            use.sentence, use.decided = f"{use.sentence}; {line.sentence}", use.decided or line.decided
        else:
            uses[line.key] = _use(line, match, pending)
    doing.add_all(list(uses.values()))
    return uses


def write_payouts(
    doing: Deed, payouts: Iterable[Payout], uses: Mapping[str, EffectUse], *, match: Match | None = None
) -> None:
    payments = [
        Payment(
            player_id=payout.player.id,
            amount=payout.amount,
            kind=payout.kind,
            reason=f"{payout.reason} ({payout.working})" if payout.working else payout.reason,
            card_id=payout.card.id if payout.card else None,
            match=match,
            use=uses.get(payout.effect),
        )
        for payout in payouts
    ]
    write_payments(doing, payments)


def write_remembered(doing: Deed, sentences: Iterable[tuple[CardPart, str]]) -> None:
    for part, sentence in sentences:
        assert part.card
        row = Sticker.live.get(pk=part.sticker.sticker_id) if part.sticker else Card.live.get(pk=part.card.id)
        field = f"{part.space}_effects" if part.space and not part.sticker else "effects"
        doing.append(row, field, sentence)


def _use(line: EffectLine, match: Match | None, pending: PendingMatch | None) -> EffectUse:
    part = line.part
    return EffectUse(
        match=match,
        pending=pending,
        plot=part.plot,
        card_id=part.card.id if part.card else None,
        placement_id=part.placement_id,
        space=part.space,
        tag=line.tag,
        name=part.name[:NAME_LENGTH],
        sentence=line.sentence,
        player_id=line.player.id if line.player else None,
        decided=line.decided,
        chosen_side=line.chosen_side,
        chosen_player_id=line.chosen_player.id if line.chosen_player else None,
        die=line.die,
    )


def _rely_on_limit(doing: Deed, table: Table, line: EffectLine) -> None:
    """So that no redo can bring back one use too many."""
    if line.limit and line.part.card:
        span = table.round if line.limit == "round" else table.session
        subject = limit_subject(span, line.part.card.id, line.tag)
        doing.reads(subject)
        doing.writes(subject)


def limit_subject(span: Round | Session, card_id: int, tag: str) -> str:
    return f"{subjects.row(type(span), span.pk)}/{subjects.row(Card, card_id)}/effect/{tag.partition('.')[0]}"
