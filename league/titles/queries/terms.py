"""Reading what the players said about belts."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from django.db.models import QuerySet

from league.belt_terms import NON_TITLE, NOTHING_SAID, BeltTerms, Holder
from league.cards.queries.catalogue import CardFace, Catalogue
from league.models import BeltTerm, Match, TitleChange
from league.sides import winner_first
from league.titles.queries.champions import HeldBelt


def holder_in_match(champion: CardFace | None, winner: CardFace, loser: CardFace) -> Holder:
    """Which of the two wrestlers the champion is, if either."""
    if champion is None:
        return "nobody"
    if champion.id == winner.id:
        return "winner"
    return "loser" if champion.id == loser.id else "another"


def holders_in_match(belts: Iterable[HeldBelt], winner: CardFace, loser: CardFace) -> dict[int, Holder]:
    """The same for each of a table's belts, by its id."""
    return {
        belt.id: "another" if belt.retired else holder_in_match(belt.holder, winner, loser) for belt in belts
    }


def belts_moved_in(match_id: int, catalogue: Catalogue) -> frozenset[int]:
    stored = TitleChange.live.filter(match=match_id).values_list("belt_id", flat=True)
    return frozenset(map(catalogue.belt_id, stored))


def load_terms(
    rows: QuerySet[BeltTerm], catalogue: Catalogue, *, non_title: Collection[int]
) -> dict[int, BeltTerms]:
    """By match id, for the matches in which anything was said. `non_title` has matches' ids."""
    said: dict[int, dict[str, frozenset[int]]] = defaultdict(dict)
    for match_id, kind, belt_id in rows.exclude(match=None).values_list("match_id", "kind", "belt_id"):
        kinds = said[match_id]
        kinds[kind] = kinds.get(kind, frozenset()) | {catalogue.belt_id(belt_id)}
    terms = dict.fromkeys(non_title, NON_TITLE)
    for match_id, kinds in said.items():
        terms[match_id] = BeltTerms(**kinds, non_title=match_id in terms)
    return terms


def terms_of(match: Match, belts: Iterable[HeldBelt], catalogue: Catalogue) -> BeltTerms:
    """All that was said in a stored match, with those belts going into it."""
    non_title = [match.pk] if match.non_title else []
    terms = load_terms(BeltTerm.live.filter(match=match), catalogue, non_title=non_title).get(
        match.pk, NOTHING_SAID
    )
    if not match.winner:
        return terms
    wrestlers = winner_first(match.winner, catalogue.cards[match.red_id], catalogue.cards[match.blue_id])
    return terms.explaining(holders_in_match(belts, *wrestlers), belts_moved_in(match.pk, catalogue))
