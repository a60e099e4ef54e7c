"""Corrections by name, and the records in a form that two campaigns can be compared by."""

from django.apps import apps

from league.cards.queries.catalogue import load_catalogue
from league.corrections.actions import results as corrections
from league.corrections.proposals.results import Retelling, propose_correction
from league.matches.proposals.report import CornerReport
from league.models import Edit, Fact, Match, Session
from league.table.queries.table import load_table
from league.titles.queries.lineage import load_lineages


def match_of(entry):
    return Match.objects.get(entry=entry)


def retold(blank, winner, loser, *, purses=(9, 4), managers=(None, None), event=None, belts=None, **details):
    table = blank.table
    cards = {card.name: card for card in table.catalogue.cards.values()}
    seats = {player.name: player for player in table.seats.values()}
    corners = (
        CornerReport(cards[name], player=seats.get(manager), paid=paid)
        for name, manager, paid in zip((winner, loser), managers, purses, strict=True)
    )
    taken = {belt.id: belts[belt.name] for belt in table.belts if belt.name in (belts or {})}
    return propose_correction(blank, Retelling(*corners, event=cards.get(event), belts=taken, **details))


def amendment(entry, winner, loser, **details):
    return retold(voiding(entry), winner, loser, **details)


def voiding(entry):
    return corrections.at_match(match_of(entry))


def correct(group, correction, later_reigns=None):
    stamp = group.stamp(reason="Misread the sheet")
    return corrections.correct_result(stamp, correction=correction, later_reigns=later_reigns)


def preview(group, correction, later_reigns="keep"):
    stamp = group.stamp(reason="Misread the sheet")
    return corrections.rehearse(stamp, correction=correction, later_reigns=later_reigns)


def live_rows(campaign):
    models = (m for m in apps.get_app_config("league").get_models() if issubclass(m, Fact) and m is not Edit)
    return {
        model.__name__: list(model.live.filter(campaign=campaign).order_by("pk").values()) for model in models
    }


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
