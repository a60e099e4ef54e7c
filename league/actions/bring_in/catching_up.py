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
from league.phrases import counted, listed
from league.records.amending.appearances import family
from league.records.cards.box import load_box
from league.records.cards.decks import BELTS, CARD_DECKS, PLAYERS, STICKERS, WRESTLERS
from league.records.titles.champions import load_belts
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
) -> Entry:
    """Unknown names are created, and whatever the records already say is left alone."""
    with deed(stamp, KIND) as doing:
        joined = crowned = stuck = 0
        for name in players:
            with _pointing_to("players"):
                joined += find_or_write(doing, PLAYERS, name).entry_id == doing.entry.pk
        renumbered = next_session is not None and _number_next_session(doing, next_session)
        for champion in champions:
            with _pointing_to(champion.field):
                crowned += _crown(doing, champion)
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


def _crown(doing: Deed, champion: Champion) -> bool:
    belt = find_or_write(doing, BELTS, champion.belt)
    wrestler = find_or_write(doing, WRESTLERS, champion.wrestler) if champion.wrestler else None
    box = load_box(doing.campaign, stickers=False)
    holder = next(held.holder for held in load_belts(doing.campaign, box) if held.id == belt.pk)
    history = list(PastReign.live.filter(belt=belt).select_related("entry").order_by("order"))
    same = (holder and holder.id) == (wrestler and wrestler.pk)
    last = history[-1] if history and box.cards.get(history[-1].wrestler_id or 0) is holder else None
    if same and (wrestler is None or champion.since in (None, last and last.date)):
        return belt.entry_id == doing.entry.pk
    if TitleChange.live.filter(belt=belt, session__isnull=False).exists():
        raise Refusal(
            f"{belt} has changed hands in a recorded session. Award or vacate it from the Titles tab."
        )
    doing.claims(subjects.champion(belt.pk))
    if same and last:
        return bool(doing.edit(last, date=champion.since, date_text=""))

    # Saying it again corrects what was said before: nobody won the belt in between.
    for change in TitleChange.live.filter(belt=belt):
        doing.edit(change, voided=True)
    if history and history[-1].entry.kind == KIND:
        doing.edit(history.pop(), voided=True)
    before = box.cards.get(history[-1].wrestler_id or 0) if history else None
    name = wrestler.name if wrestler else ""
    if (before and before.id) != (wrestler and wrestler.pk):
        order = history[-1].order + 1 if history else 0
        doing.add(PastReign(belt=belt, order=order, wrestler=wrestler, ring_name=name, date=champion.since))
    if wrestler or history:
        # No change at all while the reign above stands. It keeps the champion if an import replaces that.
        doing.add(TitleChange(belt=belt, wrestler=wrestler, ring_name=name))
    return True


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
