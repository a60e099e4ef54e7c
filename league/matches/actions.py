"""Storing a result, with its payments and what cards' effects did."""

from collections.abc import Iterable, Mapping

from league.cards.queries.catalogue import CardPart
from league.journal import dependencies
from league.journal.actions.entries import EntryWriter, Stamp, table_entry
from league.models import (
    Card,
    CornerDice,
    EffectUse,
    Entry,
    Holding,
    Match,
    Payment,
    PendingMatch,
    Round,
    Session,
    Sticker,
)
from league.models.campaigns import NAME_LENGTH
from league.notes.actions import checked_notes
from league.phrases import listed
from league.refusal import Refusal
from league.table.actions.cash import write_payments
from league.table.actions.seats import write_holding
from league.table.queries.pending import open_matches
from league.table.queries.proposed import EffectLine, MatchProposal, Payout
from league.table.queries.table import Table
from league.titles.actions import write_title_change


def write_uses(
    writer: EntryWriter,
    table: Table,
    lines: Iterable[EffectLine],
    *,
    match: Match | None = None,
    pending: PendingMatch | None = None,
) -> dict[str, EffectUse]:
    """By the lines' keys. A plot card with several effects is played once, so it has one."""
    uses: dict[str, EffectUse] = {}
    for line in lines:
        _rely_on_limit(writer, table, line)
        if use := uses.get(line.key):
            use.sentence, use.decided = f"{use.sentence}; {line.sentence}", use.decided or line.decided
        else:
            uses[line.key] = _use(line, match, pending)
    writer.add_all(list(uses.values()))
    return uses


def write_payouts(
    writer: EntryWriter,
    payouts: Iterable[Payout],
    uses: Mapping[str, EffectUse],
    *,
    match: Match | None = None,
) -> None:
    payments = [
        Payment(
            player_id=payout.player.id,
            amount=payout.amount,
            kind=payout.kind,
            reason=f"{payout.reason} ({payout.working})" if payout.working else payout.reason,
            card_id=payout.card.id if payout.card else None,
            match=match,
            use=uses.get(payout.effect),
        )
        for payout in payouts
    ]
    write_payments(writer, payments)


def write_remembered(writer: EntryWriter, sentences: Iterable[tuple[CardPart, str]]) -> None:
    for part, sentence in sentences:
        assert part.card
        row = Sticker.live.get(pk=part.sticker.sticker_id) if part.sticker else Card.live.get(pk=part.card.id)
        field = f"{part.space}_effects" if part.space and not part.sticker else "effects"
        writer.append(row, field, sentence)


def _use(line: EffectLine, match: Match | None, pending: PendingMatch | None) -> EffectUse:
    part = line.part
    return EffectUse(
        match=match,
        pending=pending,
        plot=part.plot,
        card_id=part.card.id if part.card else None,
        placement_id=part.placement_id,
        space=part.space,
        tag=line.tag,
        name=part.name[:NAME_LENGTH],
        sentence=line.sentence,
        player_id=line.player.id if line.player else None,
        decided=line.decided,
        chosen_side=line.chosen_side,
        chosen_player_id=line.chosen_player.id if line.chosen_player else None,
        die=line.die,
    )


def _rely_on_limit(writer: EntryWriter, table: Table, line: EffectLine) -> None:
    """So that no redo can bring back one use too many."""
    if line.limit and line.part.card:
        span = table.round if line.limit == "round" else table.session
        subject = limit_subject(span, line.part.card.id, line.tag)
        writer.reads(subject)
        writer.writes(subject)


def limit_subject(span: Round | Session, card_id: int, tag: str) -> str:
    return f"{dependencies.row(type(span), span.pk)}/{dependencies.row(Card, card_id)}/effect/{tag.partition('.')[0]}"


def record_match(stamp: Stamp, *, table: Table, proposal: MatchProposal) -> Entry:
    with table_entry(stamp, "match", table.moment) as writer:
        write_match(writer, table, proposal)
    return writer.entry


