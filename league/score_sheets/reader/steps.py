"""Each step of a sheet, done as it would be at the table."""

import datetime
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from league.assisted.actions.hands import play_between_matches, play_plot
from league.assisted.proposals.plot_choices import NothingToChoose, PlotChoices, Unanswered
from league.assisted.proposals.plots import Moments, PlotProposal
from league.cards.proposals import sticker_warnings
from league.cards.queries.catalogue import CardFace, Catalogue, load_catalogue, plot_part
from league.cards.queries.decks import CARD_DECKS, PLOTS, STICKERS, TERRITORIES, WRESTLERS, Deck
from league.goals.actions import place_reward
from league.journal.actions.entries import Stamp
from league.journal.queries.order import Moment
from league.matches.actions import record_match
from league.matches.proposals.match import proposal_of
from league.matches.queries import part_key
from league.models import Card, Plot, Session, Sticker
from league.names import name_key
from league.phrases import sentence
from league.refusal import Refusal
from league.score_sheets import session_shape
from league.score_sheets.actions import move_belt, reorder_turns, stick_between_sessions
from league.score_sheets.match_shape import Did, MatchStep
from league.score_sheets.reader.effects import stated_plot
from league.score_sheets.reader.match import read_step
from league.score_sheets.reading import Reading, find, find_card, find_or_add_belt, seated
from league.score_sheets.session_shape import (
    Award,
    Cash,
    Challenge,
    Pick,
    Pile,
    Play,
    Release,
    Seat,
    SessionSheet,
    Step,
    Trade,
    Vacate,
)
from league.table.actions.awards import place_sticker
from league.table.actions.cash import change_cash, count_piles, record_challenge
from league.table.actions.seats import draft_card, draft_money, leave_session, trade
from league.table.proposals import pick_warnings, propose_cash, propose_challenge
from league.table.queries.moments import RunningTable
from league.table.queries.table import Seated, Table, load_table
from league.titles.queries.champions import HeldBelt, load_belts

# Sorts before every real session.
_BEFORE_PLAY = Session(date=datetime.date.min, number=0)


