"""Any entry at all, chosen at random. Many are refused, which is part of the test."""

import datetime

from league.assisted.actions import board, hands
from league.assisted.queries import load_hands
from league.campaigns import actions as campaigns
from league.cards.actions import stickers
from league.cards.queries.decks import PLOTS
from league.corrections.actions.nights import redate_night
from league.goals.actions import set_goals
from league.journal.queries.order import open_session
from league.models import Placement
from league.refusal import Refusal
from league.table.actions import cash, seats, sessions
from league.table.actions import seats as rosters
from league.table.proposals import propose_challenge
from league.table.queries.board import load_board
from tests.cast import FIRST_NIGHT

PEOPLE = ["Ana", "Bo", "Cy", "Dee"]


def random_entry(group, rng):
    """Does one and returns its entry, or raises Refusal."""
    anywhere = [_card, _sticker, _belt, _house_rule, _unstick]
    if open_session(group.campaign) is None:
        return rng.choice([*anywhere, *[_start] * 8])(group, rng)
    table = group.table
    if rng.random() < 0.2:
        return rng.choice(anywhere)(group, rng)
    at_the_table = [_pick, _pick, _money, _trade, _seat, _round, _date, _plot]
    if not table.drafting:
        at_the_table += [_match, _match, _match, _match, _book, _book, _end]
    return rng.choice(at_the_table)(group, table, rng)


def _one(rng, things):
    if not things:
        raise Refusal("There is nothing to choose from.")
    return rng.choice(list(things))


def _name(group, rng, kind):
    return _one(rng, group.catalogue().deck(kind)).name


def _start(group, rng):
    return group.start(*rng.sample(PEOPLE, rng.randint(2, 3)), date=_day(rng)).entry


def _day(rng):
    return FIRST_NIGHT + datetime.timedelta(days=rng.randint(0, 30))


def _card(group, rng):
    name = rng.choice(["Sal", "Duke", "Rex"])
    if rng.random() < 0.5:
        return group.add("wrestlers", name).entry
    return group.edit(
        "wrestlers", _name(group, rng, "wrestler"), **rng.choice([{"name": name}, {"skills": [name]}])
    )


def _sticker(group, rng):
    return group.stick(rng.choice(["Chair", "Boots", "Merch"]), _name(group, rng, "wrestler"))


def _unstick(group, rng):
    placement = _one(rng, Placement.live.filter(campaign=group.campaign).order_by("id"))
    return stickers.remove_placement(group.stamp(), placement=placement)


def _belt(group, rng):
    belt = rng.choice(["World", "TV"])
    return group.vacate(belt) if rng.random() < 0.3 else group.award(belt, _name(group, rng, "wrestler"))


def _house_rule(group, rng):
    rule = rng.choice([{"carry_cash": rng.choice(["yes", "no"])}, {"absent_champion": "vacate"}])
    return campaigns.set_house_rules(group.stamp(), rules=rule)


def _pick(group, table, rng):
    player = rng.choice(table.players)
    if rng.random() < 0.2:
        return rosters.draft_money(group.stamp(), table=table, player=player, amount=rng.randint(1, 5))
    card = _one(rng, table.unheld("wrestler") + table.unheld("territory"))
    return rosters.draft_card(group.stamp(), table=table, player=player, card=card)


def _money(group, table, rng):
    one, other = rng.sample(table.players, 2)
    match rng.randrange(3):
        case 0:
            return group.pay(one.name, rng.randint(-9, 9))
        case 1:
            return group.challenge(one.name, other.name, rng.randint(0, 6), accepted=rng.random() < 0.5)
    return cash.count_pile(group.stamp(), table=table, player=one, cash=rng.randint(0, 9))


def _trade(group, table, rng):
    card = _one(rng, table.held("wrestler") + table.held("territory"))
    return rosters.trade(group.stamp(), table=table, card=card, to=rng.choice([None, *table.players]))


def _seat(group, table, rng):
    player = rng.choice(table.players)
    match rng.randrange(3):
        case 0:
            return seats.join_session(group.stamp(), table=table, name=rng.choice(PEOPLE))
        case 1:
            return seats.leave_session(group.stamp(), table=table, player=player)
    goal = rng.choice(["Win the World title", "Beat Sal"])
    return set_goals(group.stamp(), table=table, goals={player.id: goal})


def _round(group, table, rng):
    if table.drafting or rng.random() < 0.5:
        return group.next_round()
    return sessions.settle_roll_off(group.stamp(), table=table, winner=rng.choice(table.players))


def _date(group, table, rng):
    return redate_night(group.stamp(), session=table.session, date=_day(rng))


def _match(group, table, rng):
    winner, loser = (_one(rng, table.held("wrestler")).name for _ in range(2))
    belts = {rng.choice(["declines", "stakes"]): [rng.choice(["World", "TV"])]}
    return group.match(winner, loser, event="Rumble", dice=4, no_contest=rng.random() < 0.1, **belts)


def _book(group, table, rng):
    slots = load_board(table).slots
    if not slots:
        return board.reveal_events(
            group.stamp(), table=table, events=rng.sample(table.catalogue.deck("event"), 2)
        )
    slot, player = rng.choice(slots), rng.choice(table.players)
    if not slot.pawns or rng.random() < 0.5:
        return board.place_pawn(group.stamp(), table=table, slot=slot, player=player)
    terms = {"challenged": player, "offer": 2}
    answer = propose_challenge(table, challenger=slot.players[0], accepted=True, **terms)
    return board.call_out(group.stamp(), table=table, slot=slot, answer=answer, **terms)


def _plot(group, table, rng):
    plots = list(PLOTS.rows(group.campaign))
    if due := load_hands(table).draws_due:
        return hands.draw_after_match(
            group.stamp(), table=table, draw=due[0], cards=plots[:2], gives=plots[0]
        )
    return hands.play_plot(
        group.stamp(), table=table, player=rng.choice(table.players), plot=rng.choice(plots)
    )


def _end(group, table, rng):
    return group.end(**{table.players[0].name: True})
