"""Effects that open another step's own form, filled in: a sticker, a belt, a trade or an extra match."""

from collections.abc import Iterable
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest

from league.actions.play.ring import begin_rematch
from league.assistant.match_reading import Reading
from league.models import Entry
from league.records.cards.decks import BELTS
from league.records.play.proposals import EffectLine
from league.records.play.table import Seated, Table, load_table
from league.rules.effects.sentences import Clause
from league.rules.effects.vocabulary import ACTIONS, Stage
from league.views.doors import to

_Form = tuple[str, dict[str, object]]


def has_follow_ups(lines: Iterable[EffectLine]) -> bool:
    return any(ACTIONS[kind].stage is Stage.AFTER for line in lines for kind, _, _ in line.actions)


def follow_up(request: HttpRequest, table: Table, reading: Reading, entry: Entry, *, only: str = "") -> str:
    """The address of the first form, which leads to the next. Blank if there is none. `only` is a line's key."""
    forms: list[_Form] = []
    for line, rule in zip(reading.lines, reading.resolution.lines, strict=True):
        done = [pair for pair in rule.done if pair[0].phrase.stage is Stage.AFTER and only in ("", line.key)]
        if done:
            messages.info(request, f"{line.part.name}: {line.told}.")
        for action, sides in done:
            named = reading.players[sides[0] == "blue"] if sides else line.player
            player = line.chosen_player if action.who == "chosen" else named
            if action.kind == "rematch":
                forms.append(_rematch(table, entry))
            elif form := _form_for(table, line, action, player):
                forms.append(form)
    address = ""
    # The table leads to no next form, so it goes last.
    forms.sort(key=lambda form: form[0] == "table")
    for route, values in reversed(forms):
        query = {name: value for name, value in {**values, "next": address}.items() if value}
        address = f"{to(table.campaign, route)}?{urlencode(query)}".removesuffix("?")
    return address


def _form_for(table: Table, line: EffectLine, action: Clause, player: Seated | None) -> _Form | None:
    own = player and player.id
    other = line.chosen_player.id if line.chosen_player and line.chosen_player is not player else None
    match action.kind:
        case "place_sticker":
            return "place-sticker", {"kinds": action.word}
        case "move_belt" | "move_named_belt":
            named = BELTS.find(table.campaign, action.word) if action.word else None
            return "award", {"belt": named and named.pk, "note": line.part.name}
        case "vacate_belt":
            chosen = line.chosen_player
            theirs = (
                b.id
                for b in table.belts
                if b.holder and chosen and table.holders.get(b.holder.id) == chosen.id
            )
            return "vacate", {"belt": next(theirs, None), "note": line.part.name}
        case "take_card":
            return "trade", {"kind": action.word, "from": other, "to": own}
        case "swap_card":
            return "trade", {"kind": action.word, "from": own, "to": other}
        case "take_plot" if table.campaign.plot_hands:
            return "plot-pass", {"to": own, "card": other}
        case "extra_match":
            return "table", {"extra": "yes"}
    return None


def _rematch(table: Table, entry: Entry) -> _Form:
    table = load_table(table.campaign, table.session)
    result = table.results[-1]
    if event := table.box.cards.get(result.event_id or 0):
        begin_rematch(table, result, event=event, after=entry)
    return "table", {} if event and table.campaign.assistant else {"by_outcome": "yes", "rematch": "yes"}
