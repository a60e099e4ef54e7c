"""Every wording that an effect can use. Reading, writing and the builder all go by these tables."""

from dataclasses import dataclass
from enum import IntEnum

from league.spaces import WRESTLER_SPACES


class Stage(IntEnum):
    """The steps of a match, in order."""

    IGNORE = 1
    GAIN = 2
    DICE = 3
    REROLL = 4
    ADD = 5
    TIES = 6
    DECISION = 7
    PURSE = 8
    CASH = 9
    AFTER = 10


BEFORE_THE_ROLL = (Stage.IGNORE, Stage.GAIN, Stage.DICE)
AFTER_THE_ROLL = (Stage.REROLL, Stage.ADD, Stage.TIES, Stage.DECISION)
AFTER_THE_RESULT = (Stage.PURSE, Stage.CASH, Stage.AFTER)


@dataclass(frozen=True)
class Phrase:
    kind: str
    # Each {slot} is a key of CHOICES or RANGES, or else a name: {skill} or {belt}.
    wording: str
    # When an action happens, or the first stage that can read a test. None for an action that follows its tests.
    stage: Stage | None
    # How the table is asked, where the records cannot answer a test.
    question: str = ""

    @property
    def told(self) -> str:
        """The wording for players, where the sentence's own is terse."""
        return _TOLD.get(self.kind, self.wording)

    @property
    def slots(self) -> list[str]:
        return [word.strip("{}") for word in self.wording.split() if word.startswith("{")]


_TOLD = {
    "ignore": "{who} does without their {space}",
    "substitute": "{who} is swapped for another wrestler",
    "dice": "{who} rolls {more_dice}",
    "cap": "{who} rolls {dice_count} at most",
    "reroll": "{who} rerolls {which}",
    "reroll_purse": "{who} rerolls {which} for the purse",
    "void_ties": "a tie is a no contest",
    "collect_die": "{who} collects what a die shows",
    "share_plots": "{who} says who gets which plot card",
    "place_own_sticker": "{who} places a {sticker} sticker on a card of their own",
    "place_near_sticker": "{who} places a {sticker} sticker on a card of their own or a revealed event",
    "take_card": "{who} takes a {which_card}",
    "swap_card": "{who} swaps a {which_card}",
    "last_event_match": "{who} has an extra match against {whom} at the last event",
    "rematch": "the same two have an extra match",
    "extra_match": "there is an extra match",
}


def _by_kind(*phrases: Phrase) -> dict[str, Phrase]:
    return {phrase.kind: phrase for phrase in phrases}


ACTIONS = _by_kind(
    Phrase("ignore", "{who} ignores {space}", Stage.IGNORE),
    Phrase("substitute", "{who} swaps wrestlers", Stage.IGNORE),
    Phrase("gain_skill", "{who} has {skill}", Stage.GAIN),
    Phrase("gain_home", "{who} is at home", Stage.GAIN),
    Phrase("dice", "{who} rolls {more}", Stage.DICE),
    Phrase("cap", "{who} rolls at most {count}", Stage.DICE),
    Phrase("reroll", "{who} rerolls {dice}", Stage.REROLL),
    Phrase("add", "{who} adds {points}", Stage.ADD),
    Phrase("win_ties", "{who} wins ties", Stage.TIES),
    Phrase("void_ties", "ties are no contests", Stage.TIES),
    Phrase("win_instead", "{who} wins instead", Stage.DECISION),
    Phrase("no_contest", "the match is a no contest", None),
    Phrase("reroll_purse", "{who} rerolls {dice} purse", Stage.PURSE),
    Phrase("collect", "{who} collects {dollars}", Stage.CASH),
    Phrase("collect_die", "{who} collects a die", Stage.CASH),
    Phrase("pay_bank", "{who} pays {dollars}", Stage.CASH),
    Phrase("pay", "{who} pays {whom} {dollars}", Stage.CASH),
    Phrase("place_sticker", "{who} places a {sticker} sticker", Stage.AFTER),
    Phrase("place_own_sticker", "{who} places a {sticker} sticker on own card", Stage.AFTER),
    Phrase(
        "place_near_sticker", "{who} places a {sticker} sticker on own card or revealed event", Stage.AFTER
    ),
    Phrase("move_belt", "{who} moves a belt", Stage.AFTER),
    Phrase("move_named_belt", "{who} moves the {belt} belt", Stage.AFTER),
    Phrase("vacate_belt", "{who} vacates a belt", Stage.AFTER),
    Phrase("take_card", "{who} takes a {card}", Stage.AFTER),
    Phrase("swap_card", "{who} swaps a {card}", Stage.AFTER),
    Phrase("take_plot", "{who} takes a plot card", Stage.AFTER),
    Phrase("share_plots", "{who} shares the plot cards", Stage.AFTER),
    Phrase("rematch", "rematch", Stage.AFTER),
    Phrase("extra_match", "extra match", Stage.AFTER),
    Phrase("last_event_match", "{who} wrestles {whom} at the last event", Stage.AFTER),
    Phrase("remind", "remind", None),
    Phrase("remind_after_roll", "remind after the roll", Stage.REROLL),
    Phrase("remind_after_match", "remind after the match", Stage.CASH),
)

