"""The questions, optional effects and card texts that a match puts to the players."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from league.cards.proposals import coverage_of
from league.cards.queries.catalogue import CardPart
from league.matches.proposals.lines import WordedLine
from league.matches.proposals.reading import Reading
from league.matches.queries import part_key
from league.phrases import dollars, signed_dollars
from league.refusal import Refusal
from league.rules.effects.vocabulary import Stage
from league.rules.match.engine import Outcome, work_out
from league.rules.match.known import Choices, Known, Pick
from league.rules.match.lines import Line
from league.rules.match.payments import gains
from league.sides import SIDES
from league.table.queries.table import Table

_WORD = re.compile(r"on(?:,(red|blue))?(?:,player([0-9]{1,15}))?(?:,die([0-9]{1,3}))?")


def picks_for(table: Table, lines: Sequence[WordedLine], wrestlers: Sequence[str] = ()) -> dict[str, str]:
    """The label of each way to use an effect, by its word in a form.

    `lines` share one key, and `wrestlers` are red's and blue's names.
    """
    needs, kinds = set[str](), set[str]()
    for line in lines:
        needs |= line.rule.effect.needs
        kinds |= {action.kind for action in line.rule.effect.actions}
    picks = {"on": ""}
    if "corner" in needs:
        picks = {f"on,{side}": name for side, name in zip(SIDES, wrestlers, strict=False)}
    elif "player" in needs:
        takes_two = not kinds.isdisjoint({"pay", "last_event_match"})
        players = [each for each in table.players if not (takes_two and each is lines[0].player)]
        picks = {f"on,player{player.id}": player.name for player in players}
    if "die" not in needs:
        return picks
    with_a_die = {}
    for word, label in picks.items():
        for face in range(1, table.session.die_sides + 1):
            with_a_die[f"{word},die{face}"] = f"{label} · {face}" if label else str(face)
    return with_a_die


def pick_question(picks: Mapping[str, str]) -> str:
    return "What does the die show?" if "on,die1" in picks else "Who is chosen?"


def pick_word(pick: Pick) -> str:
    """As `read_pick` reads it."""
    words = ["on", pick.side, pick.player and f"player{pick.player}", pick.die and f"die{pick.die}"]
    return ",".join(str(word) for word in words if word)


def read_pick(word: str, *, sides: int) -> Pick | None:
    """From one of the words that `picks_for` gives."""
    if (found := _WORD.fullmatch(word)) is None:
        return None
    player, die = (int(number) if number else None for number in found.group(2, 3))
    return Pick(found[1] or "", player, die) if die is None or 1 <= die <= sides else None


@dataclass(frozen=True)
class Chip:
    line: WordedLine
    pays: str
    # The answers to choose from, where using it is more than a tap.
    picks: Mapping[str, str]

    @property
    def is_an_unplayed_plot(self) -> bool:
        return self.line.rule.is_plot and self.line.status != "applied"


def chips(reading: Reading) -> Iterator[Chip]:
    """The scorebook offers only the effects that would change a payment."""
    table, known = reading.table, reading.known
    names = (known.setting.red.name, known.setting.blue.name)
    # A plot card is played whole, so its lines share one key and one chip.
    lines: dict[str, WordedLine] = {}
    for line in reading.lines:
        lines.setdefault(line.key, line)
    for line in lines.values():
        if line.status == "applied" and line.key in known.choices.on:
            yield Chip(line, "", {})
        elif line.status in ("open", "asked", "spent"):
            picks = picks_for(table, [line], names)
            pick = read_pick(next(iter(picks), ""), sides=table.session.die_sides) or Pick()
            worth = _worth(known, line.rule, pick)
            changed = [player for player in table.seats.values() if worth[player.id]]
            pays = ", ".join(f"{player.name} {signed_dollars(worth[player.id])}" for player in changed)
            if pays:
                yield Chip(line, pays, {}) if "on" in picks else Chip(line, line.told, picks)


def _worth(known: Known, line: Line, pick: Pick) -> Counter[int]:
    """What using it gains each player, as if its limit were not spent and everybody could pay."""
    used_in = dict(known.setting.used_in)
    used_in.pop((line.source.key, line.tag), None)
    setting = replace(known.setting, used_in=used_in, rules=replace(known.setting.rules, debt=True))

    def gains_with(choices: Choices) -> Counter[int]:
        answer = work_out(replace(known, setting=setting, choices=choices))
        return gains(answer.payments.effects if isinstance(answer, Outcome) else ())

    worth = gains_with(known.choices.using(line.key, pick))
    worth.subtract(gains_with(known.choices.without([line.key])))
    return worth


def paid_twice(reading: Reading) -> dict[str, str]:
    """A question for each payment by hand that the card's own effect seems to make, by the payment's key."""
    play, questions = reading.report.effects, {}
    if not (play and isinstance(reading.answer, Outcome)):
        return {}
    for entered in play.by_hand:
        source = part_key(entered.part)
        own = [paid for paid in reading.answer.payments.effects if paid.line.source.key == source]
        gained = gains(own)[entered.player.id]
        if gained * entered.amount > 0 and not entered.as_well:
            does = f"{'pays' if gained > 0 else 'costs'} {entered.player.name} {dollars(abs(gained))}"
            questions[entered.key] = f"{entered.part.name} already {does}. Is this a second payment?"
    return questions


def refuse_if_paid_twice(reading: Reading) -> None:
    for question in paid_twice(reading).values():
        raise Refusal(f"{question} Answer below, under What the cards add.")


def left_to_the_table(reading: Reading, stages: Container[Stage] = tuple(Stage)) -> list[CardPart]:
    """The texts that Ringside does not carry out in full, and that matter in those stages.

    A reminder says when its text matters. Text with none, or on a played plot card, may matter at any.
    """
    state, setting = reading.state, reading.known.setting
    due = set()
    for line in state.lines:
        if line.effect.reminds and line.effect.stage in stages and line.status not in ("spent", "off"):
            due.add(line.source.key)
    sources = (
        *state.corners["red"].sources,
        *state.corners["blue"].sources,
        *setting.event.sources,
        *setting.territory_sources,
        *(plot for plot in setting.plots if plot.key in reading.known.choices.on),
    )
    texts = []
    for source in sources:
        part = reading.parts[source.key]
        has_a_moment = not part.plot and any(effect.reminds for effect in source.effects)
        if part.text and coverage_of(part) != "fully" and (source.key in due or not has_a_moment):
            texts.append(part)
    return texts
