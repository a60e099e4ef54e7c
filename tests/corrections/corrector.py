"""Corrections by name, and the records in a form that two campaigns can be compared by."""

from dataclasses import replace

from league.cards.queries.catalogue import load_catalogue
from league.corrections.actions import results as corrections
from league.corrections.forms.results import FixForm
from league.corrections.past import changing_the_past, correct_in_place
from league.corrections.queries.account import NeedsPreview
from league.matches.proposals.match import proposal_of
from league.models import Edit, Match, Session
from league.table.queries.table import load_table
from league.titles.queries.lineage import load_lineages
from tests.stored_rows import FACTS, standing_rows


def match_of(entry):
    return Match.objects.get(entry=entry)


def retold(blank, winner, loser, *, purses=(9, 4), managers=(None, None), event=None, belts=None, **fields):
    """The match form as it comes filled in, with those changes. `belts` says which the winner takes."""
    table = blank.table
    cards = {card.name: card.id for card in table.catalogue.cards.values()}
    seats = {player.name: player.id for player in table.seats.values()}
    data = FixForm(None, blank=blank).data
    managed = {data.get(corner): data.get(f"{corner}_player") for corner in ("winner", "loser")}
    fields = {"event": cards.get(event), "dice": None, "no_contest": None} | fields
    for corner, name, manager, paid in zip(
        ("winner", "loser"), (winner, loser), managers, purses, strict=True
    ):
        fields |= {corner: cards[name], f"{corner}_purse": paid}
        fields[f"{corner}_manager"] = seats.get(manager)
        fields[f"{corner}_player"] = seats.get(manager) or managed.get(str(cards[name]))
    for name, value in fields.items():
        data[name] = "" if value is None else str(value)
    for belt in table.belts:
        if (taken := (belts or {}).get(belt.name)) is not None:
            data.setlist("stakes", [pk for pk in data.getlist("stakes") if pk != str(belt.id)])
            names = ["offered", *["taken"] * taken] if belt.holder else ["stakes"] * taken
            data.update(dict.fromkeys(names, str(belt.id)))
    form = FixForm(data, blank=blank, unfinished=True)
    assert form.is_valid(), form.errors
    reading = form.reading()
    notes = {"note": blank.match.note, "stars": blank.match.stars} if blank.match else {}
    return replace(blank, proposal=proposal_of(reading.retold(replace(reading.report, **notes))))


def amendment(entry, winner, loser, **details):
    return retold(voiding(entry), winner, loser, **details)


def voiding(entry):
    return corrections.at_match(match_of(entry))


def correct(group, correction, later="follow"):
    stamp = group.stamp(reason="Misread the sheet", keeps_later=later == "keep")
    return correct_in_place(stamp, correction).entry


def preview(group, correction, later="follow"):
    """The lines of its account."""
    stamp = group.stamp(reason="Misread the sheet", keeps_later=later == "keep", previewed="")
    try:
        correct_in_place(stamp, correction)
    except NeedsPreview as unseen:
        return unseen.account.lines()
    raise AssertionError("It was saved.")


def change_the_past(group, action, *, later="follow", **arguments):
    """Does it, and reads the later records again. Returns its entry."""
    stamp = group.stamp(reason="Misread the sheet", keeps_later=later == "keep")
    with changing_the_past(stamp) as change:
        change.entry = action(stamp, **arguments)
    return change.entry


def live_rows(campaign):
    return {model.__name__: standing_rows(model, campaign) for model in FACTS if model is not Edit}


def managers(catalogue, result):
    return (catalogue.players[pk].name for pk in (result.winner_player_id, result.loser_player_id))


def history(campaign):
    """Every result, ledger, roster and reign, with no ids."""
    catalogue, nights = load_catalogue(campaign), []
    for session in Session.live.filter(campaign=campaign).order_by("number"):
        table = load_table(campaign, session)
        nights.append(
            {
                "results": [
                    (
                        r.round_number,
                        r.winner_name,
                        r.loser_name,
                        r.event_name,
                        r.city,
                        r.dice,
                        *managers(catalogue, r),
                    )
                    for r in table.results
                ],
                "ledgers": {
                    player.name: sorted(
                        (line.round_number, line.amount, line.reason) for line in player.ledger
                    )
                    for player in table.seats.values()
                },
                "rosters": {
                    catalogue.cards[card].name: catalogue.players[pk].name
                    for card, pk in table.holders.items()
                },
            }
        )
    reigns = {
        lineage.belt.name: [
            (r.ring_name, r.how, r.beat_name, r.player and r.player.name, r.days, r.rounds, r.defences)
            for r in lineage.reigns
        ]
        for lineage in load_lineages(campaign, catalogue)
    }
    return nights, reigns
