"""Undo voids an entry with all its facts; redo restores it."""

from django.apps import apps
from django.db import IntegrityError

from league.actions.deeds import advance, locked
from league.models import Campaign, Edit, Entry, Fact
from league.refusal import AlreadyRecorded, Refusal


def undo(campaign: Campaign, entry_id: int) -> Entry:
    with locked(campaign):
        entry = _entry(campaign, entry_id)
        if entry.voided:
            raise AlreadyRecorded(f"Already undone: {entry.summary}")
        written = set(entry.writes)
        later = Entry.objects.filter(campaign=campaign, revision__gt=entry.revision, voided=False)
        for other in later.order_by("-revision").iterator():
            if written.intersection(other.reads):
                raise Refusal(f"“{other.summary}” came later and depends on this. Undo that first.")
        _flip(campaign, entry)
    return entry


def redo(campaign: Campaign, entry_id: int) -> Entry:
    with locked(campaign):
        entry = _entry(campaign, entry_id)
        if not entry.voided:
            raise AlreadyRecorded(f"Already restored: {entry.summary}")
        for other in Entry.objects.filter(campaign=campaign, changed__gt=entry.changed).order_by("changed"):
            if _blocks_redo(other, entry):
                if other.voided:
                    raise Refusal(f"This depends on “{other.summary}”, which is undone. Redo that first.")
                raise Refusal(
                    f"“{other.summary}” has happened since, and conflicts with this. Undo that first."
                )
        _flip(campaign, entry)
    return entry


def _blocks_redo(other: Entry, entry: Entry) -> bool:
    if other.was_live_at(entry.changed) != other.voided:
        return False
    later = other.revision > entry.revision
    if later and other.voided:
        return False
    feeds_it = not set(other.writes).isdisjoint(entry.reads)
    return feeds_it or (later and not set(other.reads).isdisjoint(entry.writes))


def _entry(campaign: Campaign, entry_id: int) -> Entry:
    if entry := Entry.objects.filter(campaign=campaign, pk=entry_id).first():
        return entry
    raise Refusal("That deed is not in this campaign's journal.")


def _flip(campaign: Campaign, entry: Entry) -> None:
    entry.voided = not entry.voided
    entry.changed = advance(campaign)
    entry.flips.append(entry.changed)
    entry.save(update_fields=["voided", "changed", "flips"])
    edits = list(Edit.objects.filter(entry=entry).order_by("-id" if entry.voided else "id"))
    try:
        # Rows leave before their replacements return, or unique constraints would object midway.
        if entry.voided:
            _set_facts_voided(entry)
        for edit in edits:
            rows = apps.get_model("league", edit.model)._default_manager.filter(pk=edit.row)
            rows.update(**{edit.field: edit.before if entry.voided else edit.after})
        if not entry.voided:
            _set_facts_voided(entry)
    except IntegrityError:
        raise Refusal("That would bring back a name or number that is now in use.") from None
    campaign.refresh_from_db()


def _set_facts_voided(entry: Entry) -> None:
    for model in apps.get_app_config("league").get_models():
        if issubclass(model, Fact) and not model._meta.proxy:
            model.objects.filter(entry=entry).update(voided=entry.voided)
