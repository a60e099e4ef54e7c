"""Rewriting one stored match as part of a correction. Rows that are still right are left as they are."""

from collections import Counter
from collections.abc import Sequence

from league.journal import dependencies
from league.journal.actions.entries import EntryWriter
from league.matches.actions import limit_subject, write_uses
from league.matches.queries import recorded_lines, recorded_uses
from league.models import CornerDice, EffectUse, Holding, Match, Payment, TitleChange
from league.table.actions.cash import write_payments
from league.table.actions.seats import write_holding
from league.table.queries.proposed import Corner, EffectLine, MatchProposal, Payout
from league.table.queries.results import load_results
from league.table.queries.table import Table
from league.titles.actions import write_title_change


def settle_uses(
    writer: EntryWriter, table: Table, match: Match, due: Sequence[EffectLine]
) -> dict[str, EffectUse]:
    """Returns those that now stand, by their lines' keys."""
    uses, kept = recorded_uses(match, table.catalogue), {}
    for was in recorded_lines(table, uses):
        use, lines = uses[was.key], [line for line in due if line.key == was.key]
        if lines and _gist(lines) == _gist([was]):
            kept[was.key] = use
            writer.edit(use, decided=any(line.decided for line in lines))
            continue
        writer.edit(use, voided=True)
        if was.part.card and use.tag:
            # Once a later match has used the limit that this gives back, this cannot be undone.
            spans = (table.round, table.session)
            writer.writes(*(limit_subject(span, was.part.card.id, use.tag) for span in spans))
    return kept | write_uses(writer, table, [line for line in due if line.key not in kept], match=match)


def _gist(lines: Sequence[EffectLine]) -> tuple[object, ...]:
    first, sentence = lines[0], "; ".join(line.sentence for line in lines)
    return sentence, first.part.card, first.player, first.chosen_side, first.chosen_player, first.die


def write_amendment(writer: EntryWriter, table: Table, match: Match, proposal: MatchProposal) -> None:
    """The match keeps its row, so whatever points at it still does."""
    cards, corners = table.catalogue.cards, {"red": proposal.red, "blue": proposal.blue}
    for card in (
        proposal.red.wrestler,
        proposal.blue.wrestler,
        *(p.card for p in proposal.payouts if p.card),
    ):
        writer.expects(dependencies.holder(table.session, card.id))
        writer.expects(*(dependencies.champion(belt.id) for belt in table.belts_of(card)))
    values: dict[str, object] = {
        "winner": proposal.winner,
        "dice": proposal.dice,
        "red_odds": proposal.red_odds,
    }
    # Ids are compared through the box and left alone if they agree, so that a merge can still be undone.
    for side, corner in corners.items():
        if cards[getattr(match, f"{side}_id")] is not corner.wrestler:
            values |= {f"{side}_id": corner.wrestler.id, f"{side}_name": corner.wrestler.name}
        if table.catalogue.players[getattr(match, f"{side}_player_id")].id != corner.player.id:
            values[f"{side}_player_id"] = corner.player.id
    if (event := proposal.event) is not cards.get(match.event_id or 0):
        where = (event.id, event.name, event.city) if event else (None, "", "")
        values |= dict(zip(("event_id", "event_name", "city"), where, strict=True))
    writer.edit(match, **values)
    uses = settle_uses(writer, table, match, proposal.applied)
    repaid = _settle_payments(writer, table, match, list(proposal.payouts), uses)
    for dice in CornerDice.live.filter(match=match):
        if "red_id" in values or "blue_id" in values:
            writer.edit(dice, voided=True)
        else:
            corner = corners[dice.side]
            writer.edit(dice, added=corner.added, purse=[] if corner.wrestler.id in repaid else dice.purse)
    _settle_rosters(writer, table, match, list(corners.values()))
    _settle_belts(writer, table, match, proposal)


def write_voiding(writer: EntryWriter, table: Table, match: Match) -> None:
    writer.edit(match, voided=True)
    for dice in CornerDice.live.filter(match=match):
        writer.edit(dice, voided=True)
    settle_uses(writer, table, match, [])
    _settle_payments(writer, table, match, [], {})
    _settle_rosters(writer, table, match, [])
    for change in TitleChange.live.filter(match=match):
        void_title_change(writer, change)


def void_title_change(writer: EntryWriter, change: TitleChange) -> None:
    writer.claims(*map(dependencies.champion, {change.belt_id, change.belt.merged_into_id or change.belt_id}))
    writer.edit(change, voided=True)


def _settle_payments(
    writer: EntryWriter, table: Table, match: Match, due: list[Payout], uses: dict[str, EffectUse]
) -> set[int]:
    """Returns the ids of the wrestlers whose purses were taken back."""
    repaid, use_ids = set(), {key: use.pk for key, use in uses.items()}
    recorded = {
        paid: (
            table.seated(paid.player_id),
            table.catalogue.cards.get(paid.card_id or 0),
            paid.amount,
            paid.kind,
            paid.use_id,
        )
        for paid in Payment.live.filter(match=match).order_by("id")
    }
    gists = {p: (p.player, p.card, p.amount, p.kind, use_ids.get(p.effect)) for p in due}
    # A ledger is in the order of writing, and effects are paid last, out of the purses.
    effects_stay = not Counter(gists[p] for p in due) - Counter(recorded.values())
    for paid, gist in recorded.items():
        player, card = gist[:2]
        payout = next((p for p in due if gists[p] == gist), None)
        if payout and (effects_stay or paid.kind != Payment.Kind.EFFECT):
            due.remove(payout)
            if paid.use_id or not paid.reason.startswith(payout.reason):
                writer.edit(paid, reason=_reason(payout))
        else:
            writer.edit(paid, voided=True)
            writer.writes(dependencies.cash(table.session, player.id))
            if card and paid.kind == Payment.Kind.PURSE:
                repaid.add(card.id)
    payments = [
        Payment(
            match=match,
            player_id=p.player.id,
            card_id=p.card.id if p.card else None,
            use=uses.get(p.effect),
            amount=p.amount,
            kind=p.kind,
            reason=_reason(p),
        )
        for p in due
    ]
    write_payments(writer, payments)
    return repaid


def _reason(payout: Payout) -> str:
    return f"{payout.reason} ({payout.working})" if payout.working else payout.reason


def _settle_rosters(writer: EntryWriter, table: Table, match: Match, corners: list[Corner]) -> None:
    """An undrafted wrestler joins a roster with their first match of the night, whichever that now is."""
    joining = {corner.wrestler.id: corner for corner in corners if table.holder(corner.wrestler) is None}
    for joined in Holding.live.filter(session=table.session, position=match.position, how=Holding.How.JOINED):
        card = table.catalogue.cards[joined.card_id]
        if (corner := joining.pop(card.id, None)) and table.catalogue.players[
            joined.player_id or 0
        ].id == corner.player.id:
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
        for card_id, player_id in (
            (result.red_id, result.red_player_id),
            (result.blue_id, result.blue_player_id),
        ):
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
            void_title_change(writer, change)
    for belt in (belt for belt in won.values() if belt.id not in still_won):
        write_title_change(writer, belt, winning.wrestler, player_id=winning.player.id, match=match)
