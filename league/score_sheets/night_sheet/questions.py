"""What sending a night has to ask, because no row says it and a payment or a verdict hangs on it."""

import json
from dataclasses import dataclass, field, replace
from typing import Any

from league.assisted.proposals.by_outcome import has_a_chip
from league.assisted.proposals.plot_choices import Unanswered
from league.cards.queries.decks import PLOTS
from league.goals.queries.judging import goal_progress
from league.matches.proposals.chips import Chip, chips, read_pick
from league.matches.proposals.lines import WordedLine
from league.matches.proposals.reading import (
    Reading,
    collecting_territories,
    read_match,
    undecided_territories,
)
from league.models import Card
from league.names import name_key
from league.phrases import listed
from league.refusal import Refusal
from league.score_sheets.night_sheet.shape import CardAnswer, PlayerLine, Row
from league.score_sheets.night_sheet.translation import Translation
from league.table.queries.table import Table
from league.yaml_text import Path

_DICE_COUNTS = range(2, 20)


@dataclass(frozen=True)
class Reply:
    """A button. `sets` has the fields that it fills in, by the id of each row."""

    words: str
    sets: dict[str, dict[str, Any]]
    about: str = ""

    @property
    def sets_as_json(self) -> str:
        return json.dumps(self.sets)


@dataclass(frozen=True)
class Question:
    words: str
    about: str
    answers: list[Reply]
    # The answer that adds nothing, where there is one.
    no: Reply | None = None

    @property
    def is_a_number(self) -> bool:
        return self.answers[-1].words.isdigit()


class StillToAsk(Refusal):
    """Stops a night from being saved on a guess."""


@dataclass
class Interview:
    """Follows a night's import, and gathers the questions. An unanswered one counts as no meanwhile."""

    translation: Translation
    questions: list[Question] = field(default_factory=list)
    # Optional effects that nobody has said were used, and the answers that can be taken back.
    offers: list[Question] = field(default_factory=list)
    given: list[Reply] = field(default_factory=list)
    # By the id of a priced plot card's row: which match it was played in.
    _which_match: dict[str, Question] = field(default_factory=dict)

    def begin(self) -> None:
        self.questions, self.offers, self.given, self._which_match = [], [], [], {}

    def match(self, path: Path, reading: Reading) -> None:
        row = self.translation.row(path)
        if row is None or reading.table.session.results_only:
            return
        about = f"{self.translation.document.place(path)}: {_billing(row)}"
        self._ask_about_territories(row, reading, about)
        for chip in chips(reading) if reading.report.effects else ():
            if chip.line.status in ("asked", "open"):
                self._offer(row, reading, chip, about)
        for played in self.translation.plots_in_round(path):
            self._ask_which_match(played, row, reading)
        for said in row.cards:
            others = [other.model_dump() for other in row.cards if other is not said]
            words = f"{said.name}: {'yes' if said.applied == 'true' else 'no'}"
            self.given.append(_reply(row, words, about, cards=others))
        if row.uncollected:
            self.given.append(_reply(row, "No territory collected", about, uncollected=""))

    def plot(self, path: Path, unanswered: Unanswered | None) -> None:
        if (row := self.translation.row(path)) is None:
            return
        about = f"{self.translation.document.place(path)}: {row.player} played {row.plot}"
        if unanswered:
            answers = [
                _reply(row, name, chosen=[*row.chosen, *name.split(" · ")])
                for name in unanswered.options.values()
            ]
            self.questions.append(Question(unanswered.words, about, answers))
        elif row.chosen:
            self.given.append(_reply(row, listed(row.chosen), about, chosen=[]))
        elif row.uncollected:
            self.given.append(_reply(row, "In no match", about, uncollected=""))

    def end(self, table: Table) -> None:
        so_far = goal_progress(table)
        for player in table.seats.values():
            line = self.translation.player_lines.get(name_key(player.name))
            judged = player.id in so_far and so_far[player.id].met is not None
            if line and line.goal and not (line.met or judged):
                answers = [_reply(line, word, met=word) for word in ("Yes", "No")]
                self.questions.append(Question(f"Did {player.name} meet their goal?", line.goal, answers))
        if self.questions:
            raise StillToAsk(self.questions[0].words)

    @property
    def no_to_all(self) -> Reply | None:
        """For a group that wrote nothing more down."""
        noes = [question.no for question in self.questions if question.no]
        if len(noes) < 2 or not self.questions[0].no:
            return None
        sets: dict[str, dict[str, Any]] = {}
        for reply in noes:
            [(row_id, fields)] = reply.sets.items()
            so_far = sets.setdefault(row_id, {})
            # Each such list is the row's answers so far, with its own at the end.
            both = (
                {"cards": [*so_far["cards"], fields["cards"][-1]]}
                if "cards" in so_far.keys() & fields
                else {}
            )
            so_far |= fields | both
        return Reply(f"No to all {len(noes)} questions" if noes[2:] else "No to both questions", sets)

    def _ask_about_territories(self, row: Row, reading: Reading, about: str) -> None:
        table, event = reading.table, reading.report.event
        unstated = collecting_territories(table, event)
        unstated = [card for card in unstated if name_key(card.name) != name_key(row.territory)]
        if unstated and not row.dice:
            answers = [_reply(row, str(count), dice=str(count)) for count in _DICE_COUNTS]
            about += f". {listed(card.name for card in unstated)} would collect on them."
            self._ask("How many dice were rolled?", about, answers, _reply(row, "None", dice="0"))
        undecided = undecided_territories(table, event)
        if not undecided or row.territory or row.uncollected:
            return
        nobody = _reply(row, "None", uncollected="yes")
        events = table.catalogue.deck(Card.Kind.EVENT)
        if event is None and any(collecting_territories(table, card) for card in events):
            answers = [_reply(row, card.name, card.city, event=card.name) for card in events]
            self._ask("Which event was it?", f"{about}. A territory may collect there.", answers, nobody)
        else:
            answers = [_reply(row, card.name, territory=card.name) for card in undecided]
            self._ask("Which territory collected?", about, answers, nobody)

    def _ask_which_match(self, played: Row, row: Row, reading: Reading) -> None:
        """A card that moves cash before the result is paid with its match. This one may be it."""
        for chip in () if played.uncollected else _chips_of(played, reading):
            if played.id not in self._which_match:
                words = f"In which match did {played.player} play {played.plot}?"
                self._ask(words, "", [], _reply(played, "In none", uncollected="yes"))
                self._which_match[played.id] = self.questions[-1]
            for word, label in (chip.picks or {"on": ""}).items():
                cards = _with(row, _card_answer(reading, chip.line, word))
                reply = _reply(row, _billing(row), label or chip.pays, cards=cards)
                self._which_match[played.id].answers.append(reply)

    def _offer(self, row: Row, reading: Reading, chip: Chip, about: str) -> None:
        line, answers = chip.line, []
        for word, label in (chip.picks or {"on": ""}).items():
            said = _card_answer(reading, line, word)
            answers.append(_reply(row, label or "Yes", cards=_with(row, said)))
        if line.optional:
            detail = " ".join(filter(None, (f"{about}.", line.question, f"{chip.pays}.")))
            self.offers.append(Question(line.part.name, detail, answers))
            return
        refused = _card_answer(reading, line, "on").model_copy(update={"applied": "false"})
        words = line.question or f"What came of {line.part.name}?"
        no = _reply(row, "No", cards=_with(row, refused))
        self._ask(words, f"{about}. {line.part.name}: {chip.pays}.", answers, no)

    def _ask(self, words: str, about: str, answers: list[Reply], no: Reply) -> None:
        self.questions.append(Question(words, about, [no, *answers], no))