@dataclass
class OneStep:
    """Good for one step, since it reads the records once. With no session, it is before the first."""

    stamp: Stamp
    reading: Reading
    session: Session | None
    running: RunningTable | None = None
    sheet: SessionSheet | None = None

    def do(self, step: Step) -> None:
        """Each kind of step has a method of its name."""
        if not self._playing and step.kind not in ("award", "vacate", "sticker"):
            raise Refusal(
                f"Only an award, a vacate or a sticker can happen between sessions, not a {step.kind}."
            )
        getattr(self, step.kind)(getattr(step, step.kind))

    @cached_property
    def table(self) -> Table:
        assert self.session
        return self.running.now() if self.running else load_table(self.stamp.campaign, self.session)

    def match(self, step: MatchStep) -> None:
        names = (*step.declines, *step.for_, *step.wins)
        # Before the table is read, which must have any belt that is new.
        belt_ids = {name: find_or_add_belt(self.stamp, name, self.reading) for name in names}
        if step.has_money and self.table.session.results_only:
            raise Refusal("This sheet says “results_only: true”, so a match cannot have purses or payments.")
        listener = self.reading.listener
        match, about_the_sheet = read_step(
            self.table, step, belt_ids, effects=self._works_out(step), can_ask=listener is not None
        )
        proposal = proposal_of(match)
        if listener:
            listener.match(self.reading.path, match)
        record_match(self.stamp, table=self.table, proposal=proposal)
        self.reading.warn(*proposal.warnings, *about_the_sheet)

    def award(self, step: Award) -> None:
        belt, wrestler = self._belt(step.title), self._card(step.to, WRESTLERS)
        to = replace(wrestler, name=step.ring_name or wrestler.name)
        if belt.holder and belt.holder.id == to.id:
            self.reading.warn(f"{wrestler.name} already holds {belt.title}.")
        player = None
        if self._playing and not step.no_player:
            player = seated(self.table, step.player) if step.player else self.table.holder(to)
        move_belt(self.stamp, moment=self._moment, belt=belt, to=to, note=step.note, player=player)

    def vacate(self, step: Vacate) -> None:
        belt = self._belt(step.title)
        if belt.holder is None:
            self.reading.warn(f"{sentence(belt.title)} is vacant already.")
        move_belt(self.stamp, moment=self._moment, belt=belt, to=None, note=step.note)

    def sticker(self, step: session_shape.Sticker) -> None:
        sticker = find(self.stamp.campaign, step.name, STICKERS)
        # An event may share its name with a wrestler or a territory.
        decks = sorted(CARD_DECKS.values(), key=lambda deck: deck.noun != Sticker.GOES_ON.get(sticker.kind))
        card = self._card(step.card, *decks)
        self.reading.warn(*sticker_warnings(card))
        if step.earned_by:
            if self._playing or not self.session:
                raise Refusal("A sticker that a goal earned goes under “after”.")
            player = seated(self.table, step.earned_by)
            place_reward(self.stamp, table=self.table, player=player, sticker=sticker, card=card)
        elif self._playing:
            place_sticker(self.stamp, table=self.table, sticker=sticker, card=card)
        else:
            stick_between_sessions(self.stamp, moment=Moment(self.session), sticker=sticker, card=card)

    def challenge(self, step: Challenge) -> None:
        proposal = propose_challenge(
            self.table,
            challenger=seated(self.table, step.from_),
            challenged=seated(self.table, step.to),
            offer=step.offer,
            accepted=step.answer == "accepted",
            paid=step.paid,
            promo=step.promo,
        )
        record_challenge(self.stamp, table=self.table, proposal=proposal)
        self.reading.warn(*proposal.warnings)

    def cash(self, step: Cash) -> None:
        player = seated(self.table, step.player)
        proposal = propose_cash(
            self.table, player=player, amount=step.amount, reason=step.reason, in_full=step.in_full
        )
        change_cash(self.stamp, table=self.table, proposal=proposal)
        self.reading.warn(*proposal.warnings)

    def play(self, step: Play) -> None:
        plot, player = find(self.stamp.campaign, step.name, PLOTS), seated(self.table, step.player)
        listener, played, unanswered = self.reading.listener, None, None
        try:
            played = _propose_play(self.table, step, plot, player) if self._works_out() else None
        except Unanswered as question:
            if listener is None:
                options = ", ".join(question.options.values())
                raise Refusal(f"{question.words} Give one of these under “chosen”: {options}.") from None
            unanswered = question
        if listener:
            listener.plot(self.reading.path, unanswered)
        if played:
            play_between_matches(
                self.stamp, table=self.table, lines=played.lines, payouts=played.payouts, moves=played.moves
            )
            self.reading.warn(*played.warnings)
        else:
            play_plot(self.stamp, table=self.table, player=player, plot=plot)
            self.reading.warn(f"{plot.name} is recorded as played, and was not carried out.")

    def plot(self, step: Did) -> None:
        line, payouts = stated_plot(self.table, step)
        play_between_matches(self.stamp, table=self.table, lines=[line], payouts=payouts)

    def count(self, step: Pile) -> None:
        player = seated(self.table, step.player)
        count_piles(self.stamp, table=self.table, piles={player.id: step.cash})

    def trade(self, step: Trade) -> None:
        card, to = self._held_card(step.card), seated(self.table, step.to)
        if self.table.holder(card) is to:
            self.reading.warn(f"{to.name} holds {card.name} already.")
        else:
            in_return = self._held_card(step.for_) if step.for_ else None
            trade(self.stamp, table=self.table, card=card, to=to, in_return=in_return)

    def release(self, step: Release) -> None:
        card = self._held_card(step.card)
        if self.table.holder(card):
            trade(self.stamp, table=self.table, card=card, to=None)
        else:
            self.reading.warn(f"Nobody holds {card.name}.")

    def pick(self, step: Pick) -> None:
        self.take(step.player, step.card if step.card else step.money or 0)

    def take(self, player_name: str, pick: str | int) -> None:
        """A draft pick: a card by its name, or a stack by its dollars."""
        player = seated(self.table, player_name)
        picked = pick if isinstance(pick, int) else self._held_card(pick)
        self.reading.warn(*pick_warnings(self.table, player, picked))
        if isinstance(picked, int):
            draft_money(self.stamp, table=self.table, player=player, amount=picked)
        else:
            draft_card(self.stamp, table=self.table, player=player, card=picked)

    def leave(self, step: Seat) -> None:
        leave_session(self.stamp, table=self.table, player=seated(self.table, step.player))

    def order(self, groups: list[list[str]]) -> None:
        order = []
        for group in groups:
            order.append([seated(self.table, name).seat.number for name in group])
        if len(set().union(*order)) < sum(map(len, order)):
            raise Refusal("A player can have only one place in the turn order.")
        if order != self.table.round.turn_order:
            reorder_turns(self.stamp, table=self.table, seat_numbers=order)

    def _works_out(self, match: MatchStep | None = None) -> bool:
        assert self.sheet
        return self.sheet.works_out(match, switched_on=self.stamp.campaign.effects)

    @property
    def _playing(self) -> bool:
        return self.session is not None and not self.session.ended

    @property
    def _moment(self) -> Moment:
        return self.table.moment if self._playing else Moment(self.session)

    @cached_property
    def _catalogue(self) -> Catalogue:
        return self.table.catalogue if self._playing else load_catalogue(self.stamp.campaign, stickers=False)

    def _card(self, name: str, *decks: Deck[Any]) -> CardFace:
        return find_card(self.stamp.campaign, self._catalogue, name, *decks)

    def _held_card(self, name: str) -> CardFace:
        """A territory's own name counts before one that a wrestler used to have."""
        by_name, key = self._catalogue.cards_by_name, name_key(name)
        known = by_name.get((Card.Kind.WRESTLER, key)) or by_name.get((Card.Kind.TERRITORY, key))
        return known or self._card(name, WRESTLERS, TERRITORIES)

    def _belt(self, name: str) -> HeldBelt:
        belt_id = find_or_add_belt(self.stamp, name, self.reading)
        belts = load_belts(self.stamp.campaign, self._catalogue, as_of=self.session or _BEFORE_PLAY)
        return next(belt for belt in belts if belt.id == belt_id)


def _propose_play(table: Table, step: Play, plot: Plot, player: Seated) -> PlotProposal | None:
    """What it would do at the table. None for a card that does nothing between matches."""
    moments, key = Moments(table, [(plot, player)]), part_key(plot_part(plot), player.id)
    if not (lines := moments.usable(key)):
        return None
    choices = PlotChoices(table, {}, named=[*step.chosen, str(step.die or "")])
    try:
        return moments.propose_between_matches(key, choices.pick(lines), choices)
    except NothingToChoose as nothing:
        raise Refusal(f"{plot.name} cannot be played here. {nothing}.") from None
