"""Undo voids an entry with all its facts; redo restores it."""

from itertools import groupby, islice
from operator import attrgetter

from django.apps import apps
from django.db import IntegrityError, transaction
from django.db.models import Q

from league.corrections.queries.belt_records import Bout, load_belt_records
from league.journal import dependencies
from league.journal.actions.entries import advance, locked
from league.journal.actions.rows import set_facts_voided
from league.journal.queries.entries import computer_moves_after, last_entries, matches_corrected
from league.models import Campaign, Edit, Entry, Match
from league.phrases import the_belt
from league.refusal import AlreadyRecorded, Refusal

_MOST_IDS_IN_A_QUERY = 900


def undo(campaign: Campaign, entry_id: int) -> Entry:
    """Refused while a later entry that stands depends on this one.

    The last move by a person takes the computer's moves since then with it.
    """
    with locked(campaign):
        entry = _entry(campaign, entry_id)
        if entry.voided:
            raise AlreadyRecorded(f"Already undone: {entry.summary}")
        replies = list(computer_moves_after(campaign, entry.revision).filter(voided=False))
        if replies and entry == last_entries(campaign).undo:
            for reply in reversed(replies):
                undo(campaign, reply.pk)
        written = set(entry.writes)
        later = Entry.objects.filter(campaign=campaign, revision__gt=entry.revision, voided=False)
        for other in later.order_by("-revision").iterator():
            if written.intersection(other.reads):
                raise Refusal(f"“{other.summary}” came later and depends on this. Undo that first.")
        _flip_unless_a_champion_has_lost(campaign, entry)
    return entry


def redo(campaign: Campaign, entry_id: int) -> Entry:
    """Refused if what it relied on has changed since it was undone, or a later entry conflicts with it."""
    with locked(campaign):
        entry = _entry(campaign, entry_id)
        if not entry.voided:
            raise AlreadyRecorded(f"Already restored: {entry.summary}")
        replies = _undone_with(campaign, entry)
        since = Entry.objects.filter(campaign=campaign, changed__gt=entry.changed).order_by("revision")
        obstacles = [other for other in since if _blocks_redo(other, entry)]
        # Undoing from the newest, then redoing from the oldest, never asks for a step to be taken back.
        if standing := [other for other in obstacles if not other.voided]:
            raise Refusal(
                f"“{standing[-1].summary}” has happened since, and conflicts with this. Undo that first."
            )
        if obstacles:
            raise Refusal(f"This depends on “{obstacles[0].summary}”, which is undone. Redo that first.")
        _flip_unless_a_champion_has_lost(campaign, entry)
        for reply in replies:
            redo(campaign, reply.pk)
    return entry


def _undone_with(campaign: Campaign, entry: Entry) -> list[Entry]:
    """The computer's moves that were undone just before this move by a person, oldest first."""
    replies: list[Entry] = []
    undone = computer_moves_after(campaign, entry.revision).filter(voided=True, changed__lt=entry.changed)
    for reply in () if entry.by_computer else undone.order_by("-changed"):
        if reply.changed != entry.changed - len(replies) - 1:
            break
        replies.append(reply)
    return replies


def _blocks_redo(other: Entry, entry: Entry) -> bool:
    if other.was_live_at(entry.changed) != other.voided:
        return False
    feeds_it = not set(other.writes).isdisjoint(entry.reads)
    if other.revision < entry.revision:
        return feeds_it
    rests_on_it = not set(other.reads).isdisjoint(entry.writes)
    # One that was done while this stood has already taken it into account.
    rival = feeds_it and not entry.was_live_at(other.revision)
    return not other.voided and (rests_on_it or rival)


def _flip_unless_a_champion_has_lost(campaign: Campaign, entry: Entry) -> None:
    """A match between two who hold no belt reads no champion, so the subjects cannot show this."""
    if not (unaware := _matches_unaware(campaign, entry)):
        _flip(campaign, entry)
        return
    before = {(bout.id, belt_id) for bout, belt_id, _ in _belts_not_lost(campaign)}
    try:
        with transaction.atomic():
            _flip(campaign, entry)
            for bout, belt_id, name in reversed(_belts_not_lost(campaign)):
                told = unaware.get(bout.id)
                if (
                    told
                    and (bout.id, belt_id) not in before
                    and dependencies.champion(belt_id) not in told.reads
                ):
                    raise Refusal(_why_not(entry, told, bout.loser.name, the_belt(name)))
    finally:
        campaign.refresh_from_db()


