from typing import Any

from league.forms.fields import Form, Name, Option, Tap, player_options
from league.records.cards.decks import PLOTS
from league.records.play.hands import Hands
from league.records.play.table import Seated, Table


def _every_plot(table: Table) -> list[Option]:
    # Listing only what is left in the deck would give away the other hands.
    return [Option(plot.pk, plot.name, plot) for plot in PLOTS.rows(table.campaign).filter(retired=False)]


class PlayPlotForm(Form):
    def __init__(self, data: Any, *, table: Table, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.fields["player"] = Tap("Who plays it?", player_options(table), missing="Tap a player.")
        options = _every_plot(table)
        self.plots = [option.value for option in options]
        self.fields["plot"] = Tap("Which card?", options, required=False)
        self.fields["name"] = Name(
            "A card that is not listed",
            required=False,
            attrs={"placeholder": "Its name", "data-instead-of": "plot"},
        )

    def clean(self) -> None:
        if not self.errors and not (self.cleaned_data["plot"] or self.cleaned_data["name"]):
            self.add_error("plot", "Tap a card, or type its name.")


class ToldDrawForm(Form):
    def __init__(self, data: Any, *, table: Table, loser: Seated, winner: Seated) -> None:
        super().__init__(data)
        plots = _every_plot(table)
        self.fields["keeps"] = Tap(f"{loser.name} keeps", plots, missing="Tap the card that is kept.")
        self.fields["gives"] = Tap(f"{winner.name} gets", plots, missing="Tap the card that is given.")


class PassPlotForm(Form):
    def __init__(
        self, data: Any, *, table: Table, hands: Hands, visible: list[Seated], **kwargs: Any
    ) -> None:
        super().__init__(data, **kwargs)
        options = []
        for player in table.players:
            named = hands.of(player) if player in visible else []
            options += [
                Option(f"{player.id}-{p.pk}", p.name, (player, p), f"From {player.name}")
                for p in dict.fromkeys(named)
            ]
            if hands.of(player):
                options.append(Option(player.id, "One at random", (player, None), f"From {player.name}"))
        self.fields["card"] = Tap("Which card?", options, missing="Tap a card.")
        self.fields["to"] = Tap("Goes to", player_options(table), missing="Tap a player.")
