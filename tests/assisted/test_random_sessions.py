"""Whole sessions, played at random within the rules by the assistant's own advice."""

import datetime
import random
from collections import Counter

import pytest

from league.assisted.actions import board as board_actions
from league.assisted.actions import pending as pending_actions
from league.assisted.proposals import booking
from league.assisted.proposals.pending import read_pending
from league.campaigns import actions as campaigns
from league.cards.queries.decks import STICKERS
from league.cards.starter import add_starter_set
from league.matches import actions as matches
from league.matches.proposals.match import proposal_of
from league.models import Payment
from league.table import proposals as draft
from league.table.actions import seats as rosters
from league.table.actions import sessions
from league.table.proposals import propose_challenge, settle_turn_order
from league.table.queries.board import load_board
from league.table.queries.pending import load_pending
from league.titles.queries.lineage import load_lineages
from tests.cast import FIRST_NIGHT, Group

HOUSES = [
    (2, {"pawns": 4, "carry_cash": "yes", "debt": "yes"}),
    (3, {"die_sides": 4, "territory_dice": "all", "absent_champion": "vacate"}),
    (4, {"die_sides": 20, "pawns": 3, "absent_champion": "reveal", "win_by": "goals"}),
    (5, {}),
]


class Twins:
    """The same nights twice: with the assistant, and in a plain scorebook that is told only the outcomes.

    `piles` is the money on the table, kept by this test's own arithmetic.
    """

    def __init__(self, players, rules):
        self.rng = random.Random(players)
        self.names = ["Ana", "Bo", "Cy", "Dee", "Eve"][:players]
        self.on, self.off = (
            Group(campaigns.create_campaign(name=name, rules=rules)) for name in ("On", "Off")
        )
        self.both(lambda group: add_starter_set(group.stamp()))
        self.on.switch(effects=False)
        self.piles = Counter()

    def both(self, action):
        for group in (self.on, self.off):
            action(group)

    def play(self, date):
        self.both(lambda group: group.start(*self.names, date=date))
        if self.on.campaign.carry_cash == "no":
            self.piles.clear()
        self.draft()
        for _ in range(3):
            self.both(Group.next_round)
            self.book()
            while slot := load_board(self.on.table).next_up:
                self.match(slot)
            self.sticker()
        self.both(Group.end)

    def draft(self):
        table = self.on.table
        pool = draft.shuffled_pool(table, self.rng)
        assert len(pool) == 5 * len(self.names)
        assert set(draft.must_be_revealed(table)) <= set(pool)
        while (state := draft.draft_state(table)).turn:
            left = [*(card for card in pool if card.id not in table.holders), *state.stacks]
            wrestlers = [pick for pick in left if getattr(pick, "kind", "") == "wrestler"]
            pick = self.rng.choice(left if table.roster(state.turn) else wrestlers)
            assert draft.pick_warnings(table, state.turn, pick) == []
            if isinstance(pick, int):
                rosters.draft_money(self.on.stamp(), table=table, player=state.turn, amount=pick)
                self.piles[state.turn.name] += pick
            else:
                rosters.draft_card(self.on.stamp(), table=table, player=state.turn, card=pick)
            self.off.draft(**{state.turn.name: [getattr(pick, "name", pick)]})
            table = self.on.table

    def book(self):
        table = self.on.table
        events = booking.shuffled_events(table, load_board(table), self.rng)
        board_actions.reveal_events(self.on.stamp(), table=table, events=events)
        order, rolled = settle_turn_order(table, lambda: self.rng.randint(1, 6))
        if rolled:
            sessions.set_turn_order(self.on.stamp(), table=table, order=order, roll_offs=rolled)
        while True:
            table = self.on.table
            board = load_board(table)
            state = booking.booking_state(table, board)
            if state.may_challenge and self.rng.random() < 0.4:
                self.challenge(table, board, state.may_challenge)
            elif state.turn:
                safe = [
                    s
                    for s in board.slots
                    if s.is_open and not booking.placement_warning(table, board, state.turn, s)
                ]
                board_actions.place_pawn(
                    self.on.stamp(), table=table, slot=self.rng.choice(safe), player=state.turn
                )
            else:
                break
        assert [len(set(slot.players)) for slot in board.slots] == [2] * len(self.names)

    def challenge(self, table, board, slot):
        challenger, accepted, offer = slot.players[0], self.rng.random() < 0.5, self.rng.randint(0, 9)
        rival = self.rng.choice(
            [p for p in table.players if not booking.placement_warning(table, board, p, slot)]
        )
        answer = propose_challenge(
            table, challenger=challenger, challenged=rival, offer=offer, accepted=accepted
        )
        board_actions.call_out(
            self.on.stamp(), table=table, slot=slot, challenged=rival, offer=offer, answer=answer
        )
        self.off.challenge(challenger.name, rival.name, offer, accepted=accepted)
        payer, payee = (challenger.name, rival.name) if accepted else (rival.name, challenger.name)
        paid = offer if table.session.debt == "yes" else min(offer, self.piles[payer])
        self.piles.update({payer: -paid, payee: paid})

    def match(self, slot):
        table = self.on.table
        pending = pending_actions.begin_match(table, event=slot.event, players=slot.players)
        for corner in pending.corners:
            wrestler = self.rng.choice(table.roster(table.seats[corner.player.id]))
            pending_actions.pick_wrestler(
                table, load_pending(table), side=corner.side, wrestler=wrestler, picked_by=None
            )
        pending = load_pending(table)
        red = read_pending(table, pending).state.corners["red"]
        count, earned = self.rng.randint(1, red.most_dice), red.earned.dice
        pending_actions.choose_dice(table, pending, side="red", count=count, earned=earned)
        pending = load_pending(table)
        pending_actions.store_throws(table, pending, read_pending(table, pending).rolled_on(self.rng))
        pending = load_pending(table)
        proposal = proposal_of(read_pending(table, pending).reading)
        assert proposal.warnings == ()
        matches.record_match(self.on.stamp(), table=table, proposal=proposal)
        purses, dice = self.pay_by_hand(table, pending, proposal)
        winner, loser = proposal.winning.wrestler.name, proposal.losing.wrestler.name
        self.off.match(winner, loser, purses=purses, event=pending.event.name, dice=dice)
        if table.vacant_belts:
            self.both(lambda group: group.award(table.vacant_belts[0].name, winner))

    def pay_by_hand(self, table, pending, proposal):
        throws, event = pending.throws, pending.event
        purses = []
        for corner, roll in ((proposal.winning, throws.winner_purse), (proposal.losing, throws.loser_purse)):
            purses.append(
                max(sum(roll.faces) + sum(s.cash for s in corner.wrestler.stickers + event.stickers), 0)
            )
            self.piles[corner.player.name] += purses[-1]
        dice = len(throws.red.faces) + len(throws.blue.faces) + 2 * len(throws.tiebreak)
        dice += (event.winner_dice + event.loser_dice) * (table.session.territory_dice == "all")
        for territory in table.held("territory"):
            if event.city in territory.cities + [sticker.city for sticker in territory.stickers]:
                self.piles[table.holder(territory).name] += max(
                    dice + sum(s.cash for s in territory.stickers), 0
                )
        return purses, dice

    def sticker(self):
        table = self.on.table
        sticker = self.rng.choice(STICKERS.rows(self.on.campaign).exclude(cash=0))
        kind = sticker.GOES_ON[sticker.kind]
        card = self.rng.choice(table.held(kind) or table.catalogue.deck(kind))
        self.both(lambda group: group.stick(sticker.name, card.name))


