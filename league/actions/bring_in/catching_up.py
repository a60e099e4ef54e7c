"""Where a paper campaign stands today, recorded as one deed from before the first session."""

import datetime
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from django.db.models import Max

from league.actions import subjects
from league.actions.cards import find_or_write, write_changes, write_new
from league.actions.deeds import Deed, Stamp, deed
from league.actions.stickers import check_fit
from league.models import Card, Entry, PastReign, Placement, Session, Sticker, TitleChange
from league.phrases import counted, listed, the_belt
from league.records.amending.appearances import family
from league.records.cards.box import CardFace, load_box
from league.records.cards.decks import BELTS, CARD_DECKS, PLAYERS, STICKERS, WRESTLERS
from league.records.titles.champions import load_belts
from league.records.titles.merged import load_past_reigns
from league.refusal import Refusal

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
    with deed(stamp, KIND) as doing:
        joined = crowned = stuck = 0
        for name in players:
            with _pointing_to("players"):
                joined += find_or_write(doing, PLAYERS, name).entry_id == doing.entry.pk
        renumbered = next_session is not None and _number_next_session(doing, next_session)
        for champion in champions:
            with _pointing_to(champion.field):
                crowned += _crown(doing, champion, [] if warnings is None else warnings)
        for sticker in stickers:
            with _pointing_to(sticker.field):
                stuck += _stick(doing, sticker)
        counts = ((joined, "player"), (crowned, "belt"), (stuck, "sticker"))
        parts = [counted(*count) for count in counts if count[0]]
        if renumbered:
            parts.append(f"session {next_session} next")
        if not parts:
            raise Refusal("Nothing was changed. Fill in what you know; the rest can stay blank.")
        doing.says(f"Caught up: {listed(parts)}")
    return doing.entry


def last_session_number(campaign_id: int) -> int:
    return Session.live.filter(campaign_id=campaign_id).aggregate(last=Max("number"))["last"] or 0


@contextmanager
def _pointing_to(field: str | None) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        refusal.field = field
        raise


def _number_next_session(doing: Deed, number: int) -> bool:
    last = last_session_number(doing.campaign.pk)
    if number <= last:
        raise Refusal(
            f"Session {last} is already recorded, so the next is {last + 1} or later.", field="next_session"
        )
    return number != max(last + 1, doing.campaign.first_session) and bool(
        doing.edit(doing.campaign, first_session=number)
    )


def is_its_own(reign: PastReign) -> bool:
    """Catch up recorded it, and no imported history has it."""
    return reign.from_catch_up or reign.entry.kind == KIND


def begun_after(date: datetime.date, history: Sequence[PastReign]) -> PastReign | None:
    """The last reign or vacancy with a date, if that is certainly later."""
    latest = next((reign for reign in reversed(history) if reign.date_parts), None)
    return latest if latest and latest.date_parts > (date.year, date.month, date.day) else None


def _crown(doing: Deed, champion: Champion, warnings: list[str]) -> bool:
    belt = find_or_write(doing, BELTS, champion.belt)
    wrestler = find_or_write(doing, WRESTLERS, champion.wrestler) if champion.wrestler else None
    box = load_box(doing.campaign, stickers=False)
    named = box.cards[wrestler.pk] if wrestler else None
    holder = next(held.holder for held in load_belts(doing.campaign, box) if held.id == belt.pk)
    history = load_past_reigns(box, [belt.pk])[belt.pk]
    changes = TitleChange.live.filter(belt__in=box.belt_family(belt.pk))
    played = changes.filter(session__isnull=False).exists()

    def last_champion() -> CardFace | None:
        return box.cards.get(history[-1].wrestler_id or 0) if history else None

    running = history[-1] if named and named is holder is last_champion() else None
    has_stopped = running and running.days is not None and not played
    if (
        named is holder
        and not has_stopped
        and (not named or champion.since in (None, running and running.date))
    ):
        return belt.entry_id == doing.entry.pk
    if played:
        raise Refusal(
            f"{belt} has changed hands in a recorded session. Award or vacate it from the Titles tab."
        )
    doing.claims(subjects.champion(belt.pk))
    if not running:
        # Saying it again corrects what was said before: nobody won the belt in between.
        for change in changes.all():
            doing.edit(change, voided=True)
        if history and is_its_own(history[-1]):
            doing.edit(history.pop(), voided=True)

    carries_on = last_champion() is named
    _check_since(champion, history[:-1] if carries_on else history)
    name = wrestler.name if wrestler else ""
    if not carries_on:
        highest = PastReign.live.filter(belt=belt).aggregate(order=Max("order", default=-1))["order"]
        since = champion.since
        doing.add(
            PastReign(
                belt=belt, order=highest + 1, wrestler=wrestler, ring_name=name, date=since, since=since
            )
        )
    elif wrestler:
        warnings += _carry_on(doing, history[-1], champion.since)
    if (wrestler or history) and not changes.exists():
        # No change at all while the reign above stands. It keeps the champion if an import replaces that.
        doing.add(TitleChange(belt=belt, wrestler=wrestler, ring_name=name))
    return True


def _check_since(champion: Champion, before: list[PastReign]) -> None:
    if champion.since and (later := begun_after(champion.since, before)):
        raise Refusal(
            f"That is too early: {later.whose} comes first in the history of {the_belt(champion.belt)}, and "
            f"began later ({later.when}). Give a later date, or import the history again, put right."
        )


def _carry_on(doing: Deed, reign: PastReign, since: datetime.date | None) -> list[str]:
    """The history's last reign is today's champion's, and so has not ended."""
    warnings, subject = [], f"{reign.whose} with {the_belt(reign.belt.name)}"
    if since:
        was, is_news = reign.when, not reign.could_begin_on(since)
        doing.edit(reign, date=since, date_text="", since=since)
        warnings += [f"The date of {subject} was {was}, and is now {reign.when}."] if is_news else []
    if reign.days is not None:
        warnings.append(
            f"The imported history stopped {subject} at {counted(reign.days, 'day')}. It now goes on counting."
        )
        doing.edit(reign, days=None)
    return warnings


def _stick(doing: Deed, stuck: StuckSticker) -> bool:
    sticker = STICKERS.find(doing.campaign, stuck.sticker)
    kind = stuck.kind or (sticker.kind if sticker else "")
    found = [card for deck in CARD_DECKS.values() if (card := deck.find(doing.campaign, stuck.card))]
    card = next(
        (card for card in found if card.kind == Sticker.GOES_ON.get(kind)), found[0] if found else None
    )
    if not kind and card and card.kind != Card.Kind.WRESTLER:
        kind = Sticker.Kind.VENUE if card.kind == Card.Kind.EVENT else Sticker.Kind.BUSINESS
    if not kind:
        raise Refusal(f"What kind of sticker is {stuck.sticker}? That decides which space it fills.")
    sticker = sticker or write_new(doing, STICKERS, {"name": stuck.sticker, "kind": kind})
    if not sticker.kind:
        write_changes(doing, sticker, {"kind": kind})
    if sticker.kind != kind:
        raise Refusal(f"{sticker} is already in the campaign, and its kind is {sticker.kind}.")
    card = card or write_new(doing, CARD_DECKS[Sticker.GOES_ON[kind]], {"name": stuck.card})
    check_fit(sticker, card)
    if Placement.live.filter(sticker=sticker, card__in=family(card)).exclude(entry=doing.entry).exists():
        return False
    doing.add(Placement(sticker=sticker, card=card))
    return True
