"""Where a paper campaign stands today, recorded as one journal entry from before the first session."""

import datetime
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from django.db.models import Max

from league.cards.actions.cards import find_or_write, write_changes, write_new
from league.cards.actions.stickers import check_fit
from league.cards.queries.catalogue import CardFace, load_catalogue
from league.cards.queries.decks import BELTS, CARD_DECKS, PLAYERS, STICKERS, WRESTLERS
from league.cards.queries.identity import family
from league.journal import dependencies
from league.journal.actions.entries import EntryWriter, Stamp, journal_entry
from league.journal.queries.order import last_session_number, next_session_number
from league.models import Card, Entry, PastReign, Placement, Sticker, TitleChange
from league.phrases import counted, listed, the_belt
from league.refusal import Refusal
from league.spaces import USUAL_SPACE
from league.titles.queries.champions import load_belts
from league.titles.queries.past_reigns import load_past_reigns

KIND = "catch up"


@dataclass(frozen=True)
class Champion:
    belt: str
    # Blank for a vacant belt.
    wrestler: str
    since: datetime.date | None = None
    # The form's field that a refusal should point to.
    field: str | None = None


@dataclass(frozen=True)
class StuckSticker:
    sticker: str
    card: str
    # May be blank when the sticker is known, or the card takes only one kind.
    kind: str = ""
    field: str | None = None


def catch_up(
    stamp: Stamp,
    *,
    players: Sequence[str] = (),
    next_session: int | None = None,
    champions: Sequence[Champion] = (),
    stickers: Sequence[StuckSticker] = (),
    warnings: list[str] | None = None,
) -> Entry:
    """Unknown names are created, and whatever the records already say is left alone.

    Whatever it changes in an imported history is told in `warnings`.
    """
    with journal_entry(stamp, KIND) as writer:
        joined = crowned = stuck = 0
        for name in players:
            with _pointing_to("players"):
                joined += find_or_write(writer, PLAYERS, name).entry_id == writer.entry.pk
        renumbered = next_session is not None and _number_next_session(writer, next_session)
        for champion in champions:
            with _pointing_to(champion.field):
                crowned += _crown(writer, champion, [] if warnings is None else warnings)
        for sticker in stickers:
            with _pointing_to(sticker.field):
                stuck += _stick(writer, sticker)
        counts = ((joined, "player"), (crowned, "belt"), (stuck, "sticker"))
        parts = [counted(*count) for count in counts if count[0]]
        if renumbered:
            parts.append(f"session {next_session} next")
        if not parts:
            raise Refusal("Nothing was changed. Fill in what you know; the rest can stay blank.")
        writer.says(f"Caught up: {listed(parts)}")
    return writer.entry


def is_its_own(reign: PastReign) -> bool:
    """Catch up recorded it, and no imported history has it."""
    return reign.from_catch_up or reign.entry.kind == KIND


def begun_after(date: datetime.date, history: Sequence[PastReign]) -> PastReign | None:
    """The last reign or vacancy with a date, if that is certainly later."""
    latest = next((reign for reign in reversed(history) if reign.date_parts), None)
    return latest if latest and latest.date_parts > (date.year, date.month, date.day) else None


@contextmanager
def _pointing_to(field: str | None) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        refusal.field = field
        raise


def _number_next_session(writer: EntryWriter, number: int) -> bool:
    last = last_session_number(writer.campaign)
    if number <= last:
        raise Refusal(
            f"Session {last} is already recorded, so the next is {last + 1} or later.", field="next_session"
        )
    if number == next_session_number(writer.campaign):
        return False
    return bool(writer.edit(writer.campaign, first_session=number))


