"""What the cards add to a match, as the scorebook and the assistant's review both show it."""

from dataclasses import dataclass
from typing import Any

from league.assistant.effects.remembering import payable_parts, room_on, sentence_for
from league.assistant.match_reading import Reading, undecided_territories
from league.assistant.match_report import HandPayment, MatchReport
from league.records.play.effects import part_key
from league.records.play.proposals import MatchProposal, Payout
from league.records.play.table import Table

_KEYS = range(1, 7)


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
