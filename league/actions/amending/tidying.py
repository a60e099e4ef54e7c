"""Merging two of a kind, and deleting what was never played."""

from league.actions import subjects
from league.actions.deeds import Deed, Moment, Stamp, deed
from league.actions.photos import photos_of
from league.models import Belt, Card, Edit, Entry, Fact, Match, Named, Photo, Player, Seat
from league.models.words import ARTICLE_LENGTH
from league.phrases import counted
from league.records.amending.appearances import family, has_history, links_to, where_they_met
from league.records.cards.decks import WRESTLERS, deck_of
from league.refusal import Refusal


def merge(stamp: Stamp, *, duplicate: Card | Player | Belt, into: Card | Player | Belt) -> Entry:
    """No fact is rewritten: the duplicate's matches, reigns and stickers count for `into` from now on."""
    with deed(stamp, "merge", Moment.now(stamp.campaign)) as doing:
        for row in (duplicate, into):
            _check_standing(doing, row)
            doing.expects(subjects.field(type(row), row.pk, "merged_into_id"))
        if duplicate == into or deck_of(duplicate) is not deck_of(into):
            raise Refusal(f"Choose another {deck_of(into).noun} to merge with.")
        if isinstance(duplicate, Belt) or isinstance(into, Belt):
            _join_histories(doing, duplicate, into)
        elif met := where_they_met(duplicate, into):
            raise Refusal(
                f"{duplicate} and {into} {met}, so they cannot be one and the same. "
                "If that was entered wrongly, correct it first."
            )
        _rely_on_voided_meetings(doing, duplicate)
        doing.edit(duplicate, merged_into_id=into.pk)
        # As for a deletion, so that no redo can put the two in one match or at one table.
        doing.writes(subjects.row(type(duplicate), duplicate.pk))
        doing.edit(into, retired=into.retired and duplicate.retired)
        if isinstance(duplicate, Card) and isinstance(into, Card):
            _fill_blanks(doing, into, duplicate)
        if not (isinstance(duplicate, Player) or isinstance(into, Player)):
            _pass_on_photo(doing, into, duplicate)
        doing.says(f"Merged {duplicate} into {into}")
    return doing.entry


def delete(stamp: Stamp, *, row: Named) -> Entry:
    with deed(stamp, "correction", Moment.now(stamp.campaign)) as doing:
        _check_standing(doing, row)
        if has_history(row):
            raise Refusal(
                f"{row} is part of the campaign’s history, so cannot be deleted. Retire it instead."
            )
        _rely_on_past_removals(doing, row)
        doing.claims(subjects.name(type(row), row.key))
        doing.edit(row, voided=True)
        doing.says(f"Deleted the {deck_of(row).noun} {row}")
    return doing.entry


def _check_standing(doing: Deed, row: Named) -> None:
    row.refresh_from_db()
    if row.voided or row.campaign_id != doing.campaign.pk:
        raise Refusal(f"{row} is no longer in this campaign.")
    if survivor := getattr(row, "merged_into", None):
        raise Refusal(f"{row} has already been merged into {survivor}.")


def _fill_blanks(doing: Deed, card: Card, duplicate: Card) -> None:
    blank = (name for name in WRESTLERS.fields if not getattr(card, name))
    values = {name: getattr(duplicate, name) for name in blank}
    # Effects go with the text that they carry out.
    for text, effects in WRESTLERS.effect_fields.items():
        if not getattr(card, effects) and getattr(card, text) in ("", getattr(duplicate, text)):
            values[effects] = getattr(duplicate, effects)
    doing.edit(card, **values | {"biography": _both_biographies(card, duplicate)})


def _both_biographies(card: Card, duplicate: Card) -> str:
    both = "\n\n".join(dict.fromkeys(filter(None, [card.biography, duplicate.biography])))
    if (over := len(both) - ARTICLE_LENGTH) > 0:
        raise Refusal(
            f"Together, the biographies of {duplicate} and {card} are {counted(over, 'character')} too long. "
            "Shorten one on its wrestler’s page, and merge them again."
        )
    return both


def _pass_on_photo(doing: Deed, row: Card | Belt, duplicate: Card | Belt) -> None:
    if not photos_of(row).exists() and (photo := photos_of(duplicate).last()):
        of = {"card" if isinstance(row, Card) else "belt": row}
        doing.add(Photo(digest=photo.digest, jpeg=photo.jpeg, **of))


def _join_histories(doing: Deed, duplicate: Named, into: Named) -> None:
    doing.claims(subjects.champion(duplicate.pk), subjects.champion(into.pk))
    # So that the belt which a stored id stands for is never more than one step away.
    for earlier in Belt.live.filter(merged_into=duplicate.pk):
        doing.edit(earlier, merged_into_id=into.pk)


def _rely_on_voided_meetings(doing: Deed, row: Card | Player | Belt) -> None:
    """Undoing what voided a match or a night could put the two in one ring, or at one table."""
    for model, column in links_to(row):
        if model in (Match, Seat):
            voided = model._base_manager.filter(voided=True, **{f"{column}__in": family(row)})
            doing.reads(*(subjects.row(model, pk) for pk in voided.values_list("pk", flat=True)))


def _rely_on_past_removals(doing: Deed, row: Named) -> None:
    """Undoing whatever took this row out of a record would leave that record pointing at nothing."""
    for model, column in links_to(row):
        if issubclass(model, Fact):
            removed = model.objects.filter(**{column: row.pk}).values_list("pk", flat=True)
            edits = Edit.live.filter(campaign=doing.campaign, model=model._meta.model_name, field=column)
            doing.reads(*(subjects.row(model, pk) for pk in removed))
            doing.reads(*(subjects.field(model, edit.row, column) for edit in edits if edit.before == row.pk))
