"""Amending, voiding or inserting a result in a session that has moved on. Each is one journal entry."""

from dataclasses import replace

from league.corrections.actions.amendments import write_amendment, write_voiding
from league.corrections.queries.results import Correction
from league.journal import dependencies
from league.journal.actions.entries import EntryWriter, Stamp, journal_entry
from league.journal.queries.entries import RESULT
from league.journal.queries.order import POSITION_GAP, Moment
from league.matches.actions import write_match
from league.models import Edit, Entry, Happening, Match, Payment, Round, TitleChange
from league.names import tidy
from league.phrases import listed, the_belt
from league.refusal import Refusal
from league.sides import winner_first
from league.table.queries.moments import table_before

# Results are mostly inserted one after another, so each takes only a little of the gap.
_STEP = POSITION_GAP // 64
_PARTS = {"event_id": "event", "dice": "dice count", "red_player_id": "manager", "blue_player_id": "manager"}


def at_match(match: Match) -> Correction:
    """As it is, this voids the match. With a proposal, it amends it."""
    assert match.round
    return Correction(table_before(match.round, match.position), match.position, match)


def at_gap(round_: Round, *, before: Match | None = None) -> Correction:
    """Where to insert a result: just before a match, or else last in the round, which need not be stored yet."""
    # Undone facts count, since they may be redone.
    taken = [
        row
        for model in Happening.__subclasses__()
        for row in model.objects.filter(session=round_.session).values_list("position", "round__number")
    ]
    # With results only, the piles that closed a round already hold what a forgotten match paid.
    counts = Payment.objects.filter(
        session=round_.session, session__results_only=True, kind=Payment.Kind.COUNT
    )
    counted_at = set(counts.values_list("position", flat=True))
    if before:
        earlier = [position for position, _ in taken if position < before.position]
    else:
        earlier = [
            position
            for position, number in taken
            if number is not None
            and number <= round_.number
            and not (number == round_.number and position in counted_at)
        ]
    low = max(earlier, default=round_.session.entry.revision * POSITION_GAP)
    high = min([(low // POSITION_GAP + 1) * POSITION_GAP, *(p for p, _ in taken if p > low)])
    if high - low < 2:
        raise Refusal("No more results fit at that very spot. Insert it one place earlier or later.")
    position = low + min(_STEP, (high - low) // 2)
    return Correction(table_before(round_, position), position)


def correct_result(stamp: Stamp, *, correction: Correction) -> Entry:
    """Only that result. `past.correct_in_place` has the later records follow it."""
    table = correction.table
    with journal_entry(
        stamp, "correction", Moment(table.session, table.round, correction.position)
    ) as writer:
        if not tidy(stamp.reason):
            raise Refusal("Give a reason for the correction.", field="reason")
        match = _rewrite(writer, correction) if correction.match else _insert(writer, correction)
        writer.claims(dependencies.field(Match, match.pk, RESULT))
    return writer.entry


def _insert(writer: EntryWriter, correction: Correction) -> Match:
    table = correction.table
    assert correction.proposal
    if table.round.pk is None:
        writer.claims(dependencies.rounds(table.session))
        table = replace(table, round=writer.add(Round(session=table.session, number=table.round.number)))
        writer.moment = replace(writer.moment, round=table.round)
    match = write_match(writer, table, correction.proposal)
    # If the same two have a pending match, that is another one.
    writer.edit(match, pending_id=None)
    writer.says(f"Inserted a result: {writer.entry.summary}")
    return match


def _rewrite(writer: EntryWriter, correction: Correction) -> Match:
    assert correction.match
    if (match := Match.live.filter(pk=correction.match.pk).first()) is None:
        raise Refusal("That result has been voided or undone.")
    was = _in_words(match)
    if correction.proposal is None:
        write_voiding(writer, correction.table, match)
        writer.says(f"Voided a result: {was}")
        return match
    write_amendment(writer, correction.table, match, correction.proposal)
    if not writer.written:
        raise Refusal("Nothing was changed.")
    if (now := _in_words(match)) != was:
        writer.says(f"Corrected “{was}” to “{now}”")
    else:
        writer.says(f"Corrected the {listed(_parts_changed(writer))} of “{was}”")
    return match


def _in_words(match: Match) -> str:
    if not match.winner:
        return f"{match.red_name} and {match.blue_name} fought to a no contest"
    winner, loser = winner_first(match.winner, match.red_name, match.blue_name)
    changes = TitleChange.live.filter(match=match).order_by("belt_id")
    belts = dict.fromkeys((change.belt.merged_into or change.belt).name for change in changes)
    if belts:
        return f"{winner} beat {loser} for {listed(map(the_belt, belts))}"
    return f"{winner} beat {loser}" + (" in a non-title match" if match.non_title else "")


def _parts_changed(writer: EntryWriter) -> list[str]:
    edited = Edit.objects.filter(entry=writer.entry).order_by("id").values_list("field", flat=True)
    parts = dict.fromkeys(_PARTS[name] for name in edited if name in _PARTS)
    paid = any(subject.endswith("/cash") for subject in writer.written)
    return [*parts, *["payments"] * paid] or ["details"]
