"""All that bears on who holds a belt, in the order of play, small enough to read whole."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter

from django.db.models import Max, Q

from league.belt_terms import NOTHING_SAID, BeltTerms, Holder
from league.cards.queries.catalogue import CardFace, Catalogue, load_catalogue
from league.journal.queries.order import GameNight, Place, load_calendar, place
from league.models import BeltTerm, Campaign, Holding, Match, Payment, Round, Session, TitleChange
from league.prepared import Blank, Prepared
from league.sides import winner_first
from league.titles.queries.lineage import load_lineages
from league.titles.queries.reigns import Lineage
from league.titles.queries.terms import holder_in_match, load_terms

# Champions by belt id.
Champions = dict[int, CardFace | None]
_OURS = Q(campaign=Blank("campaign"))
_MATCH_COLUMNS = ("id", "session_id", "position", "red_id", "blue_id", "winner", "with_effects", "non_title")
_MATCHES = Prepared(lambda: Match.live.filter(_OURS).order_by("id").values_list(*_MATCH_COLUMNS))
_TITLE_CHANGES = Prepared(lambda: TitleChange.live.filter(_OURS).order_by("id"))


@dataclass(slots=True, eq=False)
class Bout:
    """A match. In a no contest, `winner` is the red corner."""

    id: int
    session_id: int
    place: Place
    winner: CardFace
    loser: CardFace
    decided: bool
    with_effects: bool
    terms: BeltTerms = NOTHING_SAID
    # The ids of its title changes, by belt id.
    moved: dict[int, list[int]] = field(default_factory=dict)


@dataclass(slots=True, eq=False)
class Award:
    """A belt given to a wrestler without a match or, with no wrestler, vacated."""

    id: int
    session_id: int | None
    place: Place
    belt_id: int
    wrestler: CardFace | None
    changed_nothing: bool


@dataclass(slots=True, eq=False)
class DraftEnd:
    """The end of a draft, under the house rule that vacates undrafted champions' belts."""

    session_id: int
    place: Place
    # Card ids.
    drafted: set[int]
    # Belt ids: those that the players spared, and those vacated, with their title changes' ids.
    dormant: set[int] = field(default_factory=set)
    vacated: dict[int, list[int]] = field(default_factory=dict)


Step = Bout | Award | DraftEnd


@dataclass(frozen=True)
class BeltRecords:
    catalogue: Catalogue
    nights: dict[int, GameNight]
    # By belt id.
    lineages: dict[int, Lineage]
    steps: list[Step]

    def first_champions(self) -> Champions:
        """As the reigns from before Ringside left them."""
        start = place(None, None, 0)
        return {belt_id: lineage.holder_before(start) for belt_id, lineage in self.lineages.items()}

    def holders(self, bout: Bout, champions: Champions) -> dict[int, Holder]:
        """By belt id, going into the match."""
        holders = {}
        for belt_id, champion in champions.items():
            holder = holder_in_match(champion, bout.winner, bout.loser)
            holders[belt_id] = "another" if self._is_retired(belt_id, bout) else holder
        return holders

    def absent(self, draft: DraftEnd, champions: Champions) -> set[int]:
        """The ids of the belts whose champions nobody drafted."""
        absent = set()
        for belt_id, champion in champions.items():
            if champion and champion.id not in draft.drafted and not self._is_retired(belt_id, draft):
                absent.add(belt_id)
        return absent

    def as_stored(self) -> Iterator[tuple[Step, Champions]]:
        """Each step with the champions going in. They hold only until the next is asked for."""
        champions = self.first_champions()
        for step in self.steps:
            yield step, champions
            if isinstance(step, Award):
                champions[step.belt_id] = step.wrestler
            elif isinstance(step, DraftEnd):
                champions.update(dict.fromkeys(step.vacated))
            elif step.moved:
                champions.update(dict.fromkeys(step.moved, step.winner))

    @cached_property
    def stored_holders(self) -> dict[int, tuple[Bout, dict[int, Holder]]]:
        """By match id: the match, and who held each belt going into it."""
        steps = self.as_stored()
        return {step.id: (step, self.holders(step, held)) for step, held in steps if isinstance(step, Bout)}

    def _is_retired(self, belt_id: int, step: Step) -> bool:
        lineage = self.lineages[belt_id]
        return bool(lineage.retirements) and lineage.retired_at(step.place)


