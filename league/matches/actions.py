"""Storing a result, with its payments and what cards' effects did."""

from collections.abc import Iterable, Mapping

from league.belt_terms import NON_TITLE
from league.cards.queries.catalogue import CardPart, asks_about_belts
from league.journal import dependencies
from league.journal.actions.entries import EntryWriter, Stamp, table_entry
from league.matches.queries import pending_uses
from league.models import (
    BeltTerm,
    Card,
    CornerDice,
    EffectUse,
    Entry,
    Holding,
    Match,
    Payment,
    PendingMatch,
    PlotMove,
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
from league.table.queries.proposed import Corner, EffectLine, MatchProposal, Payout
from league.table.queries.table import Table
from league.throws import Roll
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
    if match and table.campaign.plot_hands:
        _take_plots_from_hands(writer, table, uses.values(), match)
    return uses


def write_payouts(
    writer: EntryWriter,
    payouts: Iterable[Payout],
    uses: Mapping[str, EffectUse],
    *,
    match: Match | None = None,
) -> None:
    """`uses` are the effects that they come from, by their lines' keys."""
    payments = [
        Payment(
            player_id=payout.player.id,
            amount=payout.amount,
            kind=payout.kind,
            reason=payout.in_full,
            card_id=payout.card.id if payout.card else None,
            match=match,
            use=uses.get(payout.effect),
            between_players=payout.between_players,
            cut_short=payout.cut_short,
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
    """What the journal calls an effect's limit. An event's corners share one."""
    where, card = dependencies.row(type(span), span.pk), dependencies.row(Card, card_id)
    return f"{where}/{card}/effect/{tag.partition('.')[0]}"


def record_match(stamp: Stamp, *, table: Table, proposal: MatchProposal) -> Entry:
    with table_entry(stamp, "match", table.moment) as writer:
        write_match(writer, table, proposal)
    return writer.entry


def _take_plots_from_hands(
    writer: EntryWriter, table: Table, uses: Iterable[EffectUse], match: Match
) -> None:
    """One that was played while the match was pending has left its hand already."""
    played = [(use.plot_id, use.player_id) for use in uses if use.plot_id and use.player_id]
    earlier = pending_uses(match.pending) if played and match.pending else []
    gone = {(use.plot_id, use.player_id) for use in earlier}
    for plot_id, player_id in played:
        if (plot_id, player_id) not in gone:
            hand = dependencies.hand(table.session, player_id)
            writer.reads(hand)
            writer.writes(hand)
            writer.add(PlotMove(plot_id=plot_id, how=PlotMove.How.PLAYED, player_id=player_id, match=match))


def return_plot_to_hand(writer: EntryWriter, table: Table, use: EffectUse) -> None:
    """For a plot card that was entered with a result, and is taken out of it."""
    moves = PlotMove.live.filter(match=use.match_id, how=PlotMove.How.PLAYED)
    for move in moves.filter(plot=use.plot_id, player=use.player_id):
        writer.writes(dependencies.hand(table.session, move.player_id))
        writer.edit(move, voided=True)


def write_match(writer: EntryWriter, table: Table, proposal: MatchProposal) -> Match:
    """Adds the match to an entry, with its dice, effects, payments and title changes."""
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
            non_title=proposal.terms.non_title,
            with_effects=proposal.effects is not None,
            pending=_pending_match(writer, table, proposal),
            **checked_notes(note=proposal.note, stars=proposal.stars),
        )
    )
    corners = {"red": red, "blue": blue}
    rolled = [side for side, corner in corners.items() if corner.roll or corner.purse]
    writer.add_all([_corner_dice(match, side, corners[side]) for side in rolled])
    uses = write_uses(writer, table, proposal.applied, match=match)
    write_payouts(writer, proposal.payouts, uses, match=match)
    writer.add_all([BeltTerm(match=match, kind=kind, belt_id=pk) for kind, pk in proposal.terms.rows()])
    for belt in proposal.belts_won:
        write_title_change(
            writer, belt, proposal.winning.wrestler, player_id=proposal.winning.player.id, match=match
        )
    write_remembered(writer, proposal.remembered)
    writer.says(_summary(proposal))
    return match


def _corner_dice(match: Match, side: str, corner: Corner) -> CornerDice:
    roll = corner.roll or Roll(0, 0)
    return CornerDice(
        match=match,
        side=side,
        allowed=corner.allowed,
        count=roll.count,
        total=roll.total,
        added=corner.added,
        faces=list(roll.faces),
        tiebreak=list(corner.tiebreak),
        purse=list(corner.purse.faces) if corner.purse else [],
    )


def _note_what_it_rests_on(writer: EntryWriter, table: Table, proposal: MatchProposal) -> None:
    wrestlers = [proposal.red.wrestler, proposal.blue.wrestler]
    writer.claims(dependencies.meeting(table.round, "card", [wrestler.id for wrestler in wrestlers]))
    if proposal.event:
        writer.claims(dependencies.meeting(table.round, "card", [proposal.event.id]))
    # A result typed in round 1 must not slip into round 2 unnoticed.
    writer.expects(dependencies.rounds(table.session))
    writer.reads(dependencies.seating(table.session))
    rely_on_holders(writer, table, proposal)


def rely_on_holders(writer: EntryWriter, table: Table, proposal: MatchProposal) -> None:
    """On who holds the match's cards, and whichever belts could have made it go otherwise."""
    wrestlers = [proposal.red.wrestler, proposal.blue.wrestler]
    cards = [*wrestlers, *(payout.card for payout in proposal.payouts if payout.card)]
    writer.expects(*(dependencies.holder(table.session, card.id) for card in cards))
    for wrestler in wrestlers:
        writer.expects(*(dependencies.champion(belt.id) for belt in table.belts_of(wrestler)))
    writer.reads(*map(dependencies.champion, proposal.terms.named))
    if proposal.effects is not None and any(map(asks_about_belts, filter(None, [*cards, proposal.event]))):
        writer.reads(*(dependencies.champion(belt.id) for belt in table.belts))


def _pending_match(writer: EntryWriter, table: Table, proposal: MatchProposal) -> PendingMatch | None:
    """The one that this result ends, even if the assistant was switched off halfway."""
    pair, event = {proposal.red.wrestler.id, proposal.blue.wrestler.id}, proposal.event
    begun = open_matches(table.round)
    same_pair = (row for row in begun if {row.red_id, row.blue_id} == pair)
    unpicked = (row for row in begun if not (row.red_id and row.blue_id))
    same_event = (row for row in unpicked if event is None or event.id == row.event_id)
    if pending := next(same_pair, None) or next(same_event, None):
        for name in ("throws", "called_off", "uses"):
            writer.expects(dependencies.field(PendingMatch, pending.pk, name))
    return pending


def _summary(proposal: MatchProposal) -> str:
    winner, loser = proposal.winning.wrestler.name, proposal.losing.wrestler.name
    where = f" at {proposal.event.name}" if proposal.event else ""
    where += f", on {proposal.decided_by}" if proposal.decided_by else ""
    if not proposal.winner:
        return f"{winner} and {loser} fought to a no contest{where}"
    prize = f" for {listed(belt.title for belt in proposal.belts_won)}" if proposal.belts_won else ""
    if proposal.terms == NON_TITLE:
        prize = " in a non-title match"
    return f"{winner} beat {loser}{prize}{where}"
