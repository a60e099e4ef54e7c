"""The builder's screen. Each tap is a link whose address holds the whole effect, so Back and reload keep it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from urllib.parse import urlencode

from league.phrases import dollars, sentence
from league.rules.effects import editing
from league.rules.effects.editing import Carrier, Spot
from league.rules.effects.reading import FIELDS
from league.rules.effects.sentences import Clause, Effect
from league.rules.effects.telling import LIMIT_WORDS, UNNAMED, pieces
from league.rules.effects.vocabulary import LIMITS, RANGES

_PRICE = "price"
_STEPS = (-100, -10, -1, 1, 10, 100)
_QUESTIONS = {
    "then": "What happens?",
    "if": "Only if",
    "unless": "Unless",
    "who": "Who?",
    "about": "Who?",
    "whom": "To whom?",
    "dollars": "How much?",
    "more": "How many more dice?",
    "skill": "Which skill?",
}


@dataclass(frozen=True)
class Link:
    words: str
    # Blank for a word that only joins two clauses.
    address: str = ""
    current: bool = False


@dataclass
class Choices:
    question: str
    usual: list[Link] = field(default_factory=list)
    others: list[Link] = field(default_factory=list)
    keys: list[Link] = field(default_factory=list)
    steps: list[Link] = field(default_factory=list)
    take_out: str = ""

    @property
    def unfolded(self) -> bool:
        return any(link.current for link in self.others)

    @property
    def is_on_a_key(self) -> bool:
        return any(link.current for link in self.keys)


@dataclass(frozen=True)
class BuilderScreen:
    effect: Effect
    carrier: Carrier
    # What is being chosen: a spot's name, or "price".
    at: str
    path: str
    # The rest of the address, which every tap keeps.
    kept: Mapping[str, str]

    @cached_property
    def spot(self) -> Spot | None:
        """The place in the effect whose choices are open."""
        if not self.effect.actions:
            return Spot("then", 0)
        asked = (spot for spot in editing.spots(self.effect) if str(spot) == self.at)
        return next(asked, None) or editing.unnamed_spot(self.effect)

    @property
    def prompt(self) -> str:
        """What has to be tapped before it can be saved."""
        if spot := editing.unnamed_spot(self.effect):
            return f"Choose the {spot.slot}"
        return "" if self.effect.actions else "Tap what happens"

    def address(self, effect: Effect, at: Spot | str = "") -> str:
        """Of this screen with that effect on it, and the choices for `at` open."""
        return f"{self.path}?{urlencode({**self.kept, 'effect': str(effect), 'at': str(at)})}"

    def words(self) -> Iterator[Link]:
        """The effect as a sentence. Each word opens its own choices."""
        for joint in editing.JOINTS:
            for place, clause in enumerate(editing.clauses(self.effect, joint)):
                opens = joint == "then" and not place
                if not opens:
                    yield Link(_joining_word(joint, place))
                for number, piece in enumerate(pieces(clause)):
                    words = sentence(piece.words) if opens and not number else piece.words
                    yield self._opener(words, Spot(joint, place, piece.slot))

    def additions(self) -> Iterator[Link]:
        """The clauses that can still be added."""
        for joint in ("if", "unless", "then"):
            spot = Spot(joint, len(editing.clauses(self.effect, joint)))
            if spot in editing.spots(self.effect) and editing.wordings(self.effect, spot, self.carrier):
                yield self._opener(f"+ {_joining_word(joint, spot.place)}…", spot)

    def payments(self) -> list[Link]:
        """The commonest effects of all, in one tap."""
        links = []
        for amount in range(1, 7):
            collect = Clause("collect", "you", number=amount)
            links.append(Link(dollars(amount), self.address(Effect((collect,)))))
        return links

    @cached_property
    def choices(self) -> Choices | None:
        if self.at == _PRICE and self.effect.actions:
            return self._prices()
        if (spot := self.spot) is None:
            return None
        clause = editing.clause_at(self.effect, spot)
        if clause is None:
            return self._wordings(spot, None)
        choices = self._values(spot, clause) if spot.slot else self._wordings(spot, clause)
        without = editing.put(self.effect, spot, None)
        if editing.allows(self.effect, without, self.carrier):
            choices.take_out = self.address(without)
        return choices

    def manners(self) -> Iterator[tuple[str, list[Link]]]:
        """A plot card is played once, by choice, so it has only a price to set."""
        effect, is_plot = self.effect, self.carrier.kind == "plot"
        if not is_plot or effect.may or effect.agreed:
            yield "When", list(self._occasions())
        if not is_plot or effect.limit:
            yield "How often", list(self._limits())
        if is_plot or effect.optional:
            prices = map(self._price, (0, 1, 2, max(effect.cost, 3)))
            yield "Price to use it", [*prices, Link("Other", self.address(effect, _PRICE))]

    def named(self, name: str) -> str | None:
        """Where a typed name leads, if a sentence can hold it."""
        if self.spot is None:
            return None
        clause = editing.clause_at(self.effect, self.spot)
        link = clause and self._value(self.spot, clause, name, name)
        return link.address if link else None

    def _occasions(self) -> Iterator[Link]:
        effect = self.effect
        yield self._set("By itself", replace(effect, may=False, agreed=False, cost=0))
        asked_for = effect.optional and not effect.agreed
        yield Link("When asked for", self.address(replace(effect, may=True, agreed=False)), asked_for)
        if effect.agreed or effect.moves_cash:
            yield Link("As a bet", self.address(replace(effect, may=False, agreed=True)), effect.agreed)

    def _limits(self) -> Iterator[Link]:
        yield self._set("always", replace(self.effect, limit=""))
        for limit in LIMITS:
            words = LIMIT_WORDS.get(limit, f"once a {limit}")
            yield self._set(words, replace(self.effect, limit=limit))

    def _set(self, words: str, effect: Effect, at: str = "") -> Link:
        return Link(words, self.address(effect, at), effect == self.effect)

    def _opener(self, words: str, spot: Spot) -> Link:
        is_open = spot == self.spot
        return Link(words, self.address(self.effect, "" if is_open else spot), is_open)

    def _price(self, cost: int) -> Link:
        return self._set(dollars(cost) if cost else "Free", replace(self.effect, cost=cost))

    def _prices(self) -> Choices:
        steps = []
        for step in _STEPS:
            cost = self.effect.cost + step
            if cost in RANGES["dollars"]:
                steps.append(self._set(f"{step:+}", replace(self.effect, cost=cost), _PRICE))
        keys = map(self._price, editing.likely_values("dollars", self.carrier))
        return Choices(f"Price: {dollars(self.effect.cost)}", keys=list(keys), steps=steps)

    def _wordings(self, spot: Spot, now: Clause | None) -> Choices:
        choices = Choices(_QUESTIONS[spot.joint])
        for clause in editing.wordings(self.effect, spot, self.carrier):
            same_subject = bool(now and now.who and now.who == clause.who)
            shown = pieces(clause)[1:] if same_subject else pieces(clause)
            words = " ".join(piece.words for piece in shown)
            slots = clause.phrase.slots
            # The subject is usually right, so what follows it is asked first.
            ask = [slot for slot in slots if FIELDS.get(slot) != "who"] or slots
            then = replace(spot, slot=ask[0]) if ask else ""
            changed = editing.put(self.effect, spot, clause)
            group = choices.usual if clause.kind in editing.USUAL else choices.others
            group.append(Link(words, self.address(changed, then), clause == now))
        return choices

    def _values(self, spot: Spot, clause: Clause) -> Choices:
        slot, now = spot.slot, editing.value_of(clause, spot.slot)
        values = editing.likely_values(slot, self.carrier)
        if slot not in RANGES:
            if now not in (*values, UNNAMED):
                values.append(now)
            links = (self._value(spot, clause, value, _words_for(clause, slot, value)) for value in values)
            return Choices(_QUESTIONS.get(slot, "Which?"), usual=list(filter(None, links)))
        figure = {"dollars": "${}", "more": "{:+}"}.get(slot, "{}")
        keys = (self._value(spot, clause, value, figure.format(value)) for value in values)
        steps = (
            self._value(spot, clause, now + step, f"{step:+}", stay=True)
            for step in _STEPS
            if now + step in RANGES[slot]
        )
        question = _QUESTIONS.get(slot, "Which number?")
        return Choices(question, keys=list(filter(None, keys)), steps=list(filter(None, steps)))

    def _value(
        self, spot: Spot, clause: Clause, value: object, words: str, stay: bool = False
    ) -> Link | None:
        changed = editing.put(self.effect, spot, editing.filled(clause, spot.slot, value))
        if not editing.allows(self.effect, changed, self.carrier):
            return None
        slots = clause.phrase.slots
        here = slots.index(spot.slot)
        later = slots[here:] if stay else slots[here + 1 :]
        then = replace(spot, slot=later[0]) if later else ""
        return Link(words, self.address(changed, then), changed == self.effect)


def _joining_word(joint: str, place: int) -> str:
    return "and" if joint == "if" and place else joint


def _words_for(clause: Clause, slot: str, value: object) -> str:
    return next(piece.words for piece in pieces(editing.filled(clause, slot, value)) if piece.slot == slot)
