"""Rewriting one stored match as part of a correction. Rows that are still right are left as they are."""

from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import replace
from typing import Any

from league.corrections.actions.following import settle_terms
from league.corrections.queries.results import StoredMatch, load_stored
from league.journal import dependencies
from league.journal.actions.entries import EntryWriter
from league.journal.queries.entries import RESULT
from league.matches.actions import (
    limit_subject,
    rely_on_holders,
    return_plot_to_hand,
    write_payouts,
    write_remembered,
    write_uses,
)
from league.matches.queries import recorded_lines
from league.models import BeltTerm, CornerDice, EffectUse, Holding, KeptEffect, Match, Payment, TitleChange
from league.notes.actions import checked_notes
from league.table.actions.seats import write_holding
from league.table.queries.proposed import Corner, EffectLine, MatchProposal, Payout
from league.table.queries.results import load_results
from league.table.queries.table import Table
from league.titles.actions import write_title_change
from league.titles.queries.terms import terms_of


def _settle_uses(
    writer: EntryWriter, table: Table, stored: StoredMatch, due: Sequence[EffectLine]
) -> dict[str, EffectUse]:
    """Returns those that now stand, by their lines' keys."""
    match, uses, kept = stored.match, stored.uses, {}
    for was in recorded_lines(table, uses):
        use, lines = uses[was.key], [line for line in due if line.key == was.key]
        if lines and _gist(lines) == _gist([was]):
            kept[was.key] = use
            writer.edit(use, decided=any(line.decided for line in lines))
            continue
        writer.edit(use, voided=True)
        if use.plot_id:
            return_plot_to_hand(writer, table, use)
        if was.part.card and use.tag:
            # Once a later match has used the limit that this gives back, this cannot be undone.
            spans = (table.round, table.session)
            writer.writes(*(limit_subject(span, was.part.card.id, use.tag) for span in spans))
    return kept | write_uses(writer, table, [line for line in due if line.key not in kept], match=match)


def _gist(lines: Sequence[EffectLine]) -> tuple[object, ...]:
    first, sentence = lines[0], "; ".join(line.sentence for line in lines)
    return sentence, first.part.card, first.player, first.chosen_side, first.chosen_player, first.die


def _payouts(proposal: MatchProposal, uses: dict[str, EffectUse]) -> list[Payout]:
    """An effect keeps the name that it had in the match, though its card's text has been edited since."""
    names = {(line.key, line.part.name): uses[line.key].name for line in proposal.applied}
    return [replace(due, reason=names.get((due.effect, due.reason), due.reason)) for due in proposal.payouts]


def write_amendment(writer: EntryWriter, table: Table, match: Match, proposal: MatchProposal) -> None:
    """The match keeps its row, so whatever points at it still does."""
    corners, said = (
        {"red": proposal.red, "blue": proposal.blue},
        terms_of(match, table.belts, table.catalogue),
    )
    rely_on_holders(writer, table, proposal)
    changed = _changed_cards(table, match, proposal)
    new_wrestlers = "red_id" in changed or "blue_id" in changed
    # A purse's reason names the result and a take's the event. Otherwise each keeps its arithmetic.
    reworded = {Payment.Kind.EFFECT.value}
    if new_wrestlers or proposal.winner != match.winner:
        reworded.add(Payment.Kind.PURSE)
    if "event_id" in changed:
        reworded.add(Payment.Kind.TERRITORY)
    if new_wrestlers:
        changed["red_odds"] = None
    changed |= checked_notes(note=proposal.note, stars=proposal.stars)
    changed["with_effects"] = match.with_effects or bool(proposal.applied)
    writer.edit(
        match, winner=proposal.winner, dice=proposal.dice, non_title=proposal.terms.non_title, **changed
    )
    stored = load_stored(match, table.catalogue)
    uses = _settle_uses(writer, table, stored, proposal.applied)
    repaid = _settle_payments(writer, table, stored, _payouts(proposal, uses), uses, reworded)
    for dice in CornerDice.live.filter(match=match):
        corner = corners[dice.side]
        if new_wrestlers:
            writer.edit(dice, voided=True)
        else:
            writer.edit(dice, added=corner.added, purse=[] if corner.wrestler.id in repaid else dice.purse)
    _settle_rosters(writer, table, match, list(corners.values()))
    _settle_belts(writer, table, match, proposal)
    write_remembered(writer, proposal.remembered)
    if writer.written or proposal.terms != said:
        settle_terms(writer, table.catalogue, {match: proposal.terms})
        # The players have now said again what each effect does.
        _void(writer, KeptEffect, match)


def write_card_payments(
    writer: EntryWriter, table: Table, stored: StoredMatch, proposal: MatchProposal
) -> None:
    """For a match in which only what the cards did has changed."""
    uses = _settle_uses(writer, table, stored, proposal.applied)
    _settle_payments(writer, table, stored, _payouts(proposal, uses), uses)
    writer.claims(dependencies.field(Match, stored.match.pk, RESULT))
    writer.reads(*(dependencies.champion(belt.id) for belt in table.belts))


def _changed_cards(table: Table, match: Match, proposal: MatchProposal) -> dict[str, object]:
    """Ids that agree through the catalogue are left alone, so that a merge can still be undone."""
    cards, event = table.catalogue.cards, proposal.event
    values: dict[str, object] = {}
    for side, corner in (("red", proposal.red), ("blue", proposal.blue)):
        if cards[getattr(match, f"{side}_id")] is not corner.wrestler:
            values |= {f"{side}_id": corner.wrestler.id, f"{side}_name": corner.wrestler.name}
        if table.seated(getattr(match, f"{side}_player_id")).id != corner.player.id:
            values[f"{side}_player_id"] = corner.player.id
    if event is not cards.get(match.event_id or 0):
        where = (event.id, event.name, event.city) if event else (None, "", "")
        values |= dict(zip(("event_id", "event_name", "city"), where, strict=True))
    return values


