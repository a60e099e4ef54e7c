"""The table's match form, for a result that is being fixed or inserted."""

from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict

from league.assisted.proposals.by_outcome import with_plots_of_the_past
from league.belt_terms import NON_TITLE, BeltTerms
from league.cards.forms.cards import Count
from league.corrections.forms.nights import ReasonForm
from league.corrections.proposals.results import (
    amended,
    as_played,
    read_in_place,
    recorded_at,
    recorded_player,
)
from league.corrections.queries.results import Correction
from league.matches.forms import CORNERS, ResultForm, write_card_play
from league.matches.proposals.reading import Reading
from league.matches.proposals.report import CornerReport, HandPayment, MatchReport, with_terms
from league.models import Card
from league.models.cards import MOST_DOLLARS
from league.phrases import dollars
from league.sides import winner_first
from league.table.queries.table import Seated
from league.titles.queries.terms import holders_in_match
from league.web.fields import Option, Pick, Tap


class FixForm(ReasonForm, ResultForm):
    """With no data, it is filled in as the match is recorded."""

    def __init__(self, data: Any, *, blank: Correction, unfinished: bool = False) -> None:
        table, self.blank = blank.table, blank
        recorded = self.recorded = recorded_at(blank)
        self.played = recorded and as_played(recorded)
        unfinished = unfinished or data is None
        data = self._as_recorded() if data is None else data
        super().__init__(data, table=table, unfinished=unfinished, example="tapped the wrong winner")
        self.with_effects |= bool(recorded and (recorded.match.with_effects or recorded.lines))
        if not table.session.ended:
            self.waive_reason()
        self.fields["reason"].required &= not unfinished
        # One who has since left the table may have managed a wrestler in it.
        seats = [Option(player.id, player.name, player) for player in table.seats.values()]
        for corner in CORNERS:
            self.fields[f"{corner}_player"] = Tap(f"Who manages the {corner}?", seats, required=False)
            label = f"{corner.title()}’s manager"
            self.fields[f"{corner}_manager"] = Pick(label, seats, blank="As it was", required=False)
        self.territories = [] if table.session.results_only else table.held(Card.Kind.TERRITORY)
        for card in self.territories:
            self.fields[f"take_{card.id}"] = Count(f"{card.name} collects", 0, MOST_DOLLARS, blank=None)
        self._in_doubt = self._payments_in_doubt()
        for payment in self._in_doubt:
            self.fields[f"{payment.key}_goes"] = self._question(payment)

    def _as_recorded(self) -> QueryDict:
        data = QueryDict(mutable=True)
        if not (self.recorded and self.played):
            return data
        was, terms = self.recorded.report, self.recorded.terms
        corners = winner_first(was.declared, was.red, was.blue)
        fields: dict[str, object] = {
            "event": was.event and was.event.id,
            "dice": was.dice,
            "no_contest": was.no_contest,
        }
        fields |= {"note": self.recorded.match.note, "stars": self.recorded.match.stars}
        fields |= {"non_title": terms == NON_TITLE, "cards": write_card_play(self.played.play)}
        for name, corner in zip(CORNERS, corners, strict=True):
            assert corner.player
            fields |= {
                name: corner.wrestler.id,
                f"{name}_player": corner.player.id,
                f"{name}_purse": corner.paid,
            }
        for name, value in fields.items():
            if value is not None and value is not False:
                data[name] = "on" if value is True else str(value)
        holders = holders_in_match(self.blank.table.belts, *(corner.wrestler for corner in corners))
        stakes = [pk for pk, holder in holders.items() if holder == "nobody" and terms.moves(pk, holder)]
        data.setlist("stakes", list(map(str, stakes)))
        data.setlist("also_collect", list(map(str, was.also_collect)))
        return data

    @property
    def extras(self) -> list[forms.BoundField]:
        """Rarely needed, so folded away."""
        names = [f"{corner}_manager" for corner in CORNERS]
        return [self[name] for name in (*names, *(f"take_{card.id}" for card in self.territories))]

    @property
    def extras_in_use(self) -> bool:
        return any(field.errors or field.value() for field in self.extras)

    @property
    def questions(self) -> list[forms.BoundField]:
        """For the preview to ask."""
        return [self[f"{payment.key}_goes"] for payment in self._in_doubt]

    def _payments_in_doubt(self) -> list[HandPayment]:
        """Those entered by hand that are still on the form, once another wrestler has won."""
        if not (self.recorded and self.played):
            return []
        was = self.recorded.report
        winner = None if self.data.get("no_contest") else self.data.get("winner")
        if winner == (str(was.corner(was.declared).wrestler.id) if was.declared else None):
            return []
        words = self.data.get("cards", "")
        return [paid for paid in self.played.play.by_hand if f"{paid.key}=player{paid.player.id}," in words]

    def _question(self, paid: HandPayment) -> Tap:
        name, amount = paid.player.name, dollars(abs(paid.amount))
        options = [Option("stays", f"It stays with {name}", paid.player)]
        for player in self.table.players:
            if player is not paid.player:
                options.append(Option(player.id, f"It goes to {player.name}", player))
        options.append(Option("out", "Take it out", False))
        what = f"{name} {'paid' if paid.amount < 0 else 'got'} {amount} for {paid.part.name}, entered by hand"
        return Tap(f"{what}. What becomes of it?", options, required=False)

    def _missing(self, name: str, message: str) -> None:
        """What the match was recorded without, it can still do without."""
        if self.recorded and self.recorded.report.event is self.cleaned_data.get("event"):
            if name == "event":
                return
            was = self.recorded.report
            unpaid = was.red.paid is None or was.blue.paid is None
            if (name == "dice" and was.dice is None) or (name.endswith("_purse") and unpaid and was.winner):
                return
        super()._missing(name, message)

    def _corner(self, name: str) -> CornerReport:
        corner = super()._corner(name)
        chosen: Seated | None = self.cleaned_data[f"{name}_manager"]
        if self.table.holder(corner.wrestler):
            chosen = chosen or recorded_player(self.recorded, corner.wrestler)
        return replace(corner, player=chosen or corner.player)

    def reading(self) -> Reading:
        told, data = self.report(), self.cleaned_data
        takes = {card.id: data[f"take_{card.id}"] for card in self.territories}
        told = replace(
            told,
            takes={card_id: take for card_id, take in takes.items() if take},
            no_take=frozenset(card_id for card_id, take in takes.items() if take == 0),
        )
        if told.effects:
            told = replace(told, effects=replace(told.effects, by_hand=self._answered(told.effects.by_hand)))
        if self.recorded and self.played:
            told = amended(self.recorded, self.played.stated, self._with_belts(told))
        return read_in_place(self.blank, with_plots_of_the_past(self.table, told))

    def _answered(self, payments: tuple[HandPayment, ...]) -> tuple[HandPayment, ...]:
        answered = []
        for payment in payments:
            if (player := self.cleaned_data.get(f"{payment.key}_goes")) is not False:
                answered.append(replace(payment, player=player or payment.player))
        return tuple(answered)

    def _with_belts(self, told: MatchReport) -> MatchReport:
        """What was said about belts stays said, but for the switches that the form shows."""
        assert self.recorded
        was, data, terms = self.recorded.report, self.cleaned_data, self.recorded.terms
        if data["non_title"]:
            return told
        terms = BeltTerms() if terms == NON_TITLE else terms
        if told.blue.wrestler is not winner_first(was.declared, was.red, was.blue)[1].wrestler:
            terms = replace(terms, left=frozenset())
        ruled = terms.won
        holders = holders_in_match(self.table.belts, told.red.wrestler, told.blue.wrestler)
        for belt_id, holder in holders.items():
            if holder == "nobody":
                terms = terms.such_that(belt_id, holder, moves=belt_id in data["stakes"])
            elif belt_id in data["offered"] and (holder == "loser" or belt_id in ruled):
                terms = terms.such_that(belt_id, holder, moves=belt_id in data["taken"])
        told = with_terms(told, terms)
        # A ruling that is switched off keeps its switch.
        return replace(told, handovers={**dict.fromkeys(ruled, False), **told.handovers})
