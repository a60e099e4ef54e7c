"""Each step of a sheet, done as it would be at the table."""

import datetime
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from league.actions import stickers, titles
from league.actions.bring_in import sheets
from league.actions.deeds import Moment, Stamp
from league.actions.play import cash, rewards, rosters, seats
from league.actions.play.matches import record_match
from league.actions.play.uses import play_between_matches
from league.assistant.cash import propose_cash, propose_challenge
from league.assistant.draft import pick_warnings
from league.assistant.stickers import sticker_warnings
from league.exchange.sheets import match_in
from league.exchange.sheets import session_shape as shape
from league.exchange.sheets.effects_in import stated_plot
from league.exchange.sheets.names import find, find_card, find_or_add_belt, seated
from league.exchange.sheets.parts import Reading
from league.models import Session, Sticker
from league.phrases import sentence
from league.records.cards.box import Box, CardFace, load_box
from league.records.cards.decks import CARD_DECKS, STICKERS, TERRITORIES, WRESTLERS, Deck
from league.records.play.running_table import RunningTable
from league.records.play.table import Table, load_table
from league.records.titles.champions import HeldBelt, load_belts
from league.refusal import Refusal

# Sorts before every real session.
_BEFORE_PLAY = Session(date=datetime.date.min, number=0)


@dataclass
class OneStep:
    """Good for one step, since it reads the records once. With no session, it is before the first."""

    stamp: Stamp
    reading: Reading
    session: Session | None
    running: RunningTable | None = None
    effects: bool = False

    def do(self, step: shape.Step) -> None:
        if not self._playing and step.kind not in ("award", "vacate", "sticker"):
            raise Refusal(
                f"Only an award, a vacate or a sticker can happen between sessions, not a {step.kind}."
            )
        getattr(self, step.kind)(getattr(step, step.kind))

    @cached_property
    def table(self) -> Table:
        assert self.session
        return self.running.now() if self.running else load_table(self.stamp.campaign, self.session)

    def match(self, step: shape.MatchStep) -> None:
        names = (*step.declines, *step.for_, *step.wins)
        # Before the table is read, which must have any belt that is new.
        belt_ids = {name: find_or_add_belt(self.stamp, name, self.reading.created) for name in names}
        if step.has_money and self.table.session.results_only:
            raise Refusal("This sheet says “results_only: true”, so a match cannot have purses or payments.")
        proposal = match_in.propose(self.table, step, belt_ids, effects=self.effects)
        proposal = replace(proposal, note=step.note, stars=step.stars)
        record_match(self.stamp, table=self.table, proposal=proposal)
        self.reading.warn(*proposal.warnings)

    def award(self, step: shape.Award) -> None:
        belt, wrestler = self._belt(step.title), self._card(step.to, WRESTLERS)
        to = replace(wrestler, name=step.ring_name or wrestler.name)
        if belt.holder and belt.holder.id == to.id:
            self.reading.warn(f"{wrestler.name} already holds {belt.title}.")
        elif self._playing:
            table = self.table
            if step.player or step.no_player:
                table = replace(table, holders={to.id: seated(table, step.player).id} if step.player else {})
            titles.award_belt(self.stamp, table=table, belt=belt, to=to, note=step.note)
        else:
            sheets.move_belt_between_sessions(
                self.stamp, moment=Moment(self.session), belt=belt, to=to, note=step.note
            )

    def vacate(self, step: shape.Vacate) -> None:
        belt = self._belt(step.title)
        if belt.holder is None:
            self.reading.warn(f"{sentence(belt.title)} is vacant already.")
        elif self._playing:
            titles.vacate_belt(self.stamp, table=self.table, belt=belt, note=step.note)
        else:
            sheets.move_belt_between_sessions(
                self.stamp, moment=Moment(self.session), belt=belt, to=None, note=step.note
            )

    def sticker(self, step: shape.Sticker) -> None:
        sticker = find(self.stamp.campaign, step.name, STICKERS)
        # An event may share its name with a wrestler or a territory.
        decks = sorted(CARD_DECKS.values(), key=lambda deck: deck.noun != Sticker.GOES_ON.get(sticker.kind))
        card = self._card(step.card, *decks)
        self.reading.warn(*sticker_warnings(card))
        if step.earned_by:
            if self._playing or not self.session:
                raise Refusal("A sticker that a goal earned goes under “after”.")
            player = seated(self.table, step.earned_by)
            rewards.place_reward(self.stamp, table=self.table, player=player, sticker=sticker, card=card)
        elif self._playing:
            stickers.place_sticker(self.stamp, table=self.table, sticker=sticker, card=card)
        else:
            sheets.stick_between_sessions(self.stamp, moment=Moment(self.session), sticker=sticker, card=card)

    def challenge(self, step: shape.Challenge) -> None:
        proposal = propose_challenge(
            self.table,
            challenger=seated(self.table, step.from_),
            challenged=seated(self.table, step.to),
            offer=step.offer,
            accepted=step.answer == "accepted",
        )
        if step.paid is not None and step.paid != proposal.paid:
            proposal = replace(proposal, paid=step.paid, warnings=())
        cash.record_challenge(self.stamp, table=self.table, proposal=replace(proposal, promo=step.promo))
        self.reading.warn(*proposal.warnings)

    def cash(self, step: shape.Cash) -> None:
        player = seated(self.table, step.player)
        proposal = propose_cash(self.table, player=player, amount=step.amount, reason=step.reason)
        if step.in_full:
            proposal = replace(proposal, amount=step.amount, warnings=())
        cash.change_cash(self.stamp, table=self.table, proposal=proposal)
        self.reading.warn(*proposal.warnings)

    def plot(self, step: shape.Did) -> None:
        line, payouts = stated_plot(self.table, step)
        play_between_matches(self.stamp, table=self.table, lines=[line], payouts=payouts)

    def count(self, step: shape.Pile) -> None:
        player = seated(self.table, step.player)
        if player.cash != step.cash or self.table.session.results_only:
            cash.count_pile(self.stamp, table=self.table, player=player, cash=step.cash)

    def trade(self, step: shape.Trade) -> None:
        card, to = self._held_card(step.card), seated(self.table, step.to)
        if self.table.holder(card) is to:
            self.reading.warn(f"{to.name} holds {card.name} already.")
        else:
            in_return = self._held_card(step.for_) if step.for_ else None
            rosters.trade(self.stamp, table=self.table, card=card, to=to, in_return=in_return)

    def release(self, step: shape.Release) -> None:
        card = self._held_card(step.card)
        if self.table.holder(card):
            rosters.trade(self.stamp, table=self.table, card=card, to=None)
        else:
            self.reading.warn(f"Nobody holds {card.name}.")

    def pick(self, step: shape.Pick) -> None:
        self.take(step.player, step.card if step.card else step.money or 0)

    def take(self, player_name: str, pick: str | int) -> None:
        player = seated(self.table, player_name)
        picked = pick if isinstance(pick, int) else self._held_card(pick)
        self.reading.warn(*pick_warnings(self.table, player, picked))
        if isinstance(picked, int):
            rosters.draft_money(self.stamp, table=self.table, player=player, amount=picked)
        else:
            rosters.draft_card(self.stamp, table=self.table, player=player, card=picked)

    def leave(self, step: shape.Seat) -> None:
        seats.leave_session(self.stamp, table=self.table, player=seated(self.table, step.player))

    def order(self, groups: list[list[str]]) -> None:
        order = [[seated(self.table, name).seat.number for name in group] for group in groups]
        if len(set().union(*order)) < sum(map(len, order)):
            raise Refusal("A player can have only one place in the turn order.")
        if order != self.table.round.turn_order:
            sheets.reorder_turns(self.stamp, table=self.table, seat_numbers=order)

    @property
    def _playing(self) -> bool:
        return self.session is not None and not self.session.ended

    @cached_property
    def _box(self) -> Box:
        return self.table.box if self._playing else load_box(self.stamp.campaign, stickers=False)

    def _card(self, name: str, *decks: Deck[Any]) -> CardFace:
        return find_card(self.stamp.campaign, self._box, name, *decks)

    def _held_card(self, name: str) -> CardFace:
        return self._card(name, WRESTLERS, TERRITORIES)

    def _belt(self, name: str) -> HeldBelt:
        belt_id = find_or_add_belt(self.stamp, name, self.reading.created)
        belts = load_belts(self.stamp.campaign, self._box, as_of=self.session or _BEFORE_PLAY)
        return next(belt for belt in belts if belt.id == belt_id)