def write_voiding(writer: EntryWriter, table: Table, match: Match) -> None:
    """Voids the match, with all that it paid, used and won."""
    writer.edit(match, voided=True)
    for model in (CornerDice, BeltTerm, KeptEffect):
        _void(writer, model, match)
    stored = load_stored(match, table.catalogue)
    _settle_uses(writer, table, stored, [])
    _settle_payments(writer, table, stored, [], {})
    _settle_rosters(writer, table, match, [])
    for change in TitleChange.live.filter(match=match):
        _void_title_change(writer, change)


def _void(writer: EntryWriter, model: Any, match: Match) -> None:
    writer.void_all(model, list(model.live.filter(match=match).values_list("pk", flat=True)))


def _void_title_change(writer: EntryWriter, change: TitleChange) -> None:
    writer.claims(*map(dependencies.champion, {change.belt_id, change.belt.merged_into_id or change.belt_id}))
    writer.edit(change, voided=True)


def _settle_payments(
    writer: EntryWriter,
    table: Table,
    stored: StoredMatch,
    due: list[Payout],
    uses: dict[str, EffectUse],
    reworded: Container[str] = (),
) -> set[int]:
    """Returns the ids of the wrestlers whose purses were taken back.

    A payment that stays gets its new reason if it is of a kind in `reworded`.
    """
    use_ids = {key: use.pk for key, use in uses.items()}
    wanted = {
        each: (each.player, each.card, each.amount, each.kind, use_ids.get(each.effect)) for each in due
    }
    recorded = {}
    for paid in stored.payments:
        card = table.catalogue.cards.get(paid.card_id or 0)
        recorded[paid] = (table.seated(paid.player_id), card, paid.amount, paid.kind, paid.use_id)
    # A ledger is in the order of writing, and effects are paid last, out of the purses.
    effects_stay = not Counter(wanted[each] for each in due) - Counter(recorded.values())
    repaid = set()
    for paid, gist in recorded.items():
        player, card = gist[:2]
        payout = next((each for each in due if wanted[each] == gist), None)
        if payout and (effects_stay or paid.kind != Payment.Kind.EFFECT):
            due.remove(payout)
            if paid.kind in reworded:
                flags = {"between_players": payout.between_players, "cut_short": payout.cut_short}
                writer.edit(paid, reason=payout.in_full, **flags)
        else:
            writer.edit(paid, voided=True)
            writer.writes(dependencies.cash(table.session, player.id))
            if card and paid.kind == Payment.Kind.PURSE:
                repaid.add(card.id)
    write_payouts(writer, due, uses, match=stored.match)
    return repaid


def _settle_rosters(writer: EntryWriter, table: Table, match: Match, corners: list[Corner]) -> None:
    """An undrafted wrestler joins a roster with their first match of the night, whichever that now is."""
    joining = {corner.wrestler.id: corner for corner in corners if table.holder(corner.wrestler) is None}
    for joined in Holding.live.filter(session=table.session, position=match.position, how=Holding.How.JOINED):
        card = table.catalogue.cards[joined.card_id]
        corner = joining.pop(card.id, None)
        if corner and table.catalogue.players[joined.player_id or 0].id == corner.player.id:
            continue
        writer.claims(dependencies.holder(table.session, card.id))
        if corner:
            writer.edit(joined, player_id=corner.player.id)
        else:
            _join_later(writer, table, joined)
    for corner in joining.values():
        write_holding(writer, table, corner.wrestler, corner.player, Holding.How.JOINED)


def _join_later(writer: EntryWriter, table: Table, joined: Holding) -> None:
    cards, card = table.catalogue.cards, table.catalogue.cards[joined.card_id]
    later = {"session": table.session, "position__gt": joined.position}
    moves = [holding.position for holding in Holding.live.filter(**later) if cards[holding.card_id] is card]
    for result in load_results(Match.live.filter(**later)):
        managers = {result.red_id: result.red_player_id, result.blue_id: result.blue_player_id}
        for card_id, player_id in managers.items():
            if cards[card_id] is card and all(position > result.position for position in moves):
                round_id = Match.live.get(pk=result.id).round_id
                writer.reads(dependencies.row(Match, result.id))
                writer.edit(joined, position=result.position, round_id=round_id, player_id=player_id)
                return
    writer.edit(joined, voided=True)


def _settle_belts(writer: EntryWriter, table: Table, match: Match, proposal: MatchProposal) -> None:
    winning, won = proposal.winning, {belt.id: belt for belt in proposal.belts_won}
    still_won = set()
    for change in TitleChange.live.filter(match=match):
        belt_id = table.catalogue.belt_id(change.belt_id)
        person = table.catalogue.players.get(change.player_id or 0)
        same = table.catalogue.cards[change.wrestler_id or 0] is winning.wrestler
        if belt_id in won and same and person and person.id == winning.player.id:
            still_won.add(belt_id)
        elif not (same and proposal.winner and belt_id in {belt.id for belt in proposal.defended}):
            _void_title_change(writer, change)
    for belt in won.values():
        if belt.id not in still_won:
            write_title_change(writer, belt, winning.wrestler, player_id=winning.player.id, match=match)