def write_match(writer: EntryWriter, table: Table, proposal: MatchProposal) -> Match:
    if table.drafting:
        raise Refusal("Start round 1 before logging a match.")
    red, blue, event = proposal.red, proposal.blue, proposal.event
    _note_what_it_rests_on(writer, table, proposal)
    for corner in (red, blue):
        if table.holder(corner.wrestler) is None:
            write_holding(writer, table, corner.wrestler, corner.player, Holding.How.JOINED)
    match = writer.add(
        Match(
            event_id=event.id if event else None,
            event_name=event.name if event else "",
            city=event.city if event else "",
            red_id=red.wrestler.id,
            red_name=red.wrestler.name,
            red_player_id=red.player.id,
            blue_id=blue.wrestler.id,
            blue_name=blue.wrestler.name,
            blue_player_id=blue.player.id,
            winner=proposal.winner,
            dice=proposal.dice,
            red_odds=proposal.red_odds,
            with_effects=proposal.effects is not None,
            pending=_match_in_progress(writer, table, proposal),
            **checked_notes(note=proposal.note, stars=proposal.stars),
        )
    )
    writer.add_all(
        [
            CornerDice(
                match=match,
                side=side,
                allowed=corner.allowed,
                count=corner.roll.count if corner.roll else 0,
                total=corner.roll.total if corner.roll else 0,
                added=corner.added,
                faces=list(corner.roll.faces) if corner.roll else [],
                tiebreak=list(corner.tiebreak),
                purse=list(corner.purse.faces) if corner.purse else [],
            )
            for side, corner in (("red", red), ("blue", blue))
            if corner.roll or corner.purse
        ]
    )
    uses = write_uses(writer, table, proposal.applied, match=match)
    write_payouts(writer, proposal.payouts, uses, match=match)
    for belt in proposal.belts_won:
        write_title_change(
            writer, belt, proposal.winning.wrestler, player_id=proposal.winning.player.id, match=match
        )
    write_remembered(writer, proposal.remembered)
    writer.says(_summary(proposal))
    return match


def _note_what_it_rests_on(writer: EntryWriter, table: Table, proposal: MatchProposal) -> None:
    wrestlers = [proposal.red.wrestler, proposal.blue.wrestler]
    writer.claims(dependencies.meeting(table.round, "card", [wrestler.id for wrestler in wrestlers]))
    if proposal.event:
        writer.claims(dependencies.meeting(table.round, "card", [proposal.event.id]))
    # A result typed in round 1 must not slip into round 2 unnoticed.
    writer.expects(dependencies.rounds(table.session))
    writer.reads(dependencies.seating(table.session))
    earners = [payout.card for payout in proposal.payouts if payout.card]
    writer.expects(*(dependencies.holder(table.session, card.id) for card in (*wrestlers, *earners)))
    writer.expects(
        *(dependencies.champion(belt.id) for wrestler in wrestlers for belt in table.belts_of(wrestler))
    )


def _match_in_progress(writer: EntryWriter, table: Table, proposal: MatchProposal) -> PendingMatch | None:
    """The pending match that this result ends, even if the assistant was switched off halfway."""
    pair = {proposal.red.wrestler.id, proposal.blue.wrestler.id}
    begun = open_matches(table.round)
    same_pair = (p for p in begun if {p.red_id, p.blue_id} == pair)
    unpicked = (p for p in begun if not (p.red_id and p.blue_id))
    same_event = (p for p in unpicked if proposal.event is None or proposal.event.id == p.event_id)
    if pending := next(same_pair, None) or next(same_event, None):
        writer.expects(
            *(dependencies.field(PendingMatch, pending.pk, name) for name in ("throws", "called_off", "uses"))
        )
    return pending


def _summary(proposal: MatchProposal) -> str:
    winner, loser = proposal.winning.wrestler.name, proposal.losing.wrestler.name
    where = f" at {proposal.event.name}" if proposal.event else ""
    where += f", on {proposal.decided_by}" if proposal.decided_by else ""
    if not proposal.winner:
        return f"{winner} and {loser} fought to a no contest{where}"
    prize = f" for {listed(belt.title for belt in proposal.belts_won)}" if proposal.belts_won else ""
    return f"{winner} beat {loser}{prize}{where}"
