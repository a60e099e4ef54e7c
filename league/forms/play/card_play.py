"""What the players tapped under "What the cards add".

One hidden field holds it all, as `name=value` words, so that it outlasts each new preview:

    KEY=on, KEY=on,PICK or KEY=off    an effect, by its line's key
    hand0=PLAYER,AMOUNT,PART          a payment entered by hand
    hand0:remember=on                 its card is to offer it from now on
    KEY:amount=3, hand0:amount=3      a changed amount
"""

import re
from collections.abc import Mapping

from django import forms

from league.assistant.effects.picks import read_pick
from league.assistant.effects.remembering import payable_parts
from league.assistant.match_report import CardPlay, HandPayment
from league.models.cards import MOST_DOLLARS
from league.records.play.effects import part_key
from league.records.play.table import Table
from league.rules.effects.setting import Choices

_PAYMENT = re.compile(r"player([0-9]{1,15}),(-?[0-9]{1,6}),(\w+)")


def cards_field() -> forms.CharField:
    return forms.CharField(required=False, max_length=10_000, widget=forms.HiddenInput)


def read_card_play(text: str, table: Table) -> CardPlay:
    """What cannot be read is left out with a warning, since nobody could mend it in a hidden field."""
    words = {name: value for name, _, value in (word.partition("=") for word in text.split())}
    typed = {name.removesuffix(":amount"): value for name, value in words.items() if name.endswith(":amount")}
    amounts = {key: int(value) for key, value in typed.items() if re.fullmatch("[0-9]{1,6}", value)}
    picks = {key: read_pick(word, sides=table.session.die_sides) for key, word in words.items()}
    entered = [_payment(table, key, words, amounts) for key in words if re.fullmatch("hand[0-9]{1,3}", key)]
    warnings = [
        f"An amount must be whole dollars from $0 to ${MOST_DOLLARS}, so “{value:.20}” was not used."
        for key, value in typed.items()
        if key not in amounts
    ]
    if None in entered:
        warnings.append("A payment was left out, as its card or its player is no longer at the table.")
    return CardPlay(
        Choices(
            on={key: pick for key, pick in picks.items() if pick},
            off=frozenset(key for key, word in words.items() if word == "off"),
            amounts=amounts,
        ),
        by_hand=tuple(payment for payment in entered if payment and payment.amount),
        warnings=tuple(warnings),
    )


def _payment(
    table: Table, key: str, words: Mapping[str, str], amounts: Mapping[str, int]
) -> HandPayment | None:
    if (found := _PAYMENT.fullmatch(words[key])) is None:
        return None
    player, amount = table.seats.get(int(found[1])), int(found[2])
    parts = (part for card in table.box.cards.values() for part in payable_parts(card))
    part = next((part for part in parts if part_key(part) == found[3]), None)
    size = amounts.get(key, abs(amount))
    if not (player and part):
        return None
    return HandPayment(player, -size if amount < 0 else size, part, key, remember=f"{key}:remember" in words)
