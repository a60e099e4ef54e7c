"""Starting a card game, its bouts and its deck."""

from collections.abc import Iterator, Sequence
from typing import Any

from django import forms

from league.campaigns.forms import HouseRulesForm
from league.galaxy.proposals import MOST_BELTS, Hand, propose_bout, propose_result, read_hands
from league.galaxy.queries import BoutProposal, CardGame, Contender, Played, current_deck
from league.models import Campaign
from league.table.forms import SEATS, SeatsForm
from league.web.fields import Form, Option, Switch, Tap


class StartGameForm(SeatsForm):
    sitting = "game"

    def seats(self) -> Iterator[dict[str, forms.BoundField]]:
        """Each seat's fields, by their names without its number."""
        for seat in SEATS:
            ending = f"_{seat}"
            names = [name for name in self.fields if name.endswith(ending)]
            yield {name.removesuffix(ending): self[name] for name in names}


class FinalScoreForm(StartGameForm):
    def __init__(self, data: Any, *, regulars: Sequence[str]) -> None:
        super().__init__(data, regulars=regulars)
        for seat in SEATS:
            self.fields[f"belts_{seat}"] = forms.IntegerField(
                label=f"Belts of player {seat}",
                required=False,
                min_value=0,
                max_value=MOST_BELTS,
                widget=forms.NumberInput({"inputmode": "numeric", "placeholder": "Belts"}),
            )
            self.fields[f"out_{seat}"] = Switch(f"Player {seat} went out")

    def clean(self) -> None:
        super().clean()
        for seat in SEATS:
            name = self.cleaned_data.get(f"player_{seat}")
            belts = self.cleaned_data.get(f"belts_{seat}", 0)
            if name and belts is None:
                self.add_error(f"belts_{seat}", f"How many belts did {name} take?")
            elif name == "" and (belts or self.cleaned_data[f"out_{seat}"]):
                self.add_error(f"player_{seat}", "Whose score is this?")

    def belts(self) -> list[int]:
        return [self.cleaned_data[f"belts_{seat}"] for seat in self.taken()]

    def out(self) -> list[int]:
        """The places at the table of those who went out."""
        went_out = [self.cleaned_data[f"out_{seat}"] for seat in self.taken()]
        return [place for place, is_out in enumerate(went_out) if is_out]


class DeckForm(HouseRulesForm):
    def __init__(self, data: Any, *, campaign: Campaign) -> None:
        super().__init__(data, campaign=campaign, names=Campaign.GALAXY_RULES)
        deck = forms.CharField(
            label="Each player’s wrestling cards",
            help_text="4>2 is a 4 that overcomes a 2. Everyone also gets a victory card.",
            initial=" ".join(current_deck(campaign)),
            error_messages={"required": "A deck needs at least one card."},
            widget=forms.Textarea({"rows": 3, "spellcheck": "false"}),
        )
        self.fields = {"deck": deck, **self.fields}

    def rules(self) -> dict[str, str]:
        return {name: self.cleaned_data[name] for name in Campaign.GALAXY_RULES}


def _players(game: CardGame) -> list[Option]:
    return [Option(player.place, player.name, player) for player in game.players]


def _kinds(*, helped: bool) -> list[Option]:
    return [
        Option("strength", "Strength", "strength", "Higher wins" if helped else ""),
        Option("speed", "Speed", "speed", "Lower wins" if helped else ""),
    ]


class BoutForm(Form):
    """With the referee: who played which card, in one card field for each player."""

    def __init__(self, data: Any, *, game: CardGame) -> None:
        self.game, self.hands = game, read_hands(game)
        turn = next(hand.player.place for hand in self.hands if hand.on_turn)
        super().__init__(data, initial={"challenger": turn})
        if len(game.players) == 2:
            self.initial["opponent"] = 1 - turn
        rivals = []
        for hand in self.hands:
            if hand.cards:
                rivals.append(Option(hand.player.place, hand.player.name, hand.player, hand.safe))
        self.fields["challenger"] = Tap("Who challenges?", _players(game))
        self.fields["opponent"] = Tap("Tap the opponent", rivals, missing="Tap the opponent.")
        self.fields["kind"] = Tap("The bout", _kinds(helped=True), missing="Tap strength or speed.")
        nobody = Option("", "Nobody", None)
        self.fields["interrupter"] = Tap("Who interrupts?", [*_players(game), nobody], required=False)
        self.fields["target"] = Tap("Aimed at", _players(game), required=False)
        for player in game.players:
            self.fields[f"card_{player.place}"] = forms.CharField(required=False)

    def card_fields(self) -> list[tuple[Hand, forms.BoundField]]:
        return [(hand, self[f"card_{hand.player.place}"]) for hand in self.hands]

    def clean(self) -> None:
        for role in ("challenger", "opponent", "interrupter"):
            player = self.cleaned_data.get(role)
            if player and self.cleaned_data.get(f"card_{player.place}") == "":
                self.add_error(f"card_{player.place}", f"Tap the card that {player.name} played.")
        if self.cleaned_data.get("interrupter") and self.cleaned_data.get("target", "") is None:
            self.add_error("target", "Tap the player it was aimed at.")

    def proposal(self) -> BoutProposal:
        data = self.cleaned_data
        return propose_bout(
            self.game,
            kind=data["kind"],
            challenger=self._played(data["challenger"]),
            opponent=self._played(data["opponent"]),
            interrupter=self._played(data["interrupter"]) if data["interrupter"] else None,
            target=data["target"],
        )

    def _played(self, player: Contender) -> Played:
        return Played(self.cleaned_data[f"card_{player.place}"], player)


class ResultForm(Form):
    """Without the referee: who took the belt, and the values that went face up."""

    def __init__(self, data: Any, *, game: CardGame) -> None:
        super().__init__(data)
        self.game, self.hands = game, read_hands(game)
        winners = [*_players(game), Option("tie", "A tie", None)]
        self.fields["winner"] = Tap("Who won the bout?", winners, missing="Tap the winner, or a tie.")
        self.fields["kind"] = Tap("The bout (optional)", _kinds(helped=False), required=False)
        for player in game.players:
            laid = forms.Field(required=False, widget=forms.MultipleHiddenInput)
            self.fields[f"laid_{player.place}"] = laid

    def card_fields(self) -> list[tuple[Hand, forms.BoundField]]:
        return [(hand, self[f"laid_{hand.player.place}"]) for hand in self.hands]

    def proposal(self) -> BoutProposal:
        data = self.cleaned_data
        laid = []
        for player in self.game.players:
            laid += [Played(card, player) for card in data[f"laid_{player.place}"] or ()]
        return propose_result(self.game, winner=data["winner"], laid=laid, kind=data["kind"] or "")
