"""What cards' effects did in a stored match, in the shape of a proposal."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from league.models import EffectUse, Match, Payment
from league.records.cards.box import Box
from league.records.cards.parts import CardPart
from league.records.play.effects import line_key
from league.records.play.proposals import EffectLine, Payout
from league.records.play.table import Table


@dataclass(frozen=True)
class CardPayment:
    """Cash that an effect moved: one payout with the bank, or the payer's and then the payee's."""

    key: str
    payouts: tuple[Payout, ...]

    @property
    def amount(self) -> int:
        return abs(self.payouts[0].amount)

    @property
    def name(self) -> str:
        return self.payouts[0].reason

    @property
    def parties(self) -> str:
        first, *other = self.payouts
        verb = "pays" if first.amount < 0 else "collects"
        return " ".join([first.player.name, verb, *(payout.player.name for payout in other)])

    def at(self, amount: int) -> tuple[Payout, ...]:
        if amount == self.amount:
            return self.payouts
        first, *other = self.payouts
        if not other:
            changed = [replace(first, amount=-amount if first.amount < 0 else amount, working="")]
        else:
            changed = [
                replace(first, amount=-amount, working=f"to {other[0].player.name}"),
                replace(other[0], amount=amount, working=f"from {first.player.name}"),
            ]
        return tuple(changed) if amount else ()


def card_payments(payouts: Sequence[Payout]) -> list[CardPayment]:
    """A payment has the same key whether it was read from the records or worked out again."""
    groups: list[list[Payout]] = []
    for payout in payouts:
        if payout.kind != Payment.Kind.EFFECT:
            continue
        if groups and len(groups[-1]) == 1 and _are_halves(groups[-1][0], payout):
            groups[-1].append(payout)
        else:
            groups.append([payout])
    effects = [group[0].effect for group in groups]
    return [
        CardPayment(f"{effects[at]}_{effects[:at].count(effects[at])}", tuple(group))
        for at, group in enumerate(groups)
    ]


def _are_halves(paid: Payout, got: Payout) -> bool:
    return paid.working.startswith("to ") and got.working.startswith("from ") and paid.amount == -got.amount


def recorded_uses(match: Match, box: Box) -> dict[str, EffectUse]:
    """By their lines' keys. One that no card's sentence stands behind has a key of its own."""
    uses: dict[str, EffectUse] = {}
    for use in EffectUse.live.filter(match=match).select_related("plot").order_by("id"):
        key = line_key(use, box)
        uses[key if use.sentence and key not in uses else f"use{use.pk}"] = use
    return uses


def recorded_lines(table: Table, uses: Mapping[str, EffectUse]) -> Iterator[EffectLine]:
    for key, use in uses.items():
        card = table.box.cards.get(use.card_id or 0)
        yield EffectLine(
            key=key,
            part=CardPart(use.name, "", (), card, use.space, plot=use.plot),
            tag=use.tag,
            sentence=use.sentence,
            player=table.seated(use.player_id) if use.player_id else None,
            decided=use.decided,
            chosen_side=use.chosen_side,
            chosen_player=table.seated(use.chosen_player_id) if use.chosen_player_id else None,
            die=use.die,
        )


def recorded_payouts(table: Table, match: Match, uses: Mapping[str, EffectUse]) -> Iterator[Payout]:
    """Of every kind."""
    keys = {use.pk: key for key, use in uses.items()}
    for paid in Payment.live.filter(match=match).order_by("id"):
        key = keys.get(paid.use_id or 0, "")
        yield replace(payout_of(table, paid, uses[key].name if key else ""), effect=key)


def payout_of(table: Table, paid: Payment, effect_name: str) -> Payout:
    reason, working = paid.reason, ""
    if effect_name and reason.startswith(opening := f"{effect_name} (") and reason.endswith(")"):
        reason, working = effect_name, reason[len(opening) : -1]
    card = table.box.cards.get(paid.card_id or 0)
    return Payout(table.seated(paid.player_id), paid.amount, paid.kind, reason, card, working)


def used_later(table: Table, position: int) -> list[tuple[str, int]]:
    """The key and the round of each effect that the session's later matches used."""
    later = EffectUse.live.filter(session=table.session, match__position__gt=position).select_related("round")
    return [(line_key(use, table.box), use.round.number) for use in later if use.round]
