"""What an import asks where it cannot know, and the answers that it has been given."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from league.refusal import Refusal

# By a question's key, such as `dates` or `name-7`. A key without its row answers every such
# question. The other keys are `encoding`, `title`, `column:HEADING` and `cell:ROW:FIELD`.
Answers = Mapping[str, str]
TOPICS = (
    *("table", "header", "kind", "belt", "row", "dates", "year", "text", "order", "name", "cities"),
    *("champion", "days", "overlap", "result", "belts", "round", "night"),
)
LEAVE_OUT = {"skip": "Leave the row out"}


class Option(NamedTuple):
    """One answer that could be given."""

    key: str
    value: str
    label: str


@dataclass(frozen=True)
class Question:
    # It names the row and the cause.
    text: str
    options: list[Option]
    # For an answer that is typed. Its value is the present one.
    typed: Option | None = None
    # The kind of spreadsheet that the file seems to be instead.
    other_kind: str = ""


class Unanswered(Refusal):
    """Nothing is saved until these are answered."""

    def __init__(self, questions: Sequence[Question]) -> None:
        super().__init__("\n".join(question.text for question in questions))
        self.questions = questions


def options_for(key: str, labels: Mapping[str, str]) -> list[Option]:
    return [Option(key, value, label) for value, label in labels.items()]


@dataclass
class Asker:
    """Collects the questions of one reading of a file, and what is only to be remarked on."""

    answers: Answers
    warnings: list[str] = field(default_factory=list)
    unanswered: list[Question] = field(default_factory=list)
    _is_paused: bool = False

    def ask(self, key: str, text: str, labels: Mapping[str, str], typed: Option | None = None) -> str:
        """The answer given. Until there is one, the first stands in so that reading can go on."""
        for answer in (self.answers.get(key, ""), self.answers.get(key.partition("-")[0], "")):
            if answer in labels:
                return answer
        self.add(Question(text, options_for(key, labels), typed))
        return next(iter(labels))

    def add(self, question: Question) -> None:
        if not self._is_paused:
            self.unanswered.append(question)

    def pause(self) -> None:
        """If anything is unanswered, drops all later questions, which its answer may do away with."""
        self._is_paused = bool(self.unanswered)

    def settle(self) -> None:
        """Stops the import here if anything is unanswered."""
        if self.unanswered:
            raise Unanswered(self.unanswered)