def _crown(writer: EntryWriter, champion: Champion, warnings: list[str]) -> bool:
    belt = find_or_write(writer, BELTS, champion.belt)
    wrestler = find_or_write(writer, WRESTLERS, champion.wrestler) if champion.wrestler else None
    catalogue = load_catalogue(writer.campaign, stickers=False)
    named = catalogue.cards[wrestler.pk] if wrestler else None
    holder = next(held.holder for held in load_belts(writer.campaign, catalogue) if held.id == belt.pk)
    history = load_past_reigns(catalogue, [belt.pk])[belt.pk]
    changes = TitleChange.live.filter(belt__in=catalogue.belt_family(belt.pk))
    played = changes.filter(session__isnull=False).exists()

    def last_champion() -> CardFace | None:
        return catalogue.cards.get(history[-1].wrestler_id or 0) if history else None

    running = history[-1] if named and named is holder is last_champion() else None
    has_stopped = running and running.days is not None and not played
    if (
        named is holder
        and not has_stopped
        and (not named or champion.since in (None, running and running.date))
    ):
        return belt.entry_id == writer.entry.pk
    if played:
        raise Refusal(
            f"{belt} has changed hands in a recorded session. Award or vacate it from the Titles tab."
        )
    writer.claims(dependencies.champion(belt.pk))
    if not running:
        for change in changes.all():
            writer.edit(change, voided=True)
        if history and is_its_own(history[-1]) and not _follows(champion, history[-1]):
            writer.edit(history.pop(), voided=True)

    carries_on = last_champion() is named
    _check_since(champion, history[:-1] if carries_on else history)
    name = wrestler.name if wrestler else ""
    if not carries_on:
        highest = PastReign.live.filter(belt=belt).aggregate(order=Max("order", default=-1))["order"]
        since = champion.since
        writer.add(
            PastReign(
                belt=belt, order=highest + 1, wrestler=wrestler, ring_name=name, date=since, since=since
            )
        )
    elif wrestler:
        warnings += _carry_on(writer, history[-1], champion.since)
    if (wrestler or history) and not changes.exists():
        # No change at all while the reign above stands. It keeps the champion if an import replaces that.
        writer.add(TitleChange(belt=belt, wrestler=wrestler, ring_name=name))
    return True


def _follows(champion: Champion, reign: PastReign) -> bool:
    """Only a later date shows that the belt changed hands. Otherwise the earlier answer was a mistake."""
    return bool(champion.since and reign.date and champion.since > reign.date)


def _check_since(champion: Champion, before: list[PastReign]) -> None:
    if champion.since and (later := begun_after(champion.since, before)):
        raise Refusal(
            f"That is too early: {later.whose} comes first in the history of {the_belt(champion.belt)}, and "
            f"began later ({later.when}). Give a later date, or import the history again, put right."
        )


def _carry_on(writer: EntryWriter, reign: PastReign, since: datetime.date | None) -> list[str]:
    """The history's last reign is today's champion's, and so has not ended."""
    warnings, subject = [], f"{reign.whose} with {the_belt(reign.belt.name)}"
    if since:
        was, is_news = reign.when, not reign.could_begin_on(since)
        writer.edit(reign, date=since, date_text="", since=since)
        if is_news:
            warnings.append(f"The date of {subject} was {was}, and is now {reign.when}.")
    if reign.days is not None:
        warnings.append(
            f"The imported history stopped {subject} at {counted(reign.days, 'day')}. It now goes on counting."
        )
        writer.edit(reign, days=None)
    return warnings


def _stick(writer: EntryWriter, stuck: StuckSticker) -> bool:
    sticker = STICKERS.find(writer.campaign, stuck.sticker)
    kind = stuck.kind or (sticker.kind if sticker else "")
    found = [card for deck in CARD_DECKS.values() if (card := deck.find(writer.campaign, stuck.card))]
    fitting = [card for card in found if card.kind == Sticker.GOES_ON.get(kind)]
    card = next(iter(fitting or found), None)
    if not kind and card and card.kind != Card.Kind.WRESTLER:
        kind = USUAL_SPACE[card.kind]
    if not kind:
        raise Refusal(f"What kind of sticker is {stuck.sticker}? That decides which space it fills.")
    sticker = sticker or write_new(writer, STICKERS, {"name": stuck.sticker, "kind": kind})
    if not sticker.kind:
        write_changes(writer, sticker, {"kind": kind})
    if sticker.kind != kind:
        raise Refusal(f"{sticker} is already in the campaign, and its kind is {sticker.kind}.")
    card = card or write_new(writer, CARD_DECKS[Sticker.GOES_ON[kind]], {"name": stuck.card})
    check_fit(sticker, card)
    if Placement.live.filter(sticker=sticker, card__in=family(card)).exclude(entry=writer.entry).exists():
        return False
    writer.add(Placement(sticker=sticker, card=card))
    return True
