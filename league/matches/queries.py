"""The effects that have been used tonight, and what they did in a stored match."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from django.db.models import QuerySet

from league.cards.queries.catalogue import CardPart, Catalogue
from league.models import EffectUse, Match, Payment, PendingMatch
from league.prepared import Blank, Prepared
from league.table.queries.proposed import EffectLine, Payout
from league.table.queries.table import Table


def tonights_uses() -> QuerySet[EffectUse]:
    """For a prepared query, whose blank is the session."""
    return EffectUse.live.filter(session=Blank("session")).order_by("position", "id")


_USES = Prepared(tonights_uses)
_PENDING_USES = Prepared(
    lambda: EffectUse.live.filter(pending=Blank("pending")).select_related("plot").order_by("id")
)


def pending_uses(pending: PendingMatch) -> list[EffectUse]:
    """The effects that the players have chosen to use in it so far."""
    return _PENDING_USES.objects(pending=pending.pk)


def load_uses(table: Table) -> list[EffectUse]:
    return _USES.objects(session=table.session.pk)


def part_key(part: CardPart, player_id: int | None = None) -> str:
    """For forms, and never stored: a restore may change the ids in it. `player_id` holds a plot card."""
    plot_id, card_id = part.plot.pk if part.plot else None, part.card.id if part.card else None
    return _key(plot_id, player_id, part.placement_id, card_id, part.space)


def line_key(use: EffectUse, catalogue: Catalogue) -> str:
    """The key that its line has in a proposal."""
    return ".".join(filter(None, (part_key_of(use, catalogue), use.tag)))


def part_key_of(use: EffectUse, catalogue: Catalogue) -> str:
    player_id = use.player_id and catalogue.players[use.player_id].id
    card_id = use.card_id and catalogue.cards[use.card_id].id
    return _key(use.plot_id, player_id, use.placement_id, card_id, use.space)


def _key(plot: int | None, player: int | None, placement: int | None, card: int | None, space: str) -> str:
    if plot:
        return f"p{plot}-{player}"
    return f"s{placement}" if placement else f"c{card}{space}"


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
        """Its payouts for another amount, which is paid in full."""
        if amount == self.amount:
            return self.payouts
        if not amount:
            return ()
        first, last = self.payouts[0], self.payouts[-1]
        if first is last:
            signed = -amount if first.amount < 0 else amount
            return (replace(first, amount=signed, working="", between_players=False, cut_short=False),)
        return (
            replace(first, amount=-amount, working=f"to {last.player.name}", cut_short=False),
            replace(last, amount=amount, working=f"from {first.player.name}", cut_short=False),
        )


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
    payments, seen = [], Counter[str]()
    for group in groups:
        effect = group[0].effect
        payments.append(CardPayment(f"{effect}_{seen[effect]}", tuple(group)))
        seen[effect] += 1
    return payments


def _are_halves(paid: Payout, got: Payout) -> bool:
    return paid.between_players and got.between_players and -paid.amount == got.amount > 0


_MATCH_USES = Prepared(lambda: EffectUse.live.filter(match=Blank("match")).order_by("id"))
_PAYMENTS = Prepared(lambda: Payment.live.filter(match=Blank("match")).order_by("id"))


def recorded_uses(match: Match, catalogue: Catalogue) -> dict[str, EffectUse]:
    """By their lines' keys. One that no card's sentence stands behind has a key of its own."""
    uses: dict[str, EffectUse] = {}
    for use in _MATCH_USES.objects(match=match.pk):
        key = line_key(use, catalogue)
        if not use.sentence:
            # As the match form names a payment entered by hand.
            key = f"hand{sum(not earlier.sentence for earlier in uses.values())}"
        uses[f"use{use.pk}" if key in uses else key] = use
    return uses


def recorded_lines(table: Table, uses: Mapping[str, EffectUse]) -> Iterator[EffectLine]:
    """Stored uses as the lines that would store them again."""
    for key, use in uses.items():
        card = table.catalogue.cards.get(use.card_id or 0)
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


def recorded_payments(match: Match) -> list[Payment]:
    """Of every kind, in the order of writing."""
    return _PAYMENTS.objects(match=match.pk)


def payout_of(table: Table, paid: Payment, effect_name: str) -> Payout:
    """A stored payment, with the brackets after its effect's name taken as its working."""
    reason, working = paid.reason, ""
    if effect_name and reason.startswith(opening := f"{effect_name} (") and reason.endswith(")"):
        reason, working = effect_name, reason[len(opening) : -1]
    card = table.catalogue.cards.get(paid.card_id or 0)
    return Payout(
        player=table.seated(paid.player_id),
        amount=paid.amount,
        kind=paid.kind,
        reason=reason,
        card=card,
        working=working,
        between_players=paid.between_players,
        cut_short=paid.cut_short,
    )


def used_later(table: Table, position: int) -> list[tuple[str, int]]:
    """The key and the round of each effect that the session's later matches used."""
    later = EffectUse.live.filter(session=table.session, match__position__gt=position).select_related("round")
    return [(line_key(use, table.catalogue), use.round.number) for use in later if use.round]
