"""The group's notes: promos, remarks, stars, show names, write-ups and biographies.

A blank text clears one, and so does giving no stars.
"""

import re
from collections.abc import Mapping
from typing import Any

from league.journal import dependencies
from league.journal.actions.entries import EntryWriter, Stamp, journal_entry
from league.journal.queries.order import OFF_TABLE, Moment
from league.models import AdvancePromo, Callout, Card, Challenge, Entry, Match, Session
from league.models.campaigns import ARTICLE_LENGTH, MOST_STARS, REMARK_LENGTH, SHOW_NAME_LENGTH
from league.names import storable, tidy
from league.phrases import counted, listed
from league.refusal import AlreadyRecorded, Refusal

Topic = Match | Session | Card | Challenge | Callout

# By column: what players call it, and its most characters.
_TEXTS = {
    "promo": ("promo", REMARK_LENGTH),
    "note": ("note", REMARK_LENGTH),
    "show_name": ("show name", SHOW_NAME_LENGTH),
    "write_up": ("write-up", ARTICLE_LENGTH),
    "biography": ("biography", ARTICLE_LENGTH),
}


def set_notes(stamp: Stamp, *, topic: Topic, notes: Mapping[str, Any]) -> Entry:
    """Writes on a match, a night, a card or a challenge.

    `notes` is by column: `note` and `stars`, `show_name` and `write_up`, `biography`, or
    `promo`.
    """
    with journal_entry(stamp, Entry.NOTES) as writer:
        topic = _standing(writer, topic)
        writer.moment = _moment(topic)
        if isinstance(topic, Session):
            # A page names a session by its number, which a swap gives to another.
            writer.expected.add(dependencies.field(Session, topic.pk, "number"))
        before = {name: getattr(topic, name) for name in notes}
        if not (changed := write_notes(writer, topic, notes)):
            raise AlreadyRecorded("That is what it says already.")
        did = [_change_in_words(name, before[name], getattr(topic, name)) for name in changed]
        writer.says(f"{title_of(topic)}: {listed(did)}")
    return writer.entry


def write_notes(writer: EntryWriter, topic: Topic | AdvancePromo, notes: Mapping[str, Any]) -> list[str]:
    """Writes notes as part of a larger entry, and returns the columns that changed.

    Notes rest only on the notes that they replace, so they never stand in the way of an
    Undo or a correction.
    """
    read = set(writer.read)
    changed = writer.edit(topic, **checked_notes(**notes))
    writer.read = read | {dependencies.field(type(topic), topic.pk, name) for name in changed}
    return changed


def checked_notes(**notes: Any) -> dict[str, Any]:
    """Each as it is stored. Refuses a text that is too long, and too many stars."""
    checked: dict[str, Any] = {}
    for name, said in notes.items():
        checked[name] = _checked_stars(said) if name == "stars" else _checked_text(name, said)
    return checked


def title_of(topic: Topic) -> str:
    """What the journal and a page's heading call it."""
    if isinstance(topic, Challenge | Callout):
        return f"{topic.challenger}’s challenge to {topic.challenged}"
    return str(topic)


def _checked_stars(stars: int | None) -> int | None:
    if stars and stars not in range(1, MOST_STARS + 1):
        raise Refusal(f"A match gets from 1 to {MOST_STARS} stars, not {stars}.", field="stars")
    return stars or None


def _checked_text(name: str, text: str) -> str:
    noun, most = _TEXTS[name]
    if most == ARTICLE_LENGTH:
        lines = map(tidy, storable(text).splitlines())
        text = re.sub(r"\n{3,}", "\n\n", "\n".join(lines))
    else:
        text = tidy(text)
    if len(text) > most:
        raise Refusal(f"A {noun} can have {most} characters at most; this has {len(text)}.", field=name)
    return text


def _standing(writer: EntryWriter, topic: Topic) -> Topic:
    """The row that holds its notes now."""
    current = type(topic).live.filter(campaign=writer.campaign, pk=topic.pk).first()
    if current is None:
        raise Refusal(f"{title_of(topic)} has been undone or voided, so nothing was written on it.")
    if isinstance(current, Card) and current.merged_into:
        return _standing(writer, current.merged_into)
    if isinstance(current, Challenge) and current.callout:
        return current.callout
    return current


def _moment(topic: Topic) -> Moment:
    if isinstance(topic, Card):
        return OFF_TABLE
    if isinstance(topic, Session):
        return Moment(topic)
    happening = topic.booking if isinstance(topic, Callout) else topic
    return Moment(happening.session, happening.round)


def _change_in_words(name: str, before: Any, after: Any) -> str:
    if name == "stars":
        return f"rated {counted(after, 'star')}" if after else "cleared the stars"
    noun = _TEXTS[name][0]
    if not after:
        return f"cleared the {noun}"
    if name == "show_name":
        return f"named the show “{after}”"
    return f"changed the {noun}" if before else f"wrote a {noun}"
