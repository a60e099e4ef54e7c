"""Giving skills their icons, and renaming one everywhere."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from league.cards.actions.spelling import write_fixes
from league.journal import dependencies
from league.journal.actions.entries import EntryWriter, Stamp, journal_entry
from league.journal.queries.order import Moment
from league.models import EffectUse, Entry, Named, Skill
from league.names import name_key
from league.phrases import counted
from league.refusal import Refusal


@dataclass
class Renaming:
    old: str
    new: str
    # The new name is another skill's, so the two become one.
    merges: bool
    # Every skill's icon afterwards, by name.
    icons: dict[str, str]
    changes: list[tuple[Named, dict[str, Any]]] = field(default_factory=list)
    # The new checksum of each reworded effect, by its old one.
    checksums: dict[str, str] = field(default_factory=dict)
    # Dependency keys of the edits and deletions whose Undo would bring the old name back.
    relies_on: list[str] = field(default_factory=list)


def set_icon(stamp: Stamp, *, name: str, icon: str, icons: Mapping[str, str]) -> Entry:
    """Adds the skill if it is not among `icons`, which are the list's own."""
    with journal_entry(stamp, "card", Moment.now(stamp.campaign)) as writer:
        if icons.get(name) == icon:
            raise Refusal("Nothing was changed.")
        write_icons(writer, {**icons, name: icon})
        writer.says(f"Gave {name} the {icon} icon" if name in icons else f"Added the skill {name}")
    return writer.entry


def rename_skill(stamp: Stamp, *, renaming: Renaming) -> Entry:
    old, new = renaming.old, renaming.new
    with journal_entry(stamp, "card", Moment.now(stamp.campaign)) as writer:
        writer.claims(dependencies.SKILL_NAMES)
        writer.reads(*renaming.relies_on)
        write_icons(writer, renaming.icons)
        if name_key(old) != name_key(new):
            _store(writer, _stored(writer), old, renamed_to=new)
        for row, values in renaming.changes:
            writer.edit(row, **values)
        _retag_uses(writer, renaming.checksums)
        what = (
            f"Merged the skill {old} into {new}" if renaming.merges else f"Renamed the skill {old} to {new}"
        )
        cards = f", on {counted(len(renaming.changes), 'card')}" if renaming.changes else ""
        writer.says(what + cards)
    return writer.entry


def remove_skill(stamp: Stamp, *, name: str) -> Entry:
    """For one that no card names, and that is therefore on the list by its row alone."""
    with journal_entry(stamp, "card", Moment.now(stamp.campaign)) as writer:
        row = _stored(writer)[name_key(name)]
        writer.claims(dependencies.name(Skill, row.key))
        writer.edit(row, voided=True)
        writer.says(f"Removed the skill {name}")
    return writer.entry


def write_icons(writer: EntryWriter, icons: Mapping[str, str]) -> None:
    """Pass the whole list: an icon that is not stored could move when another is chosen."""
    stored = _stored(writer) if icons else {}
    for name, icon in icons.items():
        _store(writer, stored, name, icon=icon, renamed_to="")


def _stored(writer: EntryWriter) -> dict[str, Skill]:
    return {row.key: row for row in Skill.live.filter(campaign=writer.campaign)}


def _store(writer: EntryWriter, stored: Mapping[str, Skill], name: str, **values: str) -> None:
    key = name_key(name)
    if key in stored:
        writer.edit(stored[key], name=name, **values)
    else:
        writer.claims(dependencies.name(Skill, key))
        writer.add(Skill(name=name, key=key, **values))


def _retag_uses(writer: EntryWriter, checksums: Mapping[str, str]) -> None:
    """A use is tied to its effect by the sentence's checksum, and a limit has to go on counting it."""
    uses = EffectUse.objects.filter(campaign=writer.campaign)
    fixes = []
    for old, new in checksums.items():
        for use in uses.filter(tag__startswith=old):
            fixes.append((use, "tag", new + use.tag.removeprefix(old)))
    write_fixes(writer, fixes)
