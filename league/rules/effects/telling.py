"""An effect in players' words, whole or in the pieces that the builder lets them tap."""

import re
from dataclasses import dataclass
from functools import lru_cache

from league.phrases import sentence
from league.refusal import Refusal
from league.rules.effects.reading import read_effect
from league.rules.effects.sentences import Clause, Effect, plural_of
from league.rules.effects.vocabulary import CHOICES, RANGES

# Stands for a skill or a belt until one is chosen.
UNNAMED = "?"
LIMIT_WORDS = {"round": "once a round", "session": "once a night"}

_PARTIES = {
    "opponent": "the opponent",
    "winner": "the winner",
    "loser": "the loser",
    "both": "both corners",
    "either": "either corner",
    "richest": "the richest player",
    "chosen": "whoever is chosen",
}
# Away from a match, these need more words than their phrase has. Slots keep the phrase's order.
_FULLER = {
    "pay_bank": "{who} pays the bank {dollars}",
    "add": "{who} adds {points} to their total",
    "gain_skill": "{who} gains {skill} for the match",
    "gain_home": "{who} counts as at home",
    "remind": "the rest is left to the table",
    "remind_after_roll": "the text is shown after the roll",
    "remind_after_match": "the text is shown after the match",
    "wrestles": "{about} is in the match",
    "shows": "{about} has rolled a {count}",
    "round": "it is round {count}",
    "between_matches": "no match is under way",
    "tiebreak": "there was a tie-break",
    "title_match": "a belt is at stake",
    "title_change": "a belt is won",
    "payout": "the winner’s purse is {dice_count}",
    "used": "another of these effects was used",
}


@dataclass(frozen=True)
class Piece:
    words: str
    # Blank for the phrase's own words.
    slot: str = ""


def is_name(slot: str) -> bool:
    return slot not in CHOICES and slot not in RANGES


def pieces(clause: Clause) -> list[Piece]:
    wording = _FULLER.get(clause.kind, clause.phrase.told)
    parts = filter(None, map(str.strip, re.split(r"((?:\ba )?\{\w+\})", wording)))
    slots = iter(clause.phrase.slots)
    found: list[Piece] = []
    for part in parts:
        slot = next(slots) if part.endswith("}") else ""
        if slot and is_name(slot):
            unnamed = "…" if f"the {part}" in wording else f"a {slot}"
            found.append(Piece(unnamed if clause.word == UNNAMED else clause.word, slot))
            continue
        words = clause.written(
            f" {part}", who=_PARTIES.get(clause.who, ""), whom=_PARTIES.get(clause.whom, "")
        ).split()
        if len(found) == 1 and clause.who in ("you", "both"):
            words[0] = plural_of(words[0])
        if clause.who == "you":
            words = ["your" if word == "their" else word for word in words]
        found.append(Piece(" ".join(words), slot))
    return found


def clause_told(clause: Clause) -> str:
    return " ".join(piece.words for piece in pieces(clause))


def effect_told(effect: Effect) -> str:
    manners = (
        "when asked for" * effect.may,
        "agreed before the roll" * effect.agreed,
        LIMIT_WORDS.get(effect.limit, ""),
        f"for ${effect.cost}" * bool(effect.cost),
    )
    manner = ", ".join(filter(None, manners))
    parts = (
        manner and f"{manner}:",
        ", then ".join(map(clause_told, effect.actions)),
        f"if {' and '.join(map(clause_told, effect.tests))}" if effect.tests else "",
        f"unless {clause_told(effect.unless)}" if effect.unless else "",
    )
    return sentence(" ".join(filter(None, parts)))


@lru_cache(maxsize=4096)
def told(stored: str) -> str:
    try:
        return effect_told(read_effect(stored))
    except Refusal:
        return f"Ringside cannot read “{stored}”"
