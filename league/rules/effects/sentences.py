"""An effect, and the sentence that writes it down."""

import re
from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

from league.phrases import dice_count, more_dice
from league.rules.effects.vocabulary import (
    ACTIONS,
    CASH_ACTIONS,
    CHOICES,
    LIMIT_KEYWORD,
    RANGES,
    REMINDERS,
    SPARE_WRESTLER,
    TESTS,
    Phrase,
    Stage,
)

_WHICH_DICE = {"one": "one die", "any": "any dice", "all": "every die", "highest": "their highest die"}
_WHICH_CARD = {SPARE_WRESTLER: "wrestler who is neither a champion nor a player’s last"}
_PLURALS = {"is": "are", "has": "have", "does": "do"}
# A name that holds one of these words is written in quotation marks, so that a slip is never taken for a name.
_NOT_IN_NAMES = {
    *("a", "an", "the", "then", "if", "and", "or", "unless", "when", "while", "not", "no", "lost", "tonight"),
    *(*CHOICES["who"], *CHOICES["about"], *CHOICES["space"]),
}


@dataclass(frozen=True)
class Clause:
    """An action or a test. Which fields count depends on the slots of its kind's phrase."""

    kind: str
    who: str = ""
    whom: str = ""
    number: int = 0
    word: str = ""

    @property
    def phrase(self) -> Phrase:
        return ACTIONS.get(self.kind) or TESTS[self.kind]

    @property
    def parties(self) -> set[str]:
        return {self.who, self.whom} - {""}

    def __str__(self) -> str:
        return self.written(self.phrase.wording, plural=self.who in ("you", "both"))

    def written(self, wording: str, *, who: str = "", whom: str = "", plural: bool = False) -> str:
        """`who` and `whom` stand in for the clause's own words, as names do."""
        if plural:
            subject, verb, *rest = wording.split()
            wording = " ".join([subject, plural_of(verb), *rest])
        if self.word[:1] in tuple("aeiou"):
            wording = wording.replace(" a {", " an {")
        parties = {"who": who or self.who, "about": who or self.who, "whom": whom or self.whom}
        return re.sub(r"\{(\w+)\}", lambda slot: parties.get(slot[1]) or self._filling(slot[1]), wording)

    def _filling(self, slot: str) -> str:
        if slot == "more_dice":
            return more_dice(self.number)
        if slot == "dice_count":
            return dice_count(self.number)
        if slot == "which":
            return _WHICH_DICE.get(self.word, self.word)
        if slot == "which_card":
            return _WHICH_CARD.get(self.word, self.word)
        if slot in RANGES:
            return {"more": f"{self.number:+}", "dollars": f"${self.number}"}.get(slot, str(self.number))
        return self.word if slot in CHOICES or is_plain_name(self.word) else f'"{self.word}"'


def plural_of(verb: str) -> str:
    return _PLURALS.get(verb, verb.removesuffix("s"))


def is_plain_name(name: str) -> bool:
    words = name.casefold().split()
    return (
        bool(re.fullmatch(r"[^\W\d][\w'’&/ -]*", name))
        and len(words) <= 4
        and _NOT_IN_NAMES.isdisjoint(words)
    )


@dataclass(frozen=True)
class Effect:
    actions: tuple[Clause, ...]
    tests: tuple[Clause, ...] = ()
    unless: Clause | None = None
    may: bool = False
    # A bet, which the players take or leave before the roll.
    agreed: bool = False
    cost: int = 0
    # "round", "session" or blank.
    limit: str = ""

    def __str__(self) -> str:
        return self.sentence

    @cached_property
    def sentence(self) -> str:
        manners = (
            "may" * self.may,
            "agreed" * self.agreed,
            self.limit and f"{LIMIT_KEYWORD} {self.limit}",
            f"for ${self.cost}" * bool(self.cost),
        )
        manner = ", ".join(filter(None, manners))
        parts = (
            manner and f"{manner}:",
            " then ".join(map(str, self.actions)),
            self.tests and f"if {' and '.join(map(str, self.tests))}",
            self.unless and f"unless {self.unless}",
        )
        return " ".join(map(str, filter(None, parts)))

    @property
    def optional(self) -> bool:
        return self.may or self.agreed or bool(self.cost)

    @cached_property
    def every_test(self) -> tuple[Clause, ...]:
        return (*self.tests, self.unless) if self.unless else self.tests

    @cached_property
    def stage(self) -> Stage:
        """When its tests are read. Actions joined by `then` follow at their own stages."""
        timed = [self.stage_of(action) for action in self.actions if action.kind != "remind"]
        return min(timed, default=self._reminder_stage)

    @property
    def offered_at(self) -> Stage:
        return min(self.stage, Stage.DICE) if self.agreed else self.stage

    def stage_of(self, action: Clause) -> Stage:
        if action.kind == "no_contest":
            return Stage.DICE if self._tests_known_at <= Stage.DICE else Stage.DECISION
        return action.phrase.stage or self.stage

    @property
    def _tests_known_at(self) -> Stage:
        return max(map(known_at, self.every_test), default=Stage.IGNORE)

    @property
    def _reminder_stage(self) -> Stage:
        return Stage.DICE if self._tests_known_at <= Stage.DICE else Stage.CASH

    @cached_property
    def names_a_corner(self) -> bool:
        return any(clause.parties & {"you", "opponent"} for clause in (*self.actions, *self.every_test))

    @cached_property
    def needs(self) -> frozenset[str]:
        """What its player has to say: a "corner" or a "player" for `chosen`, a "die" for cash, or which "dice"."""
        needed = set()
        for action in self.actions:
            if "chosen" in action.parties:
                needed.add("player" if self.stage_of(action) >= Stage.CASH else "corner")
            if action.kind == "collect_die":
                needed.add("die")
            if action.kind in ("reroll", "reroll_purse") and action.word == "any":
                needed.add("dice")
        return frozenset(needed - {"player"} if "corner" in needed else needed)

    @property
    def moves_cash(self) -> bool:
        return bool(self.cost) or any(action.kind in CASH_ACTIONS for action in self.actions)

    @property
    def reminds(self) -> bool:
        return any(action.kind in REMINDERS for action in self.actions)

    @property
    def only_reminds(self) -> bool:
        return all(action.kind in REMINDERS for action in self.actions)


def known_at(clause: Clause) -> Stage:
    """The first stage at which a test can be read, or at which it is known whom an action names."""
    own = TESTS[clause.kind].stage if clause.kind in TESTS else None
    return max(own or Stage.IGNORE, Stage.DECISION if clause.parties & {"winner", "loser"} else Stage.IGNORE)


def checksum(sentence: str) -> str:
    """What the stored tag of a use of this effect starts with."""
    return f"{crc32(sentence.encode()):08x}"
