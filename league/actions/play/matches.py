from league.actions import subjects
from league.actions.deeds import Deed, Moment, Stamp, play
from league.actions.play.effects import write_payouts, write_remembered, write_uses
from league.actions.play.rosters import write_holding
from league.actions.titles import write_title_change
from league.actions.words import checked_words
from league.models import CornerDice, Entry, Holding, Match, PendingMatch
from league.phrases import listed
from league.records.play.proposals import MatchProposal
from league.records.play.ring import open_matches
from league.records.play.table import Table
from league.refusal import Refusal


def record_match(stamp: Stamp, *, table: Table, proposal: MatchProposal) -> Entry:
    with play(stamp, "match", table.moment) as doing:
        write_match(doing, table, proposal)
    return doing.entry


def write_match(doing: Deed, table: Table, proposal: MatchProposal) -> Match:
    if table.drafting:
        raise Refusal("Start round 1 before logging a match.")
    red, blue, event = proposal.red, proposal.blue, proposal.event
    _note_what_it_rests_on(doing, table, proposal)
    for corner in (red, blue):
        if table.holder(corner.wrestler) is None:
            write_holding(doing, table, corner.wrestler, corner.player, Holding.How.JOINED)
    match = doing.add(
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
            pending=_match_in_progress(doing, table, proposal),
            **checked_words(note=proposal.note, stars=proposal.stars),
        )
    )
    doing.add_all(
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
    uses = write_uses(doing, table, proposal.applied, match=match)
    write_payouts(doing, proposal.payouts, uses, match=match)
    for belt in proposal.belts_won:
        write_title_change(
            doing, belt, proposal.winning.wrestler, player_id=proposal.winning.player.id, match=match
        )
    write_remembered(doing, proposal.remembered)
    doing.says(_summary(proposal))
    return match


def _note_what_it_rests_on(doing: Deed, table: Table, proposal: MatchProposal) -> None:
    wrestlers = [proposal.red.wrestler, proposal.blue.wrestler]
    doing.claims(subjects.meeting(table.round, "card", [wrestler.id for wrestler in wrestlers]))
    if proposal.event:
        doing.claims(subjects.meeting(table.round, "card", [proposal.event.id]))
    # A result typed in round 1 must not slip into round 2 unnoticed.
    doing.expects(subjects.rounds(table.session))
    doing.reads(subjects.seating(table.session))
    earners = [payout.card for payout in proposal.payouts if payout.card]
    doing.expects(*(subjects.holder(table.session, card.id) for card in (*wrestlers, *earners)))
    doing.expects(
        *(subjects.champion(belt.id) for wrestler in wrestlers for belt in table.belts_of(wrestler))
    )


def _match_in_progress(doing: Deed, table: Table, proposal: MatchProposal) -> PendingMatch | None:
    """The pending match that this result ends, even if the assistant was switched off halfway."""
    pair = {proposal.red.wrestler.id, proposal.blue.wrestler.id}
    begun = open_matches(table.round)
    same_pair = (p for p in begun if {p.red_id, p.blue_id} == pair)
    unpicked = (p for p in begun if not (p.red_id and p.blue_id))
    same_event = (p for p in unpicked if proposal.event is None or proposal.event.id == p.event_id)
    if pending := next(same_pair, None) or next(same_event, None):
        doing.expects(
            *(subjects.field(PendingMatch, pending.pk, name) for name in ("throws", "called_off", "uses"))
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
