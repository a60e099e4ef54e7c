"""Whole nights with the computer in every seat, kept as a scorebook keeps them: for the demo and benchmarks."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Literal

from league.assisted.proposals.booking import booking_state
from league.cards.queries.catalogue import CardFace
from league.cards.queries.decks import PLOTS, STICKERS
from league.computer.decisions.booking import choose_answer, choose_challenge, choose_space
from league.computer.decisions.corner import choose_wrestler
from league.computer.decisions.draft import STOCK_GOALS, choose_draft_pick
from league.computer.decisions.odds import Odds
from league.computer.decisions.seat_view import Chooser, SeatView, best, by_name
from league.computer.decisions.stickers import choose_sticker
from league.computer.match import ComputerMatch
from league.goals.queries.offers import offer_goals
from league.journal.actions.entries import Stamp
from league.matches.actions import record_match
from league.matches.proposals.match import proposal_of
from league.matches.proposals.report import CardPlay, CornerReport, MatchReport
from league.models import Card, Payment, Placement, Plot, Session
from league.record_book.queries.book import Book
from league.rules.match.known import Choices
from league.rules.turns import MONEY_STACKS, REVEALED_EACH, sandwich
from league.table.actions.awards import place_sticker, vacate_belt
from league.table.actions.cash import change_cash, record_challenge
from league.table.actions.seats import draft_card, draft_money, trade
from league.table.actions.sessions import end_session, start_round, start_session
from league.table.proposals import propose_cash, propose_challenge, propose_round
from league.table.queries.board import Board, Called, PlacedPawn, Slot
from league.table.queries.proposed import MatchProposal
from league.table.queries.table import Pick, Seated, Table, extended, load_table


@dataclass(frozen=True)
class Twist:
    """Something a plot card would do, before the first match of a round."""

    session: int
    round: int
    does: Literal["pay", "no contest", "trade", "vacate"]
    why: str = ""
    amount: int = 0
    belt: str = ""


class Exhibition:
    """Plays nights from a seeded source of luck, so the same seed gives the same records."""

    table: Table
    _odds: Odds

    def __init__(
        self,
        stamp: Stamp,
        luck: Random,
        *,
        headliners: Sequence[str] = (),
        twists: Sequence[Twist] = (),
        offered_goals: bool = False,
        choosers: Mapping[str, Chooser] | None = None,
    ) -> None:
        """`offered_goals` reads the whole history before each night, so it is for short campaigns."""
        self._stamp = stamp
        self._luck = luck
        self._headliners = headliners
        self._twists = twists
        self._offered_goals = offered_goals
        self._choosers = choosers or {}
        self._best = best(luck)
        self._plots: list[Plot] = []
        # Tonight's.
        self.matches: list[MatchProposal] = []

    def open(self, players: Sequence[str], date: datetime.date) -> None:
        """Starts a session and plays its draft."""
        order = self._luck.sample(list(players), len(players))
        choices = self._goal_choices(order)
        # Each rolls a die for theirs.
        goals = {name: choices[name][self._luck.randrange(6) % len(choices[name])] for name in order}
        session = start_session(self._stamp.again(), date=date, players=order, goals=goals)
        self.table = load_table(self._stamp.campaign, session)
        self._odds, self.matches = Odds(self.table), []
        plots = PLOTS.in_use(session.campaign)
        self._plots = self._luck.sample(sorted(plots, key=lambda plot: plot.name), len(plots))
        self._draft()

    def finish(self) -> None:
        while self.table.round.number < Session.ROUNDS:
            self.play_round()
        end_session(self._stamp.again(), table=self.table, goals_met={})

    def play_round(self, *, matches: int | None = None) -> None:
        """`matches` stops it early."""
        proposal = propose_round(self.table, roll=self._die)
        start_round(self._stamp.again(), table=self.table, proposal=proposal)
        self._look()
        now = (self.table.session.number, self.table.round.number)
        twists = [twist for twist in self._twists if (twist.session, twist.round) == now]
        for twist in twists:
            self._twist(twist)
        done = {twist.does: twist for twist in twists}
        board = self._book()
        for number, slot in enumerate(board.slots[:matches]):
            stopped_by = None if number else done.get("no contest")
            self._match(board, slot, stopped_by=stopped_by, crown="vacate" not in done)
        if matches is None and self._luck.random() < 0.6:
            self._sticker()

    def _goal_choices(self, players: Sequence[str]) -> dict[str, Sequence[str]]:
        if not self._offered_goals:
            return dict.fromkeys(players, STOCK_GOALS)
        offers = offer_goals(Book(self._stamp.campaign), players)
        return {name: [offer.text for offer in own] for name, own in offers.items()}

    def _look(self) -> None:
        self.table = load_table(self._stamp.campaign, self.table.session)
        self._odds = Odds(self.table)

    def _view(self, player: Seated) -> SeatView:
        chooser = self._choosers.get(player.name, self._best)
        return SeatView(self.table, self.table.seats[player.id], self._odds, chooser)

    def _shuffled(self, cards: Sequence[CardFace]) -> list[CardFace]:
        return self._luck.sample(by_name(cards), len(cards))

    def _die(self) -> int:
        return self._luck.randint(1, self.table.session.die_sides)

    def _reveal(self) -> list[CardFace]:
        table, seats = self.table, len(self.table.players)
        cards = table.catalogue.deck(Card.Kind.WRESTLER) + table.catalogue.deck(Card.Kind.TERRITORY)
        deck = self._shuffled(cards)
        always = table.session.absent_champion == "reveal"

        def billed(card: CardFace) -> bool:
            if table.belts_of(card):
                return always or self._luck.random() < 0.9
            return card.name in self._headliners and self._luck.random() < 0.8

        deck.sort(key=lambda card: not billed(card))
        wrestlers = [card for card in deck if card.kind == Card.Kind.WRESTLER][: 2 * seats]
        return [*wrestlers, *(card for card in deck if card not in wrestlers)][: REVEALED_EACH * seats]

    def _draft(self) -> None:
        cards, stacks = self._reveal(), list(MONEY_STACKS)
        for player_id in sandwich([player.id for player in self.table.players]):
            table, player = self.table, self.table.seats[player_id]
            pick = choose_draft_pick(self._view(player), cards, stacks).move
            # Reading the table afresh after each pick would take longer than the rest of the draft.
            if isinstance(pick, int):
                stacks.remove(pick)
                draft_money(self._stamp.again(), table=table, player=player, amount=pick)
                table.picks.append(Pick(0, player_id, None, pick))
            else:
                cards.remove(pick)
                draft_card(self._stamp.again(), table=table, player=player, card=pick)
                table.picks.append(Pick(0, player_id, pick, None))
                self.table = replace(table, holders={**table.holders, pick.id: player_id})
        self._look()

    def _book(self) -> Board:
        """On a board that is not stored, as at a table that uses the real one."""
        events = self._shuffled(self.table.catalogue.deck(Card.Kind.EVENT))[: len(self.table.players)]
        board = Board([Slot(place, event, 0) for place, event in enumerate(events)], [], [])
        while player := booking_state(self.table, board).turn:
            space = choose_space(self._view(player), board)
            assert space
            _place(board, space.move, player, by_challenge=False)
            if space.move.is_open:
                self._challenge(board, space.move, player)
        return board

    def _challenge(self, board: Board, slot: Slot, challenger: Seated) -> None:
        if (offer := choose_challenge(self._view(challenger), board, slot).move) is None:
            return
        table, challenged = self.table, offer.challenged
        called = Called(slot.id, slot, challenger, challenged, offer.dollars, answered=False)
        accepted = choose_answer(self._view(challenged), board, called).move
        proposal = propose_challenge(
            table, challenger=challenger, challenged=challenged, offer=offer.dollars, accepted=accepted
        )
        entry = record_challenge(self._stamp.again(), table=table, proposal=proposal)
        # The board points to this table's cards and players, so it only gains the payments.
        if first := Payment.live.filter(entry=entry).order_by("id").first():
            self.table = extended(table, payment=first.pk)
        if accepted:
            _place(board, slot, challenged, by_challenge=True)

    def _match(self, board: Board, slot: Slot, *, stopped_by: Twist | None, crown: bool) -> None:
        """With `crown`, a vacant belt is put up between two wrestlers who have none."""
        table = self.table
        event = table.catalogue.cards[slot.event.id]
        players = [table.seats[player.id] for player in slot.players]
        corners = []
        for player, rival in (players, reversed(players)):
            wrestler = choose_wrestler(self._view(player), event, rival, board)
            assert wrestler
            corners.append(CornerReport(wrestler.move, player))
        red, blue = corners
        has_a_champion = table.belts_of(red.wrestler) or table.belts_of(blue.wrestler)
        stakes = table.vacant_belts[:1] if crown and not (has_a_champion or stopped_by) else []
        effects = CardPlay(Choices(can_ask=False), self._plot_card(players, stopped_by))
        report = MatchReport(
            red,
            blue,
            event,
            effects=effects if table.campaign.effects else None,
            stakes=frozenset(belt.id for belt in stakes),
        )
        match = ComputerMatch([self._view(player) for player in table.players], report, self._luck)
        self.matches.append(proposal_of(match.stop() if stopped_by else match.fight()))
        record_match(self._stamp.again(), table=table, proposal=self.matches[-1])
        slot.played = True
        self._look()

    def _plot_card(self, players: list[Seated], twist: Twist | None) -> tuple[tuple[Plot, Seated], ...]:
        """Nobody keeps a hand. Now and then a corner has a card for one match."""
        if twist:
            plot = PLOTS.find(self.table.campaign, twist.why)
        else:
            plot = self._plots.pop() if self._plots and self._luck.random() < 0.3 else None
        return ((plot, self._luck.choice(players)),) if plot else ()

    def _sticker(self) -> None:
        """The winner of the round's last match places one that is still on the sheet."""
        table, last = self.table, self.table.results[-1]
        used = Placement.live.filter(campaign=table.campaign).values("sticker_id")
        unused = STICKERS.in_use(table.campaign).exclude(pk__in=used).exclude(kind="")
        if not (sheet := sorted(unused, key=lambda sticker: sticker.name)):
            return
        cards = [table.catalogue.cards[pk] for pk in (*table.holders, last.event_id or 0)]
        view = self._view(table.seated(last.winner_player_id))
        if placed := choose_sticker(view, [self._luck.choice(sheet)], cards):
            sticker, card = placed.move
            place_sticker(self._stamp.again(), table=table, sticker=sticker, card=card)
            self._look()

    def _twist(self, twist: Twist) -> None:
        table, stamp = self.table, self._stamp.again()
        poorest, *_, richest = sorted(table.players, key=lambda player: player.cash)
        if twist.does == "pay":
            player = richest if twist.amount < 0 else poorest
            proposal = propose_cash(table, player=player, amount=twist.amount, reason=twist.why)
            change_cash(stamp, table=table, proposal=proposal)
        elif twist.does == "trade":
            given, taken = self._least_decorated(richest), self._least_decorated(poorest)
            trade(stamp, table=table, card=given, to=poorest, in_return=taken)
        elif twist.does == "vacate":
            belt = next(belt for belt in table.belts if belt.name == twist.belt)
            vacate_belt(stamp, table=table, belt=belt, note=twist.why)
        self._look()

    def _least_decorated(self, player: Seated) -> CardFace:
        roster = self._shuffled(self.table.roster(player))
        return min(roster, key=lambda card: len(self.table.belts_of(card)))


def _place(board: Board, slot: Slot, player: Seated, *, by_challenge: bool) -> None:
    placed = sum(len(each.pawns) for each in board.slots)
    slot.pawns.append(PlacedPawn(placed, len(slot.pawns) + 1, placed, player, by_challenge))
