"""What the cards add to a match, and the other steps' forms that their effects open."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest

from league.assisted.actions.pending import begin_rematch
from league.cards.queries.decks import BELTS
from league.matches.proposals.reading import Reading, undecided_territories
from league.matches.proposals.remembering import payable_parts, room_on, sentence_for
from league.matches.proposals.report import HandPayment, MatchReport
from league.matches.queries import part_key
from league.models import Entry
from league.rules.effects.sentences import Clause
from league.rules.effects.vocabulary import ACTIONS, Stage
from league.table.queries.proposed import EffectLine, MatchProposal, Payout
from league.table.queries.table import Seated, Table, load_table
from league.web.responses import to

_KEYS = range(1, 7)
_Form = tuple[str, dict[str, object]]


@dataclass(frozen=True)
class PaidLine:
    key: str
    name: str
    payouts: list[Payout]
    by_hand: HandPayment | None
    can_be_remembered: bool


def card_lines(
    table: Table, report: MatchReport, reading: Reading, proposal: MatchProposal
) -> dict[str, Any]:
    assert report.effects
    entered = {payment.key: payment for payment in report.effects.by_hand}
    paid = []
    for key, name in {line.key: line.part.name for line in proposal.applied}.items():
        payouts, by_hand = [payout for payout in proposal.payouts if payout.effect == key], entered.get(key)
        is_new = bool(by_hand and room_on(by_hand.part) > 0 and sentence_for(table, reading, by_hand))
        if payouts or key in reading.choices.amounts:
            paid.append(PaidLine(key, name, payouts, by_hand, is_new))
    territories = dict.fromkeys([*reading.territories, *undecided_territories(table, report.event)])
    cards = filter(None, (report.red.wrestler, report.blue.wrestler, report.event, *territories))
    return {
        "paid": paid,
        "off": {line.key: line.part.name for line in reading.lines if line.status == "off"},
        "reminders": [line for line in proposal.applied if line.told] if table.session.results_only else [],
        "amounts": _KEYS,
        "pays": not table.session.results_only,
        "players": tuple((player.id, player.name) for player in table.players),
        "parts": tuple(
            (part_key(part), card.name, "" if part.name == card.name else part.name)
            for card in cards
            for part in payable_parts(card)
        ),
    }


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
    if event := table.catalogue.cards.get(result.event_id or 0):
        begin_rematch(table, result, event=event, after=entry)
    return "table", {} if event and table.campaign.assistant else {"by_outcome": "yes", "rematch": "yes"}
