"""What cards' effects did in a match, as a sheet states it."""

from collections.abc import Sequence

from league.exchange.sheets.document import OneLine, given
from league.models import EffectUse, Payment
from league.records.cards.box import Box


def stated_effects(box: Box, uses: Sequence[EffectUse], payments: Sequence[Payment]) -> list[OneLine]:
    places = {use.pk: place for place, use in enumerate(uses)}
    theirs = [payment for payment in payments if payment.use_id in places]
    first = theirs[: _paid_ahead([places[payment.use_id or 0] for payment in theirs])]
    return [
        _stated(box, use, [_paid(box, use, p, first=p in first) for p in theirs if p.use_id == use.pk])
        for use in uses
    ]


def _paid_ahead(places: list[int]) -> int:
    """How many payments come before the rest fall into their effects' order. Those are the prices."""
    return max((at for at in range(1, len(places)) if places[at] < places[at - 1]), default=0)


def _stated(box: Box, use: EffectUse, payments: list[OneLine]) -> OneLine:
    card = box.cards.get(use.card_id or 0)
    return given(
        name=use.name,
        **({card.kind: card.name} if card else {}),
        space=use.space,
        sticker=use.placement and use.placement.sticker.name,
        plot=use.plot and use.plot.name,
        player=use.player_id and box.players[use.player_id].name,
        sentence=use.sentence,
        decided=use.decided or None,
        chosen=use.chosen_player_id and box.players[use.chosen_player_id].name,
        chosen_corner=use.chosen_side,
        die=use.die,
        payments=payments,
        tag=use.tag,
    )


def _paid(box: Box, use: EffectUse, payment: Payment, *, first: bool) -> OneLine:
    return given(
        player=box.players[payment.player_id].name,
        amount=payment.amount,
        reason=payment.reason if payment.reason != use.name else None,
        earned=bool(payment.card_id) or None,
        first=first or None,
    )
