"""The effects that came up in a match, and what they paid, in the players' words."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from league.cards.queries.catalogue import CardPart
from league.models import Card, Payment
from league.phrases import dollars, listed
from league.rules.effects.reading import stored_effects
from league.rules.effects.sentences import Clause
from league.rules.effects.vocabulary import REMINDERS, Stage
from league.rules.match.lines import Line
from league.rules.match.payments import Paid
from league.rules.match.state import MatchState
from league.table.queries.proposed import EffectLine, Payout
from league.table.queries.table import Seated, Table

_DID_IT_COME_UP = {Stage.TIES: "Were the totals level?", Stage.DECISION: "Did it change the result?"}
_UNNAMED = {"both": "each corner", "richest": "the richest player", "chosen": "whoever is chosen"}


@dataclass(frozen=True, kw_only=True)
class WordedLine(EffectLine):
    """A line as a page shows it, with the engine's own."""

    rule: Line
    # A yes to it makes the effect apply.
    question: str
    # The round in which it was last used tonight.
    used_in: int | None
    # Its actions that open another step's form, each with the player that it names.
    follow_ups: tuple[tuple[Clause, Seated | None], ...]

    @property
    def side(self) -> str:
        return self.rule.side

    @property
    def cost(self) -> int:
        return self.rule.effect.cost


def word_lines(table: Table, state: MatchState, parts: Mapping[str, CardPart]) -> list[WordedLine]:
    return [_worded(table, state, line, parts[line.source.key]) for line in state.lines]


def _worded(table: Table, state: MatchState, line: Line, part: CardPart) -> WordedLine:
    actions = [action for action in line.effect.actions if action.kind not in REMINDERS]
    return WordedLine(
        key=line.key,
        part=part,
        tag=line.key.partition(".")[2],
        sentence=line.effect.sentence,
        status=line.status,
        player=table.seats.get(line.player or 0),
        optional=line.optional,
        limit=line.effect.limit,
        told=", then ".join(_told(table, state, line, action) for action in actions),
        decided=line in state.decided_by,
        chosen_side=line.pick.side,
        chosen_player=table.seats.get(line.pick.player or 0),
        die=line.pick.die,
        rule=line,
        question=_question(state, line),
        used_in=state.known.setting.used_in.get((line.source.key, line.tag)),
        follow_ups=tuple(_follow_ups(table, state, line)),
    )


def _told(table: Table, state: MatchState, line: Line, action: Clause) -> str:
    if action.kind == "collect_die" and line.pick.die:
        action = Clause("collect", action.who, number=line.pick.die)
    # Cash and cards go with players, and everything else with wrestlers.
    of_players = line.effect.stage_of(action) >= Stage.CASH
    pick = line.pick

    def name(who: str) -> str:
        if who == "you" and of_players:
            return table.seats[line.player or 0].name
        if who == "chosen" and pick.side:
            sides: tuple[str, ...] = (pick.side,)
        elif who == "chosen" and pick.player in table.seats:
            return table.seats[pick.player].name
        elif who in _UNNAMED:
            return _UNNAMED[who]
        else:
            sides = state.sides_named(who, line.side)
        wrestlers = map(state.known.setting.wrestler, sides)
        names = [table.seats[each.player].name if of_players else each.name for each in wrestlers]
        return listed(names) or f"the {who}"

    who, whom = action.who and name(action.who), action.whom and name(action.whom)
    return action.written(action.phrase.told, who=who, whom=whom)


def _question(state: MatchState, line: Line) -> str:
    questions = []
    if line.may_not_have_come_up:
        questions.append(_DID_IT_COME_UP.get(line.effect.stage, "Were the dice rolled?"))
    for test in line.unknown:
        sides = () if test.who in ("either", "both", "") else state.sides_named(test.who, line.side)
        who = listed(state.known.setting.wrestler(side).name for side in sides) or test.who
        questions.append(test.written(test.phrase.question, who=who))
        if test == line.effect.unless:
            questions.append("If not:")
    return " ".join(questions)


def _follow_ups(table: Table, state: MatchState, line: Line) -> Iterator[tuple[Clause, Seated | None]]:
    for action, sides in line.done:
        if action.phrase.stage is not Stage.AFTER:
            continue
        player = state.known.setting.wrestler(sides[0]).player if sides else line.player
        if action.who == "chosen":
            player = line.pick.player
        yield action, table.seats.get(player or 0)


def actions_of(sentence: str) -> list[Clause]:
    """Of an effect as a use stores it, where a plot card's several are joined."""
    actions: list[Clause] = []
    for effect in stored_effects(filter(None, sentence.split("; "))):
        actions += effect.actions
    return actions


def effect_payouts(table: Table, payments: Iterable[Paid], parts: Mapping[str, CardPart]) -> Iterator[Payout]:
    """One for each player that a payment touches, the payer's first."""
    for paid in payments:
        line, cut_from = paid.line, paid.due if paid.amount < paid.due else 0
        payer, payee = table.seats.get(paid.payer or 0), table.seats.get(paid.payee or 0)
        for player, amount, other in ((payer, -paid.amount, payee), (payee, paid.amount, payer)):
            if player and amount:
                part, own = parts[line.source.key], player.id == line.player
                yield card_payout(line.key, part, player, amount, own=own, other=other, cut_from=cut_from)


def card_payout(
    key: str,
    part: CardPart,
    player: Seated,
    amount: int,
    *,
    own: bool,
    other: Seated | None = None,
    cut_from: int = 0,
) -> Payout:
    """A card has earned only what went to its `own` player. An event has none."""
    working = []
    if other:
        working.append(f"to {other.name}" if amount < 0 else f"from {other.name}")
    if cut_from:
        working.append(f"cut from {dollars(cut_from)}")
    earns = own and part.card and part.card.kind != Card.Kind.EVENT
    return Payout(
        player=player,
        amount=amount,
        kind=Payment.Kind.EFFECT,
        reason=part.name,
        card=part.card if earns else None,
        working=", ".join(working),
        effect=key,
        between_players=other is not None,
        cut_short=bool(cut_from),
    )