TESTS = _by_kind(
    Phrase("wins", "{about} wins", Stage.DECISION, "Did {about} win?"),
    Phrase("loses", "{about} loses", Stage.DECISION, "Did {about} lose?"),
    Phrase(
        "loses_by", "{about} loses by {total} or less", Stage.DECISION, "Did {about} lose by {total} or less?"
    ),
    Phrase("wrestles", "{about} wrestles", Stage.IGNORE, "Did {about} wrestle?"),
    Phrase("has_skill", "{about} has {skill}", Stage.IGNORE, "Did {about} have {skill}?"),
    Phrase("at_home", "{about} is at home", Stage.IGNORE, "Did {about} wrestle at home?"),
    Phrase("has_space", "{about} has a {space}", Stage.IGNORE, "Did {about} have a {space}?"),
    Phrase("champion", "{about} is champion", Stage.IGNORE, "Did {about} hold a belt?"),
    Phrase("heavier", "{about} is heavier", Stage.IGNORE, "Did {about} weigh more?"),
    Phrase("lighter", "{about} is lighter", Stage.IGNORE, "Did {about} weigh less?"),
    Phrase("richer", "{about} is richer", Stage.IGNORE, "Did {about} have more cash?"),
    Phrase("poorer", "{about} is poorer", Stage.IGNORE, "Did {about} have less cash?"),
    Phrase("has_lost", "{about} has lost tonight", Stage.IGNORE, "Did {about} lose earlier tonight?"),
    Phrase("shows", "{about} shows a {count}", Stage.REROLL, "Did {about} roll a {count}?"),
    Phrase("totals", "{about} totals {total} or more", Stage.TIES, "Did {about} reach {total}?"),
    Phrase("round", "round {count}", Stage.IGNORE, "Is it round {count}?"),
    Phrase("tiebreak", "tie-break", Stage.DECISION, "Was there a tie-break?"),
    Phrase("title_match", "title match", Stage.IGNORE, "Was a belt at stake?"),
    Phrase("title_change", "title change", Stage.DECISION, "Did a belt change hands?"),
    Phrase("payout", "the event pays {count}", Stage.IGNORE, "Does the winner roll {count} purse dice?"),
    Phrase("between_matches", "between matches", Stage.IGNORE, "Is it between matches?"),
    Phrase("round_over", "the round is over", Stage.IGNORE, "Is the round over?"),
    Phrase("used", "this was used", Stage.GAIN, "Was it used?"),
)

SPARE_WRESTLER = "spare wrestler"
_CORNERS = ("you", "opponent", "winner", "loser")
_PARTIES = (*_CORNERS, "both", "richest", "chosen")

CHOICES: dict[str, tuple[str, ...]] = {
    "who": _PARTIES,
    "whom": _PARTIES,
    "about": (*_CORNERS, "either", "both"),
    "space": WRESTLER_SPACES,
    "dice": ("one", "any", "all", "highest", *(f"a {face}" for face in range(1, 21))),
    "sticker": (*WRESTLER_SPACES, "venue", "business", "venue or business"),
    "card": ("wrestler", SPARE_WRESTLER, "territory"),
}
RANGES = {
    "more": range(-20, 21),
    "count": range(1, 21),
    "points": range(-99, 100),
    "total": range(1000),
    "dollars": range(1000),
}
LIMITS = ("round", "session")
# The keyword that stands before a limit, in every stored sentence that has one.
LIMIT_KEYWORD = "once a"
MOST_EFFECTS = 20

CASH_ACTIONS = frozenset({"collect", "collect_die", "pay_bank", "pay"})
# They ask about the night, and about no match.
TIMING_TESTS = frozenset({"round", "between_matches", "round_over"})
REMINDERS = frozenset({"remind", "remind_after_roll", "remind_after_match"})
