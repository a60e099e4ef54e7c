"""From what the rules made of the cards to a proposal's lines and payments, in the players' words."""

from collections.abc import Iterator, Mapping, Sequence

from league.cards.queries.catalogue import CardPart
from league.matches.proposals.report import HandPayment
from league.models import Card, Payment
from league.phrases import dollars, listed
from league.rules.effects.lines import Line
from league.rules.effects.payments import Paid
from league.rules.effects.resolving import Resolution
from league.rules.effects.sentences import Clause
from league.rules.effects.setting import Choices, Pick
from league.rules.effects.vocabulary import REMINDERS, Stage
from league.rules.money import affordable
from league.table.queries.proposed import EffectLine, Payout
from league.table.queries.table import Seated, Table


def effect_lines(
    table: Table, found: Resolution, parts: Mapping[str, CardPart], choices: Choices
) -> Iterator[EffectLine]:
    setting = found.state.setting
    for line in found.lines:
        effect, pick = line.effect, choices.on.get(line.key, Pick())
        yield EffectLine(
            key=line.key,
            part=parts[line.source.key],
            tag=line.key.partition(".")[2],
            sentence=effect.sentence,
            status=line.status,
            player=table.seats.get(line.player or 0),
            side=line.side,
            optional=line.optional,
            limit=effect.limit,
            cost=effect.cost,
            offered_at=effect.offered_at,
            needs=effect.needs,
            actions=tuple(
                (
                    action.kind,
                    action.word,
                    dict(line.done).get(action, found.state.sides_named(action.who, line.side)),
                )
                for action in effect.actions
            ),
            told=", then ".join(
                filter(None, (_told(table, found, line, action, pick) for action in effect.actions))
            ),
            question=_question(found, line),
            used_in=setting.used_in.get((line.source.key, line.tag)),
            decided=line in found.decided_by,
            chosen_side=pick.side,
            chosen_player=table.seats.get(pick.player or 0),
            die=pick.die,
        )


def _told(table: Table, found: Resolution, line: Line, action: Clause, pick: Pick) -> str:
    """Cash and cards go with players, and everything else with wrestlers."""
    if action.kind in REMINDERS:
        return ""
    if action.kind == "collect_die" and pick.die:
        action = Clause("collect", action.who, number=pick.die)
    state, of_players = found.state, line.effect.stage_of(action) >= Stage.CASH

    def name(who: str) -> str:
        if who == "you" and of_players:
            return table.seats[line.player or 0].name
        if who == "chosen" and pick.player in table.seats and not pick.side:
            return table.seats[pick.player].name
        unnamed = {"both": "each corner", "richest": "the richest player", "chosen": "whoever is chosen"}
        sides = (
            [pick.side]
            if who == "chosen" and pick.side
            else ()
            if who in unnamed
            else state.sides_named(who, line.side)
        )
        wrestlers = [state.setting.wrestler(side) for side in sides]
        return listed(table.seats[w.player].name if of_players else w.name for w in wrestlers) or unnamed.get(
            who, f"the {who}"
        )

    return action.written(
        action.phrase.told, who=action.who and name(action.who), whom=action.whom and name(action.whom)
    )


def _question(found: Resolution, line: Line) -> str:
    """A yes to it makes the effect apply."""
    state = found.state

    def asked(test: Clause) -> str:
        sides = () if test.who in ("either", "both", "") else state.sides_named(test.who, line.side)
        who = listed(state.setting.wrestler(side).name for side in sides) or test.who
        question = test.written(test.phrase.question, who=who)
        return f"{question} If not:" if test == line.effect.unless else question

    level = ["Were the totals level?"] * (line.effect.stage is Stage.TIES and state.margin is None)
    return " ".join([*level, *map(asked, line.unknown)])


def effect_payouts(table: Table, payments: Sequence[Paid], parts: Mapping[str, CardPart]) -> Iterator[Payout]:
    for paid in payments:
        part = parts[paid.line.source.key]
        payer, payee = (table.seats.get(party or 0) for party in (paid.payer, paid.payee))
        cut = f"cut from {dollars(paid.due)}" if paid.amount < paid.due else ""
        for player, amount, other, way in (
            (payer, -paid.amount, payee, "to"),
            (payee, paid.amount, payer, "from"),
        ):
            if player and amount:
                working = ", ".join(filter(None, [f"{way} {other.name}" if other else "", cut]))
                yield _payout(part, player, amount, paid.line.key, working, own=player.id == paid.line.player)


def _payout(part: CardPart, player: Seated, amount: int, key: str, working: str, *, own: bool) -> Payout:
    """A card has earned only what went to its own player. An event has none."""
    earner = part.card if own and part.card and part.card.kind != Card.Kind.EVENT else None
    return Payout(player, amount, Payment.Kind.EFFECT, part.name, earner, working, effect=key)


def shortfalls(table: Table, payments: Sequence[Paid]) -> Iterator[str]:
    for paid in payments:
        if paid.payer and paid.amount < paid.due:
            payer, name = table.seats[paid.payer].name, paid.line.source.name
            yield f"{payer} can pay only {dollars(paid.amount)} of {dollars(paid.due)} for {name}."


def by_hand(
    table: Table, payments: Sequence[HandPayment], cash: dict[int, int], owners: Mapping[int, Seated]
) -> Iterator[tuple[EffectLine, Payout]]:
    """They come last. `cash` is what each player holds by then, and `owners` are the cards' players."""
    for number, payment in enumerate(payments):
        player, part, key = payment.player, payment.part, payment.key or f"hand{number}"
        amount, held = payment.amount, cash.setdefault(player.id, player.cash)
        if amount < 0:
            amount = -affordable(-amount, cash=held, debt=table.session.debt == "yes")
        cash[player.id] += amount
        cut = f"cut from {dollars(-payment.amount)}" if amount != payment.amount else ""
        own = bool(part.card and owners.get(part.card.id) is player)
        yield EffectLine(key, part, player=player), _payout(part, player, amount, key, cut, own=own)
