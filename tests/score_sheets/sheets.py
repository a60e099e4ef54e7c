"""Sheets by their text, and records in a form that two campaigns can be compared by."""

import re
from pathlib import Path
from textwrap import dedent

from league.cards.queries.catalogue import load_catalogue
from league.models import (
    PLAY_ORDER,
    Challenge,
    CornerDice,
    EffectUse,
    HouseRules,
    Match,
    Payment,
    Placement,
    Round,
    Seat,
    Session,
)
from league.score_sheets.files import import_sheet
from league.table.queries.table import load_table
from league.titles.queries.lineage import load_lineages

CASES = Path(__file__).parent.parent / "cases"
OPENING = "date: 2026-03-14\nplayers: [Ana, Bo]\ndraft: {Ana: [Rex, $2], Bo: [Ox, Delta]}\n"


def bring_in(group, text):
    return import_sheet(group.stamp(), dedent(text).encode())


def one_round(*steps, opening=OPENING):
    return opening + "rounds:\n  -\n" + "".join(f"    - {step}\n" for step in steps)


def records(campaign):
    """Everything but ids, session numbers and the arithmetic that a payment's reason may end with."""
    catalogue = load_catalogue(campaign)
    nights = list(Session.live.filter(campaign=campaign).order_by("date", "number"))
    reigns = {
        lineage.belt.name: [
            (
                r.how,
                r.ring_name,
                r.player and r.player.name,
                r.date,
                r.round_number,
                r.days,
                r.defences,
                r.note,
            )
            for r in lineage.reigns
        ]
        for lineage in load_lineages(campaign, catalogue)
    }
    stickers = Placement.live.filter(campaign=campaign).order_by(*PLAY_ORDER)
    placed = list(stickers.values_list("session__date", "round__number", "sticker__name", "card__name"))
    return {"reigns": reigns, "stickers": placed, "nights": [_night(campaign, night) for night in nights]}


def _night(campaign, session):
    def rows(model, order, *columns):
        return list(model.live.filter(session=session).order_by(*order).values_list(*columns))

    table, played = load_table(campaign, session), ("position", "id")
    dice = CornerDice.live.filter(match__session=session).order_by("match__position", "side")
    ledger = rows(Payment, played, "round__number", "player__name", "kind", "amount", "card__name", "reason")
    return {
        "rules": [getattr(session, name) for name in ("date", "ended", "results_only", *HouseRules.NAMES)],
        "seats": rows(
            Seat, ["number"], "player__name", "goal", "goal_met", "joined_in", "left_in", "computer"
        ),
        "order": [groups for (groups,) in rows(Round, ["number"], "turn_order") if groups],
        "picks": [(table.seats[p.player_id].name, p.card and p.card.name, p.money) for p in table.picks],
        "holders": {table.catalogue.cards[c].name: table.seats[p].name for c, p in table.holders.items()},
        "challenges": rows(Challenge, played, "challenger__name", "challenged__name", "offer", "accepted"),
        "matches": rows(
            Match,
            played,
            *("round__number", "event__name", "event_name", "city", "winner", "dice", "with_effects"),
            *("red__name", "red_name", "red_player__name", "blue__name", "blue_name", "blue_player__name"),
        ),
        "dice": [
            row
            for row in dice.values_list(
                "side", "allowed", "count", "total", "faces", "added", "tiebreak", "purse"
            )
            if row[2] or row[-1]
        ],
        "effects": rows(
            EffectUse,
            played,
            *("name", "sentence", "tag", "card__name", "space", "placement__sticker__name", "plot__name"),
            *("player__name", "decided", "chosen_side", "chosen_player__name", "die", "match__red_odds"),
        ),
        "effects paid": [
            row for row in rows(Payment, played, "use__name", "player__name", "amount", "reason") if row[0]
        ],
        "ledger": sorted((*row[:4], row[4] or "", _without_working(row[2], row[5])) for row in ledger),
    }


def _without_working(kind, reason):
    if kind in ("carried", "count"):
        return ""
    return re.sub(r" \(.*\)$", "", reason) if kind in ("purse", "territory") else reason