def _chips_of(played: Row, reading: Reading) -> list[Chip]:
    """The chip that this match has for the plot card in that row, if any."""
    table, play = reading.table, reading.report.effects
    plot = PLOTS.find(table.campaign, played.plot)
    players = [player for player in table.players if name_key(player.name) == name_key(played.player)]
    if not (play and plot and players and has_a_chip(plot)) or (plot, players[0]) in play.plots:
        return []
    play = replace(play, plots=(*play.plots, (plot, players[0])))
    offered = chips(read_match(table, replace(reading.report, effects=play)))
    return [chip for chip in offered if chip.is_an_unplayed_plot]


def _reply(row: Row | PlayerLine, words: str, about: str = "", **fields: Any) -> Reply:
    return Reply(words, {row.id: fields}, about)


def _billing(row: Row) -> str:
    pair = f"{row.winner} {'v' if row.no_contest else 'beat'} {row.loser}"
    return f"{pair} at {row.event}" if row.event else pair


def _with(row: Row, said: CardAnswer) -> list[dict[str, str]]:
    return [each.model_dump() for each in (*row.cards, said)]


def _card_answer(reading: Reading, line: WordedLine, word: str) -> CardAnswer:
    """By names, since the night may be pasted into another copy of the campaign."""
    table, rule = reading.table, line.rule
    pick = read_pick(word, sides=table.session.die_sides)
    assert pick
    return CardAnswer.model_validate(
        {
            "name": line.part.name,
            "corner": rule.side,
            "player": line.player.name if rule.is_plot and line.player else "",
            "effect": str(list(rule.source.tagged_effects).index(rule.tag) + 1),
            "applied": "true",
            "chosen": table.seats[pick.player].name if pick.player else pick.side,
            "die": str(pick.die or ""),
        }
    )
