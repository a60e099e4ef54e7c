"""What the cards add to a match, and the other steps' forms that their effects open."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest

from league.assisted.actions.pending import begin_match, begin_rematch
from league.cards.queries.decks import BELTS
from league.matches.proposals.chips import paid_twice
from league.matches.proposals.lines import WordedLine
from league.matches.proposals.reading import Reading, undecided_territories
from league.matches.proposals.remembering import payable_parts, room_on, sentence_for
from league.matches.proposals.report import HandPayment
from league.matches.queries import part_key
from league.models import Card, Entry
from league.rules.effects.sentences import Clause
from league.table.queries.board import load_board
from league.table.queries.proposed import EffectLine, MatchProposal, Payout
from league.table.queries.table import Seated, Table, load_table
from league.web.access import ComputerTurn, visit_of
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


def card_lines(reading: Reading, proposal: MatchProposal) -> dict[str, Any]:
    """What `matches/card_lines.html` shows."""
    table, report = reading.table, reading.report
    territories = dict.fromkeys([*reading.territories, *undecided_territories(table, report.event)])
    parts = []
    for card in filter(None, (report.red.wrestler, report.blue.wrestler, report.event, *territories)):
        for part in payable_parts(card):
            parts.append((part_key(part), card.name, "" if part.name == card.name else part.name))
    pays, applied = not table.session.results_only, {line.key for line in proposal.applied}
    off = [line for line in reading.lines if line.status == "off" and line.key not in applied]
    return {
        "paid": list(_paid_lines(reading, proposal)),
        "paid_twice": paid_twice(reading),
        "off": {line.key: line.part.name for line in off},
        "reminders": [] if pays else [line for line in proposal.applied if line.told],
        "amounts": _KEYS,
        "pays": pays,
        "players": tuple((player.id, player.name) for player in table.players),
        "parts": tuple(parts),
    }


def _paid_lines(reading: Reading, proposal: MatchProposal) -> Iterator[PaidLine]:
    play = reading.report.effects
    assert play
    entered = {payment.key: payment for payment in play.by_hand}
    names = {line.key: line.part.name for line in proposal.applied}
    for key, name in names.items():
        payouts = [payout for payout in proposal.payouts if payout.effect == key]
        by_hand = entered.get(key)
        is_new = bool(by_hand and room_on(by_hand.part) > 0 and sentence_for(reading, by_hand))
        if payouts or key in play.choices.amounts:
            yield PaidLine(key, name, payouts, by_hand, is_new)


def follow_up(
    request: HttpRequest,
    table: Table,
    lines: Iterable[WordedLine],
    entry: Entry,
    *,
    already_done: Container[str] = (),
) -> str:
    """The address of the first form that these effects open, which leads to the next. It may be blank.

    `already_done` are kinds of action.
    """
    forms: list[_Form] = []
    for line in lines:
        left = [(action, player) for action, player in line.follow_ups if action.kind not in already_done]
        if left:
            messages.info(request, f"{line.part.name}: {line.told}.")
        for action, player in left:
            if action.kind == "rematch":
                forms.append(_rematch(table, entry))
            elif action.kind == "last_event_match":
                forms.append(_at_the_last_event(table, [player, line.chosen_player], entry))
            elif form := _form_for(table, line, action, player):
                forms.append(form)
    address = ""
    # The table leads to no next form, so it goes last.
    forms.sort(key=lambda form: form[0] == "table")
    for route, values in reversed(forms):
        query = {name: value for name, value in {**values, "next": address}.items() if value}
        address = f"{to(table.campaign, route)}?{urlencode(query)}".removesuffix("?")
    if address not in ("", to(table.campaign, "table")):
        visit_of(request).computer = ComputerTurn.WAITS
    return address


def _form_for(table: Table, line: EffectLine, action: Clause, player: Seated | None) -> _Form | None:
    own = player and player.id
    other = line.chosen_player.id if line.chosen_player and line.chosen_player is not player else None
    match action.kind:
        case "place_sticker":
            return "place-sticker", {"kinds": action.word}
        case "place_own_sticker" | "place_near_sticker":
            cards = [pk for pk, holder in table.holders.items() if holder == own]
            cards += _revealed_events(table) if action.kind == "place_near_sticker" else []
            return "place-sticker", {"kinds": action.word, "among": " ".join(map(str, cards))}
        case "move_belt" | "move_named_belt":
            named = BELTS.find(table.campaign, action.word) if action.word else None
            return "award", {"belt": named and named.pk, "note": line.part.name}
        case "vacate_belt":
            return "vacate", {"belt": _first_belt(table, line.chosen_player), "note": line.part.name}
        case "take_card":
            return "trade", {"kind": action.word, "from": other, "to": own}
        case "swap_card":
            return "trade", {"kind": action.word, "from": own, "to": other}
        case "take_plot" if table.campaign.plot_hands:
            return "plot-pass", {"to": own, "card": other}
        case "extra_match":
            return "table", {"extra": "yes"}
    return None


def _revealed_events(table: Table) -> list[int]:
    """Any may have been, where the round was not booked on Ringside's board."""
    booked = [slot.event for slot in load_board(table).slots]
    return [event.id for event in booked or table.catalogue.deck(Card.Kind.EVENT)]


def _first_belt(table: Table, player: Seated | None) -> int | None:
    for belt in table.belts:
        if belt.holder and player and table.holders.get(belt.holder.id) == player.id:
            return belt.id
    return None


def _rematch(table: Table, entry: Entry) -> _Form:
    table = load_table(table.campaign, table.session)
    result = table.results[-1]
    if event := table.catalogue.cards.get(result.event_id or 0):
        begin_rematch(table, result, event=event, after=entry)
    return "table", {} if event and table.campaign.assistant else {"by_outcome": "yes", "rematch": "yes"}


def _at_the_last_event(table: Table, players: list[Seated | None], entry: Entry) -> _Form:
    table = load_table(table.campaign, table.session)
    event = table.catalogue.cards.get(table.results[-1].event_id or 0) if table.results else None
    if event and table.campaign.assistant:
        begin_match(table, event=event, players=list(filter(None, players)), extra=True, after=entry)
        return "table", {}
    return "table", {"extra": "yes", "event": event and event.id}