def load_belt_records(campaign: Campaign) -> BeltRecords:
    catalogue = load_catalogue(campaign, stickers=False)
    nights = {night.id: night for night in load_calendar(campaign)}
    bouts = _bouts(campaign, catalogue, nights)
    drafts = _draft_ends(campaign, catalogue, nights)
    awards = []
    for row in _TITLE_CHANGES.objects(campaign=campaign.pk):
        belt_id, draft = catalogue.belt_id(row.belt_id), drafts.get(row.session_id or 0)
        if row.match_id:
            bouts[row.match_id].moved.setdefault(belt_id, []).append(row.pk)
        elif draft and row.wrestler_id is None and row.note == TitleChange.NOT_DRAFTED:
            draft.vacated.setdefault(belt_id, []).append(row.pk)
        else:
            at = _place(nights.get(row.session_id or 0), row.position)
            wrestler = catalogue.cards.get(row.wrestler_id or 0)
            awards.append(Award(row.pk, row.session_id, at, belt_id, wrestler, row.changed_nothing))
    steps: list[Step] = [*awards, *drafts.values(), *bouts.values()]
    steps.sort(key=attrgetter("place"))
    return BeltRecords(catalogue, nights, load_lineages_by_id(campaign, catalogue), steps)


def load_lineages_by_id(campaign: Campaign, catalogue: Catalogue) -> dict[int, Lineage]:
    return {lineage.belt.pk: lineage for lineage in load_lineages(campaign, catalogue)}


def _place(night: GameNight | None, position: int) -> Place:
    return (night.date, night.number, position) if night else place(None, None, position)


def _bouts(campaign: Campaign, catalogue: Catalogue, nights: dict[int, GameNight]) -> dict[int, Bout]:
    bouts, non_title = {}, []
    rows = _MATCHES.rows(campaign=campaign.pk)
    for pk, session_id, position, red, blue, side, with_effects, is_non_title in rows:
        winner, loser = winner_first(side, catalogue.cards[red], catalogue.cards[blue])
        at = _place(nights[session_id], position)
        bouts[pk] = Bout(pk, session_id, at, winner, loser, bool(side), with_effects)
        if is_non_title:
            non_title.append(pk)
    said = BeltTerm.live.filter(campaign=campaign)
    for pk, terms in load_terms(said, catalogue, non_title=non_title).items():
        bouts[pk].terms = terms
    return bouts


def _draft_ends(
    campaign: Campaign, catalogue: Catalogue, nights: dict[int, GameNight]
) -> dict[int, DraftEnd]:
    """By session id. Where the draft was skipped, nobody knows who was absent."""
    vacating = Session.live.filter(campaign=campaign, absent_champion="vacate")
    if not vacating.exists():
        return {}
    in_draft = {"session__in": vacating, "round__number": Round.DRAFT}
    ends: dict[int, int] = defaultdict(int)
    for model in (Holding, Payment, TitleChange):
        rows = model.live.filter(**in_draft).values_list("session_id").annotate(Max("position"))
        for session_id, position in rows:
            ends[session_id] = max(ends[session_id], position)
    holders: dict[int, dict[int, int | None]] = defaultdict(dict)
    moves = Holding.live.filter(**in_draft).order_by("position", "id")
    for session_id, card_id, player_id in moves.values_list("session_id", "card_id", "player_id"):
        holders[session_id][catalogue.cards[card_id].id] = player_id
    drafts = {}
    for session_id, held in holders.items():
        night = nights[session_id]
        if night.rounds or night.ended:
            drafted = {card_id for card_id, player_id in held.items() if player_id}
            drafts[session_id] = DraftEnd(session_id, _place(night, ends[session_id] + 1), drafted)
    spared = BeltTerm.live.filter(session__in=drafts, kind=BeltTerm.Kind.DORMANT)
    for session_id, belt_id in spared.values_list("session_id", "belt_id"):
        drafts[session_id].dormant.add(catalogue.belt_id(belt_id))
    return drafts
