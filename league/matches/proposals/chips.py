"""The questions, optional effects and card texts that a match puts to the players."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

from league.cards.proposals import coverage_of
from league.cards.queries.catalogue import CardPart
from league.matches.proposals.reading import Reading
from league.models import Payment
from league.phrases import signed_dollars
from league.rules.effects.payments import settle
from league.rules.effects.reading import stored_effects
from league.rules.effects.resolving import resolve
from league.rules.effects.setting import Choices, Pick
from league.rules.effects.vocabulary import Stage
from league.sides import SIDES
from league.table.queries.proposed import EffectLine, MatchProposal
from league.table.queries.table import Table

_WORD = re.compile(r"on(?:,(red|blue))?(?:,player([0-9]{1,15}))?(?:,die([0-9]{1,3}))?")


def picks_for(table: Table, lines: Sequence[EffectLine], wrestlers: Sequence[str] = ()) -> dict[str, str]:
    """The label of each answer, by its word. `lines` share one key, and `wrestlers` are red's and blue's names."""
    needs = {need for line in lines for need in line.needs}
    pays_another = any(kind == "pay" for line in lines for kind, _, _ in line.actions)
    players = (player for player in table.players if not (pays_another and player is lines[0].player))
    questions = []
    if "corner" in needs:
        questions.append(dict(zip(SIDES, wrestlers, strict=False)))
    elif "player" in needs:
        questions.append({f"player{player.id}": player.name for player in players})
    if "die" in needs:
        questions.append({f"die{face}": str(face) for face in range(1, table.session.die_sides + 1)})
    return {
        ",".join(["on", *(word for word, _ in answers)]): " · ".join(label for _, label in answers)
        for answers in product(*(question.items() for question in questions))
    }


def read_pick(word: str, *, sides: int) -> Pick | None:
    if (found := _WORD.fullmatch(word)) is None:
        return None
    player, die = (int(number) if number else None for number in found.group(2, 3))
    return Pick(found[1] or "", player, die) if die is None or 1 <= die <= sides else None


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


def left_to_the_table(reading: Reading, stages: Container[Stage] = tuple(Stage)) -> list[CardPart]:
    """A reminder says when its text matters. Text with none, or on a played plot card, may matter at any."""
    found = reading.resolution
    reminders = (line for line in found.lines if line.effect.reminds and line.effect.stage in stages)
    due = {line.source.key for line in reminders if line.status not in ("spent", "off")}
    state = found.state
    sources = (
        *(source for corner in state.corners.values() for source in corner.sources),
        *state.setting.event.sources,
        *state.setting.territories,
        *(plot for plot in state.setting.plots if plot.key in reading.choices.on),
    )
    parts = ((source.key, reading.parts[source.key]) for source in sources)
    return [
        part
        for key, part in parts
        if part.text and coverage_of(part) != "fully"
        if key in due or part.plot or not any(effect.reminds for effect in stored_effects(part.effects))
    ]
