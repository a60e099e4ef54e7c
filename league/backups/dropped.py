"""The nights that going back to a backup would drop."""

from collections.abc import Sequence

from league.backups.identity import counterparts
from league.backups.layout import Incoming
from league.models import Campaign, Session
from league.phrases import listed

_MOST_LISTED = 6


def nights_dropped(arrivals: Sequence[Incoming], here: Sequence[Campaign]) -> str:
    """A sentence for each of these campaigns that would lose a night. Blank if none would."""
    sentences = []
    for incoming, campaign in zip(arrivals, counterparts(arrivals, here), strict=True):
        if campaign and (numbers := _numbers_missing(incoming, campaign)):
            sentences.append(f"Going back to it drops {_in_words(numbers)} of {campaign.name}.")
    return " ".join(sentences)


def _numbers_missing(incoming: Incoming, campaign: Campaign) -> list[int]:
    """A night is known by its entry's token, since its number and its id can both change."""
    kept = set()
    if "session" in incoming.ids:
        entry_ids = {row["entry_id"] for row in incoming.rows("session") if not row["voided"]}
        kept = {row["token"] for row in incoming.rows("entry") if row["id"] in entry_ids}
    nights = Session.live.filter(campaign=campaign).values_list("number", "entry__token")
    return sorted(number for number, token in nights if token not in kept)


def _in_words(numbers: list[int]) -> str:
    if len(numbers) > _MOST_LISTED:
        return f"{len(numbers)} sessions, from {numbers[0]} to {numbers[-1]},"
    return f"{'session' if len(numbers) == 1 else 'sessions'} {listed(map(str, numbers))}"
