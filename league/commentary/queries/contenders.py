"""Who has the best claim to a shot at each belt, and why."""

from dataclasses import dataclass, field, replace
from enum import Enum

from league.cards.queries.catalogue import CardFace, Catalogue
from league.commentary.queries.track_record import TrackRecord, track_record_of
from league.record_book.queries.book import Book, cached_per_book
from league.streaks import NOTABLE_STREAK

_LISTED = 3
_FOR_BEATING_THE_CHAMPION = 2


class Claim(Enum):
    OWED_A_REMATCH = "Owed a rematch from session {number}"
    BEAT_THE_CHAMPION = "Beat the champion in session {number}"
    STREAK = "Has won {number} in a row"
    FORM = "Has won {number} of the last {out_of}"
    ONLY_MATCH = "Has a win, and no losses"


@dataclass(frozen=True)
class Contender:
    wrestler: CardFace
    claim: Claim
    # Wins or, for a meeting with the champion, the session's number.
    number: int
    out_of: int = 0
    # What the list is sorted by.
    merit: tuple[int, ...] = field(default=(), compare=False)

    @property
    def reason(self) -> str:
        return self.claim.value.format(number=self.number, out_of=self.out_of)


def contenders(record: TrackRecord, catalogue: Catalogue, belt_id: int) -> list[Contender]:
    """A former champion who is owed a rematch, and then the best recent form.

    Equals go by streak, then by name.
    """
    holder_id = record.belt(belt_id).holder_id
    ranked = []
    for wrestler in catalogue.deck("wrestler"):
        form = record.form(wrestler.id)
        met = _claim_on_the_champion(record, wrestler, belt_id)
        is_owed = met is not None and met.claim is Claim.OWED_A_REMATCH
        points = form.recent.count(True) - form.recent.count(False)
        if met and not is_owed:
            points += _FOR_BEATING_THE_CHAMPION
        if wrestler.id != holder_id and (is_owed or points > 0):
            contender = met or _claim_on_form(record, wrestler)
            ranked.append(replace(contender, merit=(is_owed, points, form.streak)))
    ranked.sort(key=lambda contender: contender.merit, reverse=True)
    return ranked[:_LISTED]


def _claim_on_the_champion(record: TrackRecord, wrestler: CardFace, belt_id: int) -> Contender | None:
    run = record.belt(belt_id)
    if (last := record.last_meetings.get((wrestler.id, run.holder_id or 0))) is None:
        return None
    if run.taken_from == wrestler.id and run.match_id == last.match_id:
        return Contender(wrestler, Claim.OWED_A_REMATCH, last.session_number)
    if last.winner_id == wrestler.id:
        return Contender(wrestler, Claim.BEAT_THE_CHAMPION, last.session_number)
    return None


def _claim_on_form(record: TrackRecord, wrestler: CardFace) -> Contender:
    form = record.form(wrestler.id)
    if form.streak >= NOTABLE_STREAK or form.streak == len(form.recent) > 1:
        return Contender(wrestler, Claim.STREAK, form.streak)
    claim = Claim.FORM if len(form.recent) > 1 else Claim.ONLY_MATCH
    return Contender(wrestler, claim, form.recent.count(True), len(form.recent))


@cached_per_book
def contenders_by_belt(book: Book) -> dict[int, list[Contender]]:
    """By belt id, after the latest session. A retired belt has none."""
    record = track_record_of(book)
    found = {}
    for lineage in book.lineages:
        belt = lineage.belt
        found[belt.pk] = [] if belt.retired else contenders(record, book.catalogue, belt.pk)
    return found