def records(group):
    payments = Payment.live.filter(campaign=group.campaign).order_by("id")
    return (
        list(payments.values_list("session__number", "round__number", "player__name", "amount", "kind")),
        [
            (result.winner_name, result.loser_name, result.event_name, result.dice)
            for result in group.table.results
        ],
        [
            [
                (r.ring_name, r.how, r.player and r.player.name, r.days, r.rounds, r.defences)
                for r in lineage.reigns
            ]
            for lineage in load_lineages(group.campaign, group.catalogue())
        ],
    )


@pytest.mark.parametrize(("players", "rules"), HOUSES)
@pytest.mark.sweep
def test_random_legal_sessions_keep_straight_books_with_the_assistant_on_or_off(db, players, rules):
    twins = Twins(players, rules)
    for week in range(2 if players < 5 else 1):
        twins.play(FIRST_NIGHT + datetime.timedelta(weeks=week))
        assert twins.on.cash() == {name: twins.piles[name] for name in twins.names}
        assert records(twins.on) == records(twins.off)
        for lineage in load_lineages(twins.on.campaign, twins.on.catalogue()):
            [reign] = [reign for reign in lineage.reigns if reign.current]
            assert (reign.ring_name or None) == twins.on.champion(lineage.belt.name)
            assert "ruling" not in {reign.how for reign in lineage.reigns}
