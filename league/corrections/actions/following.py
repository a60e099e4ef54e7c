"""Storing what follows from a change to the past, in the journal entry of that change."""

from league.belt_terms import BeltTerms
from league.cards.queries.catalogue import Catalogue
from league.corrections.queries.belt_records import DraftEnd
from league.corrections.queries.following import BeltRewrites
from league.journal import dependencies
from league.journal.actions.entries import EntryWriter
from league.journal.queries.entries import RESULT
from league.models import BeltTerm, KeptEffect, Match, Payment, Round, TitleChange
from league.sides import winner_first
from league.table.actions.cash import count_reason
from league.table.queries.piles import pile_counts
from league.table.queries.table import Table


def write_belts(writer: EntryWriter, catalogue: Catalogue, found: BeltRewrites) -> None:
    """In a few queries, however many reigns there are."""
    matches = Match.objects.in_bulk([*(bout.id for bout, _ in found.won), *(bout.id for bout in found.terms)])
    undone = TitleChange.objects.filter(pk__in=found.undone)
    emptied = undone.exclude(match=None).values_list("match", flat=True)
    for match_id in [*emptied, *(bout.id for bout, _ in found.won)]:
        writer.claims(dependencies.field(Match, match_id, RESULT))
    writer.void_all(TitleChange, found.undone)
    changes = [_won(matches[bout.id], belt_id) for bout, belt_id in found.won]
    for draft, belt_id in found.vacated:
        changes.append(TitleChange(belt_id=belt_id, note=TitleChange.NOT_DRAFTED, **_ending(draft)))
    writer.add_all(changes)
    spared = [
        BeltTerm(belt_id=belt_id, kind=BeltTerm.Kind.DORMANT, **_ending(draft))
        for draft, belt_id in found.spared
    ]
    writer.add_all(spared)
    for vacancy in TitleChange.objects.filter(pk__in=found.ruled):
        writer.edit(vacancy, note="by a ruling")
    for award in TitleChange.objects.filter(pk__in=[award.id for award in found.flipped]):
        writer.edit(award, changed_nothing=not award.changed_nothing)
    settle_terms(writer, catalogue, {matches[bout.id]: terms for bout, terms in found.terms.items()})


def _won(match: Match, belt_id: int) -> TitleChange:
    side, _ = winner_first(match.winner, "red", "blue")
    return TitleChange(
        belt_id=belt_id,
        match=match,
        wrestler_id=getattr(match, f"{side}_id"),
        ring_name=getattr(match, f"{side}_name"),
        player_id=getattr(match, f"{side}_player_id"),
        **_place_of(match),
    )


def _place_of(match: Match) -> dict[str, int | None]:
    return {"session_id": match.session_id, "round_id": match.round_id, "position": match.position}


def _ending(draft: DraftEnd) -> dict[str, int]:
    round_ = Round.live.get(session=draft.session_id, number=Round.DRAFT)
    return {"session_id": draft.session_id, "round_id": round_.pk, "position": draft.place[2]}


def settle_terms(writer: EntryWriter, catalogue: Catalogue, said: dict[Match, BeltTerms]) -> None:
    """Makes these the matches' terms. Rows that are still right are left as they are."""
    wanted = {}
    for match, terms in said.items():
        for kind, belt_id in terms.rows():
            wanted[match.pk, kind, belt_id] = BeltTerm(
                match=match, kind=kind, belt_id=belt_id, **_place_of(match)
            )
    unsaid = []
    for row in BeltTerm.live.filter(match__in=said):
        if not wanted.pop((row.match_id or 0, row.kind, catalogue.belt_id(row.belt_id)), None):
            unsaid.append(row.pk)
    writer.void_all(BeltTerm, unsaid)
    writer.add_all(list(wanted.values()))


def write_kept(writer: EntryWriter, match: Match, effects: set[tuple[int, str]]) -> None:
    """Notes that those effects, by card id and tag, stay as the match records them."""
    if effects:
        effects -= set(KeptEffect.live.filter(match=match).values_list("card_id", "tag"))
        writer.add_all(
            [KeptEffect(match=match, card_id=card_id, tag=tag) for card_id, tag in sorted(effects)]
        )


def write_piles(writer: EntryWriter, was: Table, now: Table) -> bool:
    """A pile holds what it was counted to hold, whatever was paid before. Returns whether any moved."""
    moved = False
    for player in now.seats.values():
        before = was.seats.get(player.id)
        counted = {count.position: count.cash for count in pile_counts(before)} if before else {}
        made_up = 0
        for count in pile_counts(player):
            if count.position in counted and (short := counted[count.position] - count.cash - made_up):
                _recount(writer, now, player.id, count.position, counted[count.position], short)
                made_up, moved = made_up + short, True
    return moved


def _recount(writer: EntryWriter, table: Table, player_id: int, position: int, pile: int, short: int) -> None:
    counts = Payment.live.filter(session=table.session, kind=Payment.Kind.COUNT, position=position)
    payment = counts.get(player__in=table.catalogue.player_family(player_id))
    amount = payment.amount + short
    writer.edit(payment, amount=amount, reason=count_reason(table.session, pile, amount))
    writer.claims(dependencies.cash(table.session, player_id))
