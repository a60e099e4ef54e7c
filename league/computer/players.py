"""The computer takes every seat and plays by the rules, through the same proposals and actions as people."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Literal

from league.cards.queries.catalogue import CardFace
from league.cards.queries.decks import PLOTS, STICKERS
from league.computer.match import ComputerMatch
from league.goals.queries.offers import offer_goals
from league.journal.actions.entries import Stamp
from league.matches.actions import record_match
from league.matches.proposals.match import proposal_of
from league.matches.proposals.prospects import dice_allowed
from league.matches.proposals.reading import Reading
from league.matches.proposals.report import CardPlay, CornerReport, MatchReport
from league.models import Card, Placement, Plot, Session, Sticker
from league.record_book.queries.book import Book
from league.rules.match.known import Choices
from league.rules.turns import MONEY_STACKS, REVEALED_EACH, sandwich
from league.sides import winner_first
from league.table.actions.awards import place_sticker, vacate_belt
from league.table.actions.cash import change_cash, record_challenge
from league.table.actions.seats import draft_card, draft_money, trade
from league.table.actions.sessions import end_session, start_round, start_session
from league.table.proposals import idle_champions, propose_cash, propose_challenge, propose_round
from league.table.queries.table import Seated, Table, load_table

_STOCK_GOALS = (
    "Win a belt",
    "Go unbeaten",
    "Win 4 matches",
    "Win more than I lose",
    "Earn $45",
    "Earn $5 from territories",
)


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

    def __init__(
        self,
        stamp: Stamp,
        luck: Random,
        *,
        headliners: Sequence[str] = (),
        twists: Sequence[Twist] = (),
        offered_goals: bool = False,
    ) -> None:
        """`offered_goals` reads the whole history before each night, so it is for short campaigns."""
        self._stamp = stamp
        self._luck = luck
        self._headliners = headliners
        self._twists = twists
        self._offered_goals = offered_goals
        self._events: list[CardFace] = []
        self._plots: list[Plot] = []

    def open(self, players: Sequence[str], date: datetime.date) -> None:
        """Starts a session and plays its draft."""
        order = self._luck.sample(list(players), len(players))
        choices = self._goal_choices(order)
        # Each rolls a die for theirs.
        goals = {name: choices[name][self._luck.randrange(6) % len(choices[name])] for name in order}
        session = start_session(self._stamp.again(), date=date, players=order, goals=goals)
        self.table = load_table(self._stamp.campaign, session)
        self._events = self._shuffled(self.table.catalogue.deck(Card.Kind.EVENT))
        plots = PLOTS.rows(session.campaign).filter(retired=False)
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
        # Each player meets both neighbours in a circle, which uses two pawns each and fills every space.
        circle = self._luck.sample([player.id for player in self.table.players], len(self.table.players))
        bookings = list(zip(circle, [*circle[1:], circle[0]], strict=True))
        for booking in bookings:
            if self._luck.random() < 0.25:
                self._challenge(*booking)
        for number, booking in enumerate(bookings[:matches]):
            stopped_by = None if number else done.get("no contest")
            self._match(*booking, stopped_by=stopped_by, crown="vacate" not in done)
        if matches is None and self._luck.random() < 0.6:
            self._sticker()

    def _goal_choices(self, players: Sequence[str]) -> dict[str, Sequence[str]]:
        if not self._offered_goals:
            return dict.fromkeys(players, _STOCK_GOALS)
        offers = offer_goals(Book(self._stamp.campaign), players)
        return {name: [offer.text for offer in own] for name, own in offers.items()}

    def _look(self) -> None:
        self.table = load_table(self._stamp.campaign, self.table.session)

    def _shuffled(self, cards: Sequence[CardFace]) -> list[CardFace]:
        # Databases differ in how they sort names.
        return self._luck.sample(sorted(cards, key=lambda card: card.name), len(cards))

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
        table = self.table
        on_offer: list[CardFace | int] = [*self._reveal(), *MONEY_STACKS]
        for turn, player_id in enumerate(sandwich([player.id for player in table.players])):
            early = turn < 2 * len(table.players)
            pick = max(on_offer, key=lambda choice: self._appeal(choice, early=early))
            on_offer.remove(pick)
            if isinstance(pick, int):
                draft_money(self._stamp.again(), table=table, player=table.seats[player_id], amount=pick)
            else:
                draft_card(self._stamp.again(), table=table, player=table.seats[player_id], card=pick)
        self._look()

    def _appeal(self, choice: CardFace | int, *, early: bool) -> float:
        whim = self._luck.random()
        if isinstance(choice, int):
            return whim + choice / 8
        if choice.kind == Card.Kind.TERRITORY:
            return whim + 0.5
        return whim + 2 * early + len(self.table.belts_of(choice)) + (choice.name in self._headliners)

    def _challenge(self, challenger: int, opponent: int) -> None:
        table, accepted = self.table, self._luck.random() < 0.6
        others = [player.id for player in table.players if player.id not in (challenger, opponent)]
        challenged = opponent if accepted or not others else self._luck.choice(others)
        proposal = propose_challenge(
            table,
            challenger=table.seats[challenger],
            challenged=table.seats[challenged],
            offer=self._luck.randint(1, 4),
            accepted=accepted,
        )
        if not proposal.warnings:
            record_challenge(self._stamp.again(), table=table, proposal=proposal)
            self._look()

    def _send(self, player: Seated, event: CardFace) -> CardFace:
        roster, idle = self._shuffled(self.table.roster(player)), idle_champions(self.table)

        def fitness(card: CardFace) -> tuple[bool, bool, int]:
            fancied = dice_allowed(card, event).dice + (card.name in self._headliners)
            return card in idle, not self.table.belts_of(card), fancied

        return max(roster, key=fitness)

    def _match(self, red_player: int, blue_player: int, *, stopped_by: Twist | None, crown: bool) -> None:
        """With `crown`, a vacant belt is put up between two wrestlers who have none."""
        table = self.table
        event = table.catalogue.cards[self._events.pop().id]
        players = [table.seats[player] for player in (red_player, blue_player)]
        red, blue = (CornerReport(self._send(player, event)) for player in players)
        effects = CardPlay(Choices(can_ask=False), self._plot_card(players, stopped_by))
        report = MatchReport(red, blue, event, effects=effects if table.campaign.effects else None)
        if stopped_by:
            match = ComputerMatch(table, report, self._luck)
            match.play_plots()
            reading = match.reading.again(no_contest=True)
        else:
            reading = self._fight(report, crown=crown)
        record_match(self._stamp.again(), table=table, proposal=proposal_of(reading))
        self._look()

    def _plot_card(self, players: list[Seated], twist: Twist | None) -> tuple[tuple[Plot, Seated], ...]:
        """Nobody keeps a hand. Now and then a corner has a card for one match."""
        if twist:
            plot = PLOTS.find(self.table.campaign, twist.why)
        else:
            plot = self._plots.pop() if self._plots and self._luck.random() < 0.3 else None
        return ((plot, self._luck.choice(players)),) if plot else ()

    def _fight(self, report: MatchReport, *, crown: bool) -> Reading:
        table = self.table
        belts = [table.belts_of(corner.wrestler) for corner in (report.red, report.blue)]
        stakes = table.vacant_belts[:1] if crown and not any(belts) else []
        match = ComputerMatch(table, replace(report, stakes=frozenset(b.id for b in stakes)), self._luck)
        match.fight()
        if not (winner := match.reading.state.winner):
            return match.reading.again(stakes=frozenset())
        won, lost = winner_first(winner, *belts)
        # Left to the default, one wrestler would soon wear every belt.
        declines = lost if won and self._luck.random() < 0.8 else lost[1:]
        return match.reading.again(declines=frozenset(belt.id for belt in declines))

    def _sticker(self) -> None:
        """Puts one that is still on the sheet on a card from the round's last match, or on a territory."""
        table, last = self.table, self.table.results[-1]
        used = Placement.live.filter(campaign=table.campaign).values("sticker_id")
        unused = STICKERS.rows(table.campaign).filter(retired=False).exclude(pk__in=used).exclude(kind="")
        if not (sheet := sorted(unused, key=lambda sticker: sticker.name)):
            return
        sticker = self._luck.choice(sheet)
        handicap = sticker.dice + sticker.cash < 0
        wrestler = table.catalogue.cards[last.loser_id if handicap else last.winner_id]
        cards = [
            wrestler,
            table.catalogue.cards[last.event_id or 0],
            *self._shuffled(table.held(Card.Kind.TERRITORY)),
        ]
        if card := next((card for card in cards if card.kind == Sticker.GOES_ON[sticker.kind]), None):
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
