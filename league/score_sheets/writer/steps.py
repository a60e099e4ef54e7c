"""A session's facts as a sheet's steps.

Money is written out in full, so that a sheet pays the same wherever it is imported. Holders, champions and cash
are followed along the way, to see where an import would otherwise take another turn.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from league.belt_terms import NOTHING_SAID, BeltTerms
from league.cards.queries.catalogue import CardFace, Catalogue
from league.journal.queries.order import place
from league.models import (
    Card,
    Challenge,
    CornerDice,
    EffectUse,
    Holding,
    Match,
    Payment,
    Placement,
    TitleChange,
)
from league.rules.money import affordable
from league.score_sheets.document import given
from league.sides import winner_first
from league.table.queries.happenings import Happened, SeatChange
from league.titles.queries.reigns import Lineage
from league.titles.queries.terms import holder_in_match
from league.yaml_text import OneLine

Step = dict[str, Any]


@dataclass
class StepWriter:
    catalogue: Catalogue
    belt_names: dict[int, str]
    sticker_names: dict[int, str]
    debt: bool
    # Card ids by belt id, as the draft ends.
    champions: dict[int, int]
    lineages: dict[int, Lineage]
    # As stored: by match id, and the ids of the belts that were spared at the draft.
    terms: dict[int, BeltTerms]
    spared: set[int]
    # What an import will know by each step: player ids by card id, and dollars by player id.
    holders: dict[int, int] = field(default_factory=dict)
    cash: Counter[int] = field(default_factory=Counter)
    drafted: set[int] = field(default_factory=set)

    def dormant_belts(self) -> list[str]:
        """Ask once the draft's steps are written."""
        absent = {belt for belt, champion in self.champions.items() if champion not in self.holders}
        return self._belts(absent | self.spared)

    def _belts(self, belt_ids: Iterable[int]) -> list[str]:
        return [self.belt_names[belt_id] for belt_id in sorted(belt_ids)]

    def steps(self, happenings: list[Happened]) -> list[Step]:
        """Ask in the order of play, since it follows the night along."""
        steps: list[Step] = []
        # A wrestler whom nobody holds joins a roster with their match, and an import does that again.
        fought = _corners_fought(happenings)
        for earlier, happened in pairwise([None, *happenings]):
            assert happened
            what = happened.what
            if isinstance(what, Holding):
                unheld = self.catalogue.cards[what.card_id].id not in self.holders
                if not (unheld and (what.position, what.card_id, what.player_id) in fought):
                    self._holding(what, earlier.what if earlier else None, steps)
            elif isinstance(what, Match):
                steps += [{"match": self._match(what, happened)}, *self._extra_cash(happened)]
            elif isinstance(what, Challenge):
                steps += self._challenge(what, happened.payments)
            elif isinstance(what, EffectUse):
                steps.append({"plot": _stated_effects(self.catalogue, [what], happened.payments)[0]})
            elif isinstance(what, Payment) and what.use_id:
                self.cash[self.catalogue.players[what.player_id].id] += what.amount
            elif isinstance(what, Payment):
                steps += self._payment(what)
            elif isinstance(what, TitleChange):
                steps.append(self._title_change(what))
            elif isinstance(what, Placement):
                steps.append(self._sticker(what))
            else:
                steps.append(self._seat_change(what))
        return steps

    def _sticker(self, placement: Placement) -> Step:
        name, card = self.sticker_names[placement.sticker_id], self.catalogue.cards[placement.card_id]
        earner = self.catalogue.players.get(placement.earned_by_id or 0)
        return {"sticker": given(name=name, card=card.name, earned_by=earner and earner.name)}

    def _holding(self, holding: Holding, earlier: object, steps: list[Step]) -> None:
        card = self.catalogue.cards[holding.card_id]
        if holding.player_id is None:
            if self.holders.pop(card.id, None):
                steps.append({"release": given(card=card.name)})
            return
        player = self.catalogue.players[holding.player_id]
        holder = self.holders.get(card.id)
        self.holders[card.id] = player.id
        same_entry = isinstance(earlier, Holding) and earlier.entry_id == holding.entry_id
        last = steps[-1].get("trade") if same_entry and steps else None
        giver = self.catalogue.players[holder].name if holder else None
        if holding.how == Holding.How.DRAFTED and not holder and card.id not in self.drafted:
            self.drafted.add(card.id)
            steps.append({"pick": given(player=player.name, card=card.name)})
        elif holder == player.id:
            return
        elif last and holding.how == Holding.How.TRADED and last["to"] == giver:
            last["for"] = card.name
        else:
            steps.append({"trade": given(card=card.name, to=player.name)})

    def _seat_change(self, change: SeatChange) -> Step:
        player = self.catalogue.players[change.player_id]
        if not change.joined:
            self.holders = {card: holder for card, holder in self.holders.items() if holder != player.id}
        return {"join" if change.joined else "leave": given(player=player.name)}

    def _title_change(self, change: TitleChange) -> Step:
        title = self.belt_names[self.catalogue.belt_id(change.belt_id)]
        if change.wrestler_id is None:
            return {"vacate": given(title=title, note=change.note)}
        wrestler = self.catalogue.cards[change.wrestler_id]
        ring_name = change.ring_name if change.ring_name != wrestler.name else None
        award = given(title=title, to=wrestler.name, ring_name=ring_name, note=change.note)
        player = self.catalogue.players.get(change.player_id or 0)
        if change.round_id and (player and player.id) != self.holders.get(wrestler.id):
            award |= {"player": player.name} if player else {"no_player": True}
        return {"award": award}

    def _affords(self, player_id: int, amount: int) -> int:
        return affordable(amount, cash=self.cash[player_id], debt=self.debt)

    def _payment(self, payment: Payment) -> Iterator[Step]:
        player, amount = self.catalogue.players[payment.player_id], payment.amount
        beyond_means = amount < 0 and self._affords(player.id, -amount) != -amount
        self.cash[player.id] += amount
        if payment.kind == Payment.Kind.DRAFT:
            yield {"pick": given(player=player.name, money=amount)}
        elif payment.kind == Payment.Kind.COUNT:
            yield {"count": given(player=player.name, cash=self.cash[player.id])}
        elif payment.kind != Payment.Kind.CARRIED:
            in_full = beyond_means or None
            yield {"cash": given(player=player.name, amount=amount, reason=payment.reason, in_full=in_full)}

    def _challenge(self, challenge: Challenge, payments: list[Payment]) -> Iterator[Step]:
        challenger = self.catalogue.players[challenge.challenger_id]
        challenged = self.catalogue.players[challenge.challenged_id]
        if challenger is challenged:
            # Since merged into one player, who paid themselves.
            return
        payer, payee = (challenger, challenged) if challenge.accepted else (challenged, challenger)
        paid = max((payment.amount for payment in payments), default=0)
        as_offered = paid == challenge.offer == self._affords(payer.id, challenge.offer)
        self.cash.update({payer.id: -paid, payee.id: paid})
        yield {
            "challenge": given(
                from_=challenger.name,
                to=challenged.name,
                offer=challenge.offer,
                answer="accepted" if challenge.accepted else "declined",
                paid=None if as_offered else paid,
                promo=(challenge.callout or challenge).promo,
            )
        }

    def _match(self, match: Match, happened: Happened) -> Step:
        red, blue = self.catalogue.cards[match.red_id], self.catalogue.cards[match.blue_id]
        winner, loser = winner_first(match.winner, red, blue)
        event = self.catalogue.cards[match.event_id] if match.event_id else None
        as_printed = event is None or (event.name, event.city) == (match.event_name, match.city)
        step = dict(
            given(
                event=event and event.name,
                billed=None if as_printed else given(name=match.event_name or None, city=match.city),
                red=self._corner(match, "red", happened),
                blue=self._corner(match, "blue", happened),
                winner=winner.name if match.winner else None,
                no_contest=not match.winner or None,
                dice=match.dice,
                takes=self._takes(match, happened.payments),
                **self._belts_in(match, happened, winner, loser),
                stars=match.stars,
                note=match.note,
            )
        )
        if match.with_effects or happened.uses:
            step |= given(red_odds=match.red_odds)
            step["effects"] = _stated_effects(self.catalogue, happened.uses, happened.payments)
        return step

    def _belts_in(
        self, match: Match, happened: Happened, winner: CardFace, loser: CardFace
    ) -> dict[str, Any]:
        """The belts that moved, and what was said, so that they go on following the matches."""
        assert match.session
        at = place(match.session.date, match.session.number, match.position)
        moved = {self.catalogue.belt_id(change.belt_id) for change in happened.belts}
        holders = {
            belt_id: holder_in_match(lineage.holder_before(at), winner, loser)
            for belt_id, lineage in self.lineages.items()
        }
        terms = self.terms.get(match.pk, NOTHING_SAID)
        terms = terms.explaining(holders, moved) if match.winner else terms
        how_won = {
            self.belt_names[belt_id]: "put_up" if belt_id in terms.put_up else "from_loser"
            for belt_id in sorted(moved - terms.won)
        }
        return {
            "wins": self._belts(moved | terms.won),
            "how_won": OneLine(how_won) or None,
            "for_": self._belts(terms.put_up - moved),
            "declines": self._belts(terms.left),
            "other_belts_stay" if terms.named else "non_title": terms.non_title or None,
        }

    def _corner(self, match: Match, side: str, happened: Happened) -> OneLine:
        wrestler = self.catalogue.cards[getattr(match, f"{side}_id")]
        player = self.catalogue.players[getattr(match, f"{side}_player_id")]
        ring_name = getattr(match, f"{side}_name")
        by_holder = self.holders.get(wrestler.id) == player.id
        self.holders.setdefault(wrestler.id, player.id)
        dice = next((rolled for rolled in happened.dice if rolled.side == side), CornerDice(count=0, total=0))
        purses = [
            payment.amount
            for payment in happened.payments
            if payment.kind == Payment.Kind.PURSE
            and self.catalogue.cards.get(payment.card_id or 0) is wrestler
        ]
        self.cash[player.id] += sum(purses)
        return given(
            wrestler=wrestler.name,
            ring_name=ring_name if ring_name != wrestler.name else None,
            player=None if by_holder else player.name,
            allowed=dice.allowed,
            roll=dice.faces or (given(dice=dice.count, total=dice.total) if dice.count else None),
            added=dice.added or None,
            tiebreak=dice.tiebreak,
            purse=dice.purse,
            paid=sum(purses) if purses or dice.purse else None,
        )

    def _takes(self, match: Match, payments: list[Payment]) -> OneLine | None:
        takes: Counter[int] = Counter()
        collectors: dict[int, int] = {}
        for payment in payments:
            if payment.kind == Payment.Kind.TERRITORY and payment.card_id:
                card_id = self.catalogue.cards[payment.card_id].id
                player_id = self.catalogue.players[payment.player_id].id
                collectors[card_id] = player_id
                takes[card_id] += payment.amount
                self.cash[player_id] += payment.amount
        in_play = any(self.catalogue.cards[card_id].kind == Card.Kind.TERRITORY for card_id in self.holders)
        if not takes and not (match.dice and match.event_id and in_play):
            return None
        stated = OneLine()
        for card_id, paid in takes.items():
            name = self.catalogue.cards[card_id].name
            collector = self.catalogue.players[collectors[card_id]]
            by_holder = self.holders.get(card_id) == collector.id
            stated[name] = paid if by_holder else given(paid=paid, player=collector.name)
        return stated

    def _extra_cash(self, happened: Happened) -> Iterator[Step]:
        stated = {use.pk for use in happened.uses}
        for payment in happened.payments:
            if payment.use_id in stated:
                self.cash[self.catalogue.players[payment.player_id].id] += payment.amount
            elif payment.kind not in (Payment.Kind.PURSE, Payment.Kind.TERRITORY) or not payment.card_id:
                yield from self._payment(payment)


