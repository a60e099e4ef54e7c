"""Undo voids an entry with all its facts; redo restores it."""

from django.apps import apps
from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet

from league.cards.queries.catalogue import Catalogue, load_catalogue
from league.corrections.queries.consequences import unstaked_losses
from league.journal import dependencies
from league.journal.actions.entries import advance, locked
from league.models import Campaign, Edit, Entry, Fact, Match
from league.phrases import the_belt
from league.refusal import AlreadyRecorded, Refusal
from league.titles.queries.lineage import Lineage, load_successions


def undo(campaign: Campaign, entry_id: int) -> Entry:
    """Refused while a later entry that stands depends on this one."""
    with locked(campaign):
        entry = _entry(campaign, entry_id)
        if entry.voided:
            raise AlreadyRecorded(f"Already undone: {entry.summary}")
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
    return entry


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
    later = Match.live.filter(campaign=campaign, entry__revision__gt=entry.revision)
    if not any(subject.endswith("/champion") for subject in entry.writes) or not later.exists():
        _flip(campaign, entry)
        return
    catalogue = load_catalogue(campaign, stickers=False)
    before = load_successions(campaign, catalogue)
    try:
        with transaction.atomic():
            _flip(campaign, entry)
            _refuse_if_lost_since(entry, before, catalogue, later)
    finally:
        campaign.refresh_from_db()


def _refuse_if_lost_since(
    entry: Entry, before: dict[int, Lineage], catalogue: Catalogue, later: QuerySet[Match]
) -> None:
    for belt_id, lineage in load_successions(entry.campaign, catalogue).items():
        changed_hands = dependencies.champion(belt_id) in entry.writes
        if lineage.belt.retired or not changed_hands or belt_id not in before:
            continue
        for loss in reversed(list(unstaked_losses(before[belt_id], lineage, catalogue, later))):
            lost = Entry.objects.get(pk=later.get(pk=loss.result.id).entry_id)
            if entry.was_live_at(lost.revision) == entry.voided:
                raise Refusal(
                    f"That would give {the_belt(loss.belt.name)} back to {loss.result.loser_name}, "
                    f"who has lost since: “{lost.summary}”. Undo that first."
                )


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
            _set_facts_voided(whole, True)
        _apply(edits, undoing=entry.voided)
        if not entry.voided:
            _set_facts_voided(whole, False)
        # One part may have voided a fact of another.
        if has_parts and entry.voided:
            _set_facts_voided(whole, True)
        elif has_parts:
            _apply([edit for edit in edits if edit.field == "voided"], undoing=False)
    except IntegrityError:
        raise Refusal("That would bring back a name or number that is now in use.") from None
    campaign.refresh_from_db()


def _apply(edits: list[Edit], *, undoing: bool) -> None:
    for edit in edits:
        rows = apps.get_model("league", edit.model)._default_manager.filter(pk=edit.row)
        rows.update(**{edit.field: edit.before if undoing else edit.after})


def _set_facts_voided(entries: QuerySet[Entry], voided: bool) -> None:
    for model in apps.get_app_config("league").get_models():
        if issubclass(model, Fact) and not model._meta.proxy:
            model.objects.filter(entry__in=entries).update(voided=voided)
