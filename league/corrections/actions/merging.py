"""Merging two of a kind, and deleting what was never played."""

from itertools import pairwise

from django.db.models import Q

from league.cards.actions.spelling import write_respelling
from league.cards.queries.decks import WRESTLERS, deck_of
from league.cards.queries.identity import family, has_history, links_to
from league.cards.queries.pictures import photos_of
from league.journal import dependencies
from league.journal.actions.entries import EntryWriter, Stamp, journal_entry
from league.journal.queries.order import Moment
from league.models import (
    Belt,
    Card,
    Edit,
    Entry,
    Fact,
    GalaxySeat,
    Match,
    Named,
    PastReign,
    Photo,
    Player,
    Seat,
)
from league.models.campaigns import ARTICLE_LENGTH
from league.names import NearNames
from league.phrases import counted
from league.refusal import Refusal
from league.table.queries.table import open_table


def merge(stamp: Stamp, *, duplicate: Card | Player | Belt, into: Card | Player | Belt) -> Entry:
    """The duplicate's matches, reigns and stickers count for `into` from now on.

    They keep the name of the time, unless that is one slip away from the name that stays.
    """
    with journal_entry(stamp, "merge", Moment.now(stamp.campaign)) as writer:
        for row in (duplicate, into):
            _check_standing(writer, row)
            writer.expects(dependencies.field(type(row), row.pk, "merged_into_id"))
        if duplicate == into or deck_of(duplicate) is not deck_of(into):
            raise Refusal(f"Choose another {deck_of(into).noun} to merge with.")
        if isinstance(duplicate, Belt) or isinstance(into, Belt):
            _join_histories(writer, duplicate, into)
        elif met := _where_they_met(duplicate, into):
            raise Refusal(
                f"{duplicate} and {into} {met}, so they cannot be one and the same. "
                "If that was entered wrongly, correct it first."
            )
        _rely_on_voided_meetings(writer, duplicate)
        if isinstance(duplicate, Card) and isinstance(into, Card):
            _join_reigns(writer, family(duplicate), family(into))
        writer.edit(duplicate, merged_into_id=into.pk)
        # As for a deletion, so that no redo can put the two in one match or at one table.
        writer.writes(dependencies.row(type(duplicate), duplicate.pk))
        writer.edit(into, retired=into.retired and duplicate.retired)
        if isinstance(duplicate, Card) and isinstance(into, Card):
            _fill_blanks(writer, into, duplicate)
        if not (isinstance(duplicate, Player) or isinstance(into, Player)):
            _pass_on_photo(writer, into, duplicate)
        summary = f"Merged {duplicate} into {into}"
        if isinstance(into, Card) and NearNames([into.name]).near(duplicate.name):
            write_respelling(writer, into, duplicate.name)
            summary += ", and corrected its spelling"
        writer.says(summary)
    return writer.entry


def delete(stamp: Stamp, *, row: Named) -> Entry:
    """Takes out a row that no standing record points to."""
    with journal_entry(stamp, "correction", Moment.now(stamp.campaign)) as writer:
        _check_standing(writer, row)
        if has_history(row):
            raise Refusal(
                f"{row} is part of the campaign’s history, so cannot be deleted. Retire it instead."
            )
        _rely_on_past_removals(writer, row)
        writer.claims(dependencies.name(type(row), row.key))
        writer.edit(row, voided=True)
        writer.says(f"Deleted the {deck_of(row).noun} {row}")
    return writer.entry


def _check_standing(writer: EntryWriter, row: Named) -> None:
    row.refresh_from_db()
    if row.voided or row.campaign_id != writer.campaign.pk:
        raise Refusal(f"{row} is no longer in this campaign.")
    if survivor := getattr(row, "merged_into", None):
        raise Refusal(f"{row} has already been merged into {survivor}.")


def _where_they_met(one: Card | Player, other: Card | Player) -> str:
    """What shows that these are two wrestlers or two people; blank when nothing does."""
    ours, theirs = family(one), family(other)
    if isinstance(one, Card):
        facing = Q(red__in=ours, blue__in=theirs) | Q(red__in=theirs, blue__in=ours)
        number = Match.live.filter(facing).values_list("session__number", flat=True).first()
        return f"wrestled each other in session {number}" if number else _rivals_tonight(one, other.pk)
    shared = Seat.live.filter(
        player__in=ours, session__in=Seat.live.filter(player__in=theirs).values("session")
    )
    number = shared.values_list("session__number", flat=True).first()
    if number:
        return f"both played in session {number}"
    their_games = GalaxySeat.live.filter(player__in=theirs).values("game")
    hand = GalaxySeat.live.filter(player__in=ours, game__in=their_games).select_related("game").first()
    return f"both played in card game {hand.game.number}" if hand else ""


