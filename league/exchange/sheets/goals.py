"""A score sheet's goals, in and out. One without a `kind` is only words, whatever they say."""

from league.actions.deeds import Stamp
from league.exchange.sheets import session_shape as shape
from league.exchange.sheets.document import OneLine, given
from league.exchange.sheets.names import find_card, find_or_add_belt
from league.exchange.sheets.parts import Reading
from league.records.cards.decks import PLAYERS, WRESTLERS
from league.records.play.goals import Goal, wording
from league.records.play.standings import goal_verdicts
from league.records.play.table import Table


def goal_in(stamp: Stamp, reading: Reading, table: Table, stated: shape.Goal) -> Goal:
    text = stated.text or wording(stated.kind, stated.amount, stated.subject)
    rival = PLAYERS.find(stamp.campaign, stated.rival) if stated.rival else None
    if stated.rival and not rival:
        reading.warn(f"There is no player called “{stated.rival}”, so Ringside cannot judge this goal.")
        return Goal(text)
    wrestler = find_card(stamp.campaign, table.box, stated.wrestler, WRESTLERS) if stated.wrestler else None
    return Goal(
        text=text,
        kind=stated.kind,
        amount=stated.amount,
        belt_id=find_or_add_belt(stamp, stated.title, reading.created) if stated.title else None,
        wrestler_id=wrestler.id if wrestler else None,
        rival_id=rival.pk if rival else None,
    )


def goals_out(table: Table) -> dict[str, OneLine]:
    """By player's name."""
    box, met = table.box, goal_verdicts(table)
    belts = {belt.id: belt.name for belt in table.belts}
    goals = {}
    for player in table.seats.values():
        seat = player.seat
        goals[player.name] = given(
            text=seat.goal,
            kind=seat.goal_kind,
            amount=seat.goal_amount,
            title=seat.goal_belt_id and belts[box.belt_id(seat.goal_belt_id)],
            wrestler=seat.goal_wrestler_id and box.cards[seat.goal_wrestler_id].name,
            rival=seat.goal_rival_id and box.players[seat.goal_rival_id].name,
            met=met[player.id] if seat.goal_judged else seat.goal_met,
            overruled=bool(seat.goal_kind and not seat.goal_judged and seat.goal_met is not None) or None,
            reward_skipped=seat.reward_skipped or None,
        )
    return {name: goal for name, goal in goals.items() if goal}