def _matches_unaware(campaign: Campaign, entry: Entry) -> dict[int, Entry]:
    """By match id, the entries of the results that were told with other champions than the flip would leave."""
    unaware = {}
    entries = Entry.objects.filter(campaign=campaign)
    if _moves_belts(entry):
        later = entries.filter(revision__gt=entry.revision, voided=False).defer("reads", "writes")
        since = {other.pk: other for other in later if entry.was_live_at(other.revision) != entry.voided}
        played = Match.live.filter(campaign=campaign, entry__revision__gt=entry.revision)
        unaware = {pk: since[told] for pk, told in played.values_list("pk", "entry") if told in since}
        for other in since.values():
            if other.kind == "correction":
                unaware |= dict.fromkeys(matches_corrected(other), other)
    if entry.voided and any(map(_moves_belts, entries.filter(changed__gt=entry.changed))):
        own = Match.objects.filter(Q(entry=entry) | Q(entry__part_of=entry)).values_list("pk", flat=True)
        unaware |= dict.fromkeys([*own, *matches_corrected(entry)], entry)
    return unaware


def _moves_belts(entry: Entry) -> bool:
    return any(subject.endswith("/champion") for subject in entry.writes)


def _belts_not_lost(campaign: Campaign) -> list[tuple[Bout, int, str]]:
    """Each match that a champion lost, and the id and name of a belt that stayed with nothing said."""
    records, found = load_belt_records(campaign), []
    for bout, champions in records.as_stored():
        if isinstance(bout, Bout) and bout.decided and bout.loser in champions.values():
            for belt_id, holder in records.holders(bout, champions).items():
                if holder == "loser" and belt_id not in bout.moved and bout.terms.moves(belt_id, holder):
                    found.append((bout, belt_id, records.lineages[belt_id].belt.name))
    return found


def _why_not(entry: Entry, told: Entry, loser: str, title: str) -> str:
    if told is entry:
        return f"{loser} now holds {title} going into that match. Enter the result again instead."
    return f"That would give {title} back to {loser}, who has lost since: “{told.summary}”. Undo that first."


def _entry(campaign: Campaign, entry_id: int) -> Entry:
    if entry := Entry.objects.filter(campaign=campaign, pk=entry_id, part_of=None).first():
        return entry
    raise Refusal("That is not in this campaign’s journal.")


def _flip(campaign: Campaign, entry: Entry) -> None:
    entry.voided = not entry.voided
    entry.changed = advance(campaign)
    entry.flips.append(entry.changed)
    whole = Entry.objects.filter(Q(pk=entry.pk) | Q(part_of=entry))
    has_parts = whole.update(voided=entry.voided, changed=entry.changed, flips=entry.flips) > 1
    edits = list(Edit.objects.filter(entry__in=whole).order_by("-id" if entry.voided else "id"))
    try:
        # Rows leave before their replacements return, or unique constraints would object midway.
        if entry.voided:
            set_facts_voided(entry.pk, True)
        _apply(edits, undoing=entry.voided)
        if not entry.voided:
            set_facts_voided(entry.pk, False)
        # One part may have voided a fact of another.
        if has_parts and entry.voided:
            set_facts_voided(entry.pk, True)
        elif has_parts:
            _apply([edit for edit in edits if edit.field == "voided"], undoing=False)
    except IntegrityError:
        raise Refusal("That would bring back a name or number that is now in use.") from None
    campaign.refresh_from_db()


def _apply(edits: list[Edit], *, undoing: bool) -> None:
    """Neighbours that set one column to one value take one query."""
    setting = attrgetter("model", "field", "before" if undoing else "after")
    for (model, column, value), alike in groupby(edits, setting):
        rows = apps.get_model("league", model)._default_manager
        while ids := [edit.row for edit in islice(alike, _MOST_IDS_IN_A_QUERY)]:
            rows.filter(pk__in=ids).update(**{column: value})