def _rivals_tonight(wrestler: Card, other_id: int) -> str:
    if (table := open_table(wrestler.campaign)) is None:
        return ""
    holders = {table.holders[pk] for pk in (wrestler.pk, other_id) if pk in table.holders}
    return "are on two different rosters tonight" if len(holders) == 2 else ""


def _fill_blanks(writer: EntryWriter, card: Card, duplicate: Card) -> None:
    blank = (name for name in WRESTLERS.fields if not getattr(card, name))
    values = {name: getattr(duplicate, name) for name in blank}
    # Effects go with the text that they carry out.
    for text, effects in WRESTLERS.effect_fields.items():
        if not getattr(card, effects) and getattr(card, text) in ("", getattr(duplicate, text)):
            values[effects] = getattr(duplicate, effects)
    writer.edit(card, **values | {"biography": _both_biographies(card, duplicate)})


def _both_biographies(card: Card, duplicate: Card) -> str:
    both = "\n\n".join(dict.fromkeys(filter(None, [card.biography, duplicate.biography])))
    if (over := len(both) - ARTICLE_LENGTH) > 0:
        raise Refusal(
            f"Together, the biographies of {duplicate} and {card} are {counted(over, 'character')} too long. "
            "Shorten one on its wrestler’s page, and merge them again."
        )
    return both


def _pass_on_photo(writer: EntryWriter, row: Card | Belt, duplicate: Card | Belt) -> None:
    if not photos_of(row).exists() and (photo := photos_of(duplicate).last()):
        of = {"card" if isinstance(row, Card) else "belt": row}
        writer.add(Photo(digest=photo.digest, jpeg=photo.jpeg, **of))


def _join_histories(writer: EntryWriter, duplicate: Named, into: Named) -> None:
    writer.claims(dependencies.champion(duplicate.pk), dependencies.champion(into.pk))
    # So that the belt which a stored id stands for is never more than one step away.
    for earlier in Belt.live.filter(merged_into=duplicate.pk):
        writer.edit(earlier, merged_into_id=into.pk)


def _join_reigns(writer: EntryWriter, ours: list[int], theirs: list[int]) -> None:
    """Where one name followed the other in an imported history, the two reigns become one."""
    both = {*ours, *theirs}
    belts = PastReign.live.filter(wrestler__in=ours).values("belt")
    running: PastReign | None = None
    for was, reign in pairwise([None, *PastReign.live.filter(belt__in=belts).order_by("belt", "order")]):
        assert reign
        pair = {was.wrestler_id, reign.wrestler_id} if was else set()
        changes_name = pair <= both and not pair.isdisjoint(ours) and not pair.isdisjoint(theirs)
        if running and changes_name and _can_run_on(running, reign):
            _run_on(writer, running, reign)
        else:
            running = reign


def _can_run_on(first: PastReign, second: PastReign) -> bool:
    return (first.belt_id, first.counted) == (second.belt_id, second.counted) and not first.before_gap


def _run_on(writer: EntryWriter, first: PastReign, second: PastReign) -> None:
    days = first.days
    if days is None and first.date and second.date:
        days = max((second.date - first.date).days, 0)
    defences = [reign.defences for reign in (first, second) if reign.defences is not None]
    writer.edit(
        first,
        days=None if days is None or second.days is None else days + second.days,
        defences=sum(defences) if defences else None,
        note=" ".join(filter(None, [first.note, second.note])),
        before_gap=second.before_gap,
    )
    writer.edit(second, voided=True)
    writer.claims(dependencies.champion(first.belt_id))


def _rely_on_voided_meetings(writer: EntryWriter, row: Card | Player | Belt) -> None:
    """Undoing what voided a match or a night could put the two in one match, or at one table."""
    for model, column in links_to(row):
        if model in (Match, Seat):
            voided = model._base_manager.filter(voided=True, **{f"{column}__in": family(row)})
            writer.reads(*(dependencies.row(model, pk) for pk in voided.values_list("pk", flat=True)))


def _rely_on_past_removals(writer: EntryWriter, row: Named) -> None:
    """Undoing whatever took this row out of a record would leave that record pointing at nothing."""
    for model, column in links_to(row):
        if issubclass(model, Fact):
            removed = model.objects.filter(**{column: row.pk}).values_list("pk", flat=True)
            edits = Edit.live.filter(campaign=writer.campaign, model=model._meta.model_name, field=column)
            writer.reads(*(dependencies.row(model, pk) for pk in removed))
            writer.reads(
                *(dependencies.field(model, edit.row, column) for edit in edits if edit.before == row.pk)
            )