def _corners_fought(happenings: list[Happened]) -> set[tuple[int, int, int]]:
    """Each as its match's position, its wrestler's id and its player's."""
    corners = set()
    for happened in happenings:
        if isinstance(match := happened.what, Match):
            corners.add((match.position, match.red_id, match.red_player_id))
            corners.add((match.position, match.blue_id, match.blue_player_id))
    return corners


def _stated_effects(
    catalogue: Catalogue, uses: Sequence[EffectUse], payments: Sequence[Payment]
) -> list[OneLine]:
    places = {use.pk: index for index, use in enumerate(uses)}
    theirs = [payment for payment in payments if payment.use_id in places]
    first = theirs[: _paid_ahead([places[payment.use_id or 0] for payment in theirs])]
    stated = []
    for use in uses:
        own = [payment for payment in theirs if payment.use_id == use.pk]
        paid = [_paid(catalogue, use, payment, first=payment in first) for payment in own]
        stated.append(_stated(catalogue, use, paid))
    return stated


def _paid_ahead(places: list[int]) -> int:
    """How many payments come before the rest fall into their effects' order. Those are the prices."""
    return max((at for at in range(1, len(places)) if places[at] < places[at - 1]), default=0)


def _stated(catalogue: Catalogue, use: EffectUse, payments: list[OneLine]) -> OneLine:
    card = catalogue.cards.get(use.card_id or 0)
    return given(
        name=use.name,
        **({card.kind: card.name} if card else {}),
        space=use.space,
        sticker=use.placement and use.placement.sticker.name,
        plot=use.plot and use.plot.name,
        player=use.player_id and catalogue.players[use.player_id].name,
        sentence=use.sentence,
        decided=use.decided or None,
        chosen=use.chosen_player_id and catalogue.players[use.chosen_player_id].name,
        chosen_corner=use.chosen_side,
        die=use.die,
        payments=payments,
        tag=use.tag,
    )


def _paid(catalogue: Catalogue, use: EffectUse, payment: Payment, *, first: bool) -> OneLine:
    return given(
        player=catalogue.players[payment.player_id].name,
        amount=payment.amount,
        reason=payment.reason if payment.reason != use.name else None,
        earned=bool(payment.card_id) or None,
        first=first or None,
    )
