"""A sheet with the date and players of a night that is recorded: a corrected copy, or a second night that day."""

from collections.abc import Iterator
from dataclasses import dataclass

from league.actions.amending.corrections import LaterReigns
from league.actions.amending.replacing import Replaced
from league.exchange.sheets.session_shape import SessionSheet
from league.models import Campaign, Session
from league.names import name_key
from league.phrases import dollars, listed, sentence, the_belt
from league.records.amending.nights import players_by_night
from league.records.cards.decks import PLAYERS
from league.refusal import Refusal


@dataclass(frozen=True)
class Replacing:
    """The wish to put a sheet in place of the night with its date and players."""

    # Needed only where there are several.
    number: int | None = None
    later_reigns: LaterReigns | None = "keep"


class SameNight(Refusal):
    """The person is to say whether the sheet replaces one of these, or is another night."""

    def __init__(self, nights: list[Session]) -> None:
        super().__init__(alike_in_words(nights))
        self.nights = nights


def player_ids(campaign: Campaign, sheet: SessionSheet) -> set[int | str]:
    """Of all who sit down. One who is new is given by name."""
    steps = (step for steps in (sheet.during_draft, *sheet.rounds) for step in steps)
    names = [*sheet.players, *(step.join.player for step in steps if step.join)]
    return {player.pk if (player := PLAYERS.find(campaign, name)) else name_key(name) for name in names}


def same_nights(campaign: Campaign, sheet: SessionSheet) -> list[Session]:
    if not (that_day := players_by_night(campaign, sheet.date)):
        return []
    players = player_ids(campaign, sheet)
    return [night for night, seated in that_day.items() if seated == players]


def night_to_replace(nights: list[Session], wish: Replacing) -> Session | None:
    if wish.number is None:
        if len(nights) > 1:
            raise Refusal(f"{alike_in_words(nights)} Say which to replace.", flag="--session")
        return next(iter(nights), None)
    if chosen := next((night for night in nights if night.number == wish.number), None):
        return chosen
    others = f" {alike_in_words(nights)}" if nights else ""
    raise Refusal(f"This sheet does not have the date and players of session {wish.number}.{others}")


def alike_in_words(nights: list[Session]) -> str:
    numbers = listed(str(night.number) for night in nights)
    which = f"Sessions {numbers} have" if nights[1:] else f"Session {numbers} has"
    return f"{which} the same date and players."


def changes_in_words(replaced: Replaced) -> Iterator[str]:
    """The corrections preview, for a terminal or a list."""
    changes = replaced.changes
    for cash in changes.cash:
        yield f"{cash.name} ends with {dollars(cash.after)}, not {dollars(cash.before)}."
    if changes.winners_before != changes.winners_after:
        yield f"The night is won by {changes.winners_after or 'nobody'}, not {changes.winners_before or 'nobody'}."
    for belt in changes.belts:
        title = sentence(the_belt(belt.belt.name))
        for line in belt.reigns:
            whose = f"{line.reign.ring_name}’s reign" if line.reign.wrestler else "a vacancy"
            yield f"{title}: {whose} is {line.what} ({line.detail})."
        if belt.champion_before != belt.champion_after:
            yield f"{title} today: {belt.champion_after or 'vacant'}, not {belt.champion_before or 'vacant'}."
    yield from replaced.kept


def warnings_in_words(replaced: Replaced) -> Iterator[str]:
    yield from replaced.lost
    yield from (f"{conflict} It stands by a ruling." for conflict in replaced.changes.conflicts)
    for loss in replaced.changes.losses:
        yield (
            f"{loss.result.loser_name} now holds {the_belt(loss.belt.name)} in session "
            f"{loss.result.session_number}, and loses to {loss.result.winner_name} there without losing it."
        )
    yield from replaced.changes.notes
