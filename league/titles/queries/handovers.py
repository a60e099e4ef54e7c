"""Title changes in order, each with who held the belt going in: what a correction can upset."""

from dataclasses import dataclass

from league.cards.queries.catalogue import CardFace, Catalogue
from league.journal.queries.order import Place, place
from league.models import PLAY_ORDER, Belt, Campaign, TitleChange
from league.sides import winner_first
from league.titles.queries.lineage import load_successions


@dataclass(frozen=True)
class Handover:
    change: TitleChange
    place: Place
    holder: CardFace | None
    # None when the belt was vacated.
    wrestler: CardFace | None
    # None when there was no match.
    loser: CardFace | None

    @property
    def belt(self) -> Belt:
        return self.change.belt.merged_into or self.change.belt

    @property
    def belt_id(self) -> int:
        return self.belt.pk

    @property
    def changes_nothing(self) -> bool:
        return self.holder is self.wrestler

    def stands_with(self, holder: CardFace | None) -> bool:
        """Whether it still makes sense if this wrestler held the belt instead."""
        if holder is self.holder or holder is self.wrestler:
            return True
        if self.wrestler is None:
            return False
        awarded = self.loser is None
        ruled_on_before = self.holder not in (None, self.loser, self.wrestler)
        return awarded or ruled_on_before or holder is self.loser


@dataclass(frozen=True)
class Conflict:
    """A hand-over as recorded, and who holds the belt there once a correction is made."""

    handover: Handover
    holder: CardFace | None


def belts_moved_in(match_id: int, catalogue: Catalogue) -> frozenset[int]:
    """The ids of the belts that changed hands in the match."""
    stored = TitleChange.live.filter(match=match_id).values_list("belt_id", flat=True)
    return frozenset(map(catalogue.belt_id, stored))


def load_handovers(campaign: Campaign, catalogue: Catalogue) -> list[Handover]:
    """Every title change of the campaign, in the order of play."""
    lineages = load_successions(campaign, catalogue)
    changes = TitleChange.live.filter(campaign=campaign)
    changes = changes.select_related("belt__merged_into", "session", "round", "match")
    handovers = []
    for change in changes.order_by(*PLAY_ORDER):
        at = place(None, None, change.position)
        if session := change.session:
            at = place(session.date, session.number, change.position)
        loser = None
        if match := change.match:
            _, loser_id = winner_first(match.winner, match.red_id, match.blue_id)
            loser = catalogue.cards[loser_id]
        handover = Handover(
            change=change,
            place=at,
            holder=lineages[catalogue.belt_id(change.belt_id)].holder_before(at),
            wrestler=catalogue.cards.get(change.wrestler_id or 0),
            loser=loser,
        )
        handovers.append(handover)
    return handovers


def conflicts(before: list[Handover], after: list[Handover], *, dropping: bool = False) -> list[Conflict]:
    """Hand-overs that no longer make sense after a correction.

    Load both lists with one catalogue. `dropping` supposes that each is taken out, and
    so also finds those that depended on it in turn.
    """
    recorded = {handover.change.pk: handover for handover in before}
    holders: dict[int, CardFace | None] = {}
    found = []
    for handover in after:
        holder = holders.setdefault(handover.belt_id, handover.holder)
        was = recorded.get(handover.change.pk)
        if was and not was.stands_with(holder):
            found.append(Conflict(was, holder))
            if dropping:
                continue
        holders[handover.belt_id] = handover.wrestler
    return found
