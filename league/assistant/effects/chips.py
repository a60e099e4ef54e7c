"""The questions and optional effects that the scorebook offers: those that would change a payment."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from league.assistant.effects.picks import picks_for, read_pick
from league.assistant.match_reading import Reading
from league.models import Payment
from league.phrases import signed_dollars
from league.records.play.proposals import EffectLine, MatchProposal
from league.records.play.table import Table
from league.rules.effects.payments import settle
from league.rules.effects.resolving import resolve
from league.rules.effects.setting import Choices, Pick


@dataclass(frozen=True)
class Chip:
    line: EffectLine
    pays: str
    # The answers to choose from, where using it is more than a tap.
    picks: Mapping[str, str]


def chips(table: Table, reading: Reading, proposal: MatchProposal) -> Iterator[Chip]:
    state, choices = reading.resolution.state, reading.choices
    cash = Counter(state.setting.cash)
    for payout in proposal.payouts:
        cash[payout.player.id] += payout.amount if payout.kind != Payment.Kind.EFFECT else 0

    def gains(line: EffectLine, tried: Choices) -> Counter[int | None]:
        """As if this one's limit were not spent, and everybody could pay."""
        used = {key: n for key, n in state.setting.used_in.items() if not line.key.startswith(".".join(key))}
        dues = resolve(replace(state.setting, used_in=used), state.dice, tried).dues
        gained: Counter[int | None] = Counter()
        for paid in settle(dues, cash, debt=True):
            gained[paid.payer] -= paid.amount
            gained[paid.payee] += paid.amount
        return gained

    for line in reading.lines:
        if line.status == "applied" and line.key in choices.on:
            yield Chip(line, "", {})
        elif line.status in ("open", "asked", "spent"):
            picks = picks_for(table, [line], (state.setting.red.name, state.setting.blue.name))
            pick = read_pick(next(iter(picks), ""), sides=table.session.die_sides) or Pick()
            change = gains(line, replace(choices, on={**choices.on, line.key: pick}))
            change.subtract(gains(line, replace(choices, off=choices.off | {line.key})))
            pays = ", ".join(
                f"{p.name} {signed_dollars(change[p.id])}" for p in table.seats.values() if change[p.id]
            )
            if pays and "on" in picks:
                yield Chip(line, pays, {})
            elif pays:
                yield Chip(line, line.told, picks)
