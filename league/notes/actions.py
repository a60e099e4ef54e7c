"""Promos, notes, stars, show names, write-ups and biographies. Blank clears one, and so do no stars."""

import re
from collections.abc import Mapping
from typing import Any

from league.journal import dependencies
from league.journal.actions.entries import EntryWriter, Stamp, journal_entry
from league.journal.queries.order import OFF_TABLE, Moment
from league.models import Callout, Card, Challenge, Entry, Match, Session
from league.models.words import ARTICLE_LENGTH, MOST_STARS, REMARK_LENGTH, SHOW_NAME_LENGTH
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


def set_notes(stamp: Stamp, *, topic: Topic, words: Mapping[str, Any]) -> Entry:
    """`words` is by column: `note` and `stars`, `show_name` and `write_up`, `biography`, or `promo`."""
    with journal_entry(stamp, Entry.WORDS) as writer:
        topic = _standing(writer, topic)
        writer.moment = _moment(topic)
        if isinstance(topic, Session):
            # A page names a session by its number, which a swap gives to another.
            writer.expected.add(dependencies.field(Session, topic.pk, "number"))
        before = {name: getattr(topic, name) for name in words}
        if not (changed := write_notes(writer, topic, words)):
            raise AlreadyRecorded("That is what it says already.")
        did = listed(_change_in_words(name, before[name], getattr(topic, name)) for name in changed)
        writer.says(f"{title_of(topic)}: {did}")
    return writer.entry


def write_notes(writer: EntryWriter, topic: Topic, words: Mapping[str, Any]) -> list[str]:
    """As part of a larger entry. Returns the columns that changed.

    Words rest only on the words that they replace, so they never stand in the way of an Undo or a correction.
    """
    read = set(writer.read)
    changed = writer.edit(topic, **checked_notes(**words))
    writer.read = read | {dependencies.field(type(topic), topic.pk, name) for name in changed}
    return changed


def checked_notes(**words: Any) -> dict[str, Any]:
    """As they are stored."""
    return {
        name: _checked_stars(said) if name == "stars" else _checked_text(name, said)
        for name, said in words.items()
    }


def _checked_stars(stars: int | None) -> int | None:
    if stars and stars not in range(1, MOST_STARS + 1):
        raise Refusal(f"A match gets from 1 to {MOST_STARS} stars, not {stars}.", field="stars")
    return stars or None


def _checked_text(name: str, text: str) -> str:
    noun, most = _TEXTS[name]
    if most == ARTICLE_LENGTH:
        text = re.sub(r"\n{3,}", "\n\n", "\n".join(map(tidy, storable(text).splitlines())))
    else:
        text = tidy(text)
    if len(text) > most:
        raise Refusal(f"A {noun} can have {most} characters at most; this has {len(text)}.", field=name)
    return text


def _standing(writer: EntryWriter, topic: Topic) -> Topic:
    """The row that holds its words now."""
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


def title_of(topic: Topic) -> str:
    if isinstance(topic, Challenge | Callout):
        return f"{topic.challenger}’s challenge to {topic.challenged}"
    return str(topic)


def _change_in_words(name: str, before: Any, after: Any) -> str:
    if name == "stars":
        return f"rated {counted(after, 'star')}" if after else "cleared the stars"
    noun = _TEXTS[name][0]
    if name == "show_name" and after:
        return f"named the show “{after}”"
    return f"cleared the {noun}" if not after else f"changed the {noun}" if before else f"wrote a {noun}"
