"""A corrected campaign against one that was entered correctly from the start."""

import datetime
from collections import Counter
from random import Random

import pytest
from django.db import transaction

from league.corrections.actions import results as corrections
from league.journal.queries.invariants import campaign_problems
from league.matches import actions as matches
from league.matches.proposals.match import propose_match
from league.matches.proposals.report import CornerReport, MatchReport
from league.models import Match, TitleChange
from tests.cast import FIRST_NIGHT
from tests.corrections.corrector import (
    amendment,
    correct,
    history,
    live_rows,
    match_of,
    preview,
    retold,
    voiding,
)

SEEDS = range(14)
MANAGERS = {"Rex": "Ana", "Kid": "Ana", "Ox": "Bo", "Doc": "Cy", "Mags": "Cy"}
ROUNDS, MATCHES_A_ROUND = 4, 2


def invent(luck):
    winner, loser = luck.sample(sorted(MANAGERS), 2)
    return {
        "winner": winner,
        "loser": loser,
        "purses": (luck.randint(0, 12), luck.randint(0, 6)),
        "managers": (MANAGERS[winner], MANAGERS[loser]),
        "event": luck.choice([None, "Rumble", "Fair"]),
        "dice": luck.choice([None, 3, 5]),
        "belts": {"World": luck.random() < 0.8, "TV": luck.random() < 0.5},
    }


def log(group, *, winner, loser, purses, managers, event, dice, belts):
    table = group.table
    cards = {card.name: card for card in table.catalogue.cards.values()}
    seats = {player.name: player for player in table.players}
    corners = zip((winner, loser), managers, purses, strict=True)
    report = MatchReport(
        *(CornerReport(cards[name], player=seats[manager], paid=paid) for name, manager, paid in corners),
        event=cards.get(event),
        winner="red",
        dice=dice,
        declines=frozenset(belt.id for belt in table.belts if not belts[belt.name]),
        stakes=frozenset(belt.id for belt in table.belts if belts[belt.name]),
    )
    return matches.record_match(group.stamp(), table=table, proposal=propose_match(table, report))


def play(group, script):
    """Two sessions of two rounds. Only Ox and a territory are drafted, so the rest join as they wrestle."""
    entries = {}
    for number in range(ROUNDS):
        if number % 2 == 0:
            group.start("Ana", "Bo", "Cy", date=FIRST_NIGHT + datetime.timedelta(weeks=number))
            group.draft(Bo=["Ox"], Cy=["Delta"])
        if number == 0:
            group.award("World", "Ox")
        group.next_round()
        entries |= {slot: log(group, **script[slot]) for slot in sorted(script) if slot[0] == number}
        if number % 2:
            group.end()
    return entries


def check(group, luck):
    script = {(number, n): invent(luck) for number in range(ROUNDS) for n in range(MATCHES_A_ROUND)}
    slot, truth, kind = luck.choice(sorted(script)), invent(luck), luck.choice(["amend", "void", "insert"])
    with transaction.atomic():
        entries = play(group, script)
        # Later matches move only the belts that they really moved.
        for played, entry in entries.items():
            moved = TitleChange.live.filter(entry=entry).values_list("belt__name", flat=True)
            script[played]["belts"] = {name: name in moved for name in ("World", "TV")}
        match = match_of(entries[slot])
        if kind == "amend":
            correction, script[slot] = amendment(entries[slot], **truth), truth
        elif kind == "void":
            correction = voiding(entries[slot])
            del script[slot]
        else:
            before = luck.choice([match, None])
            correction = retold(corrections.at_gap(match.round, before=before), **truth)
            script[slot[0], slot[1] - 0.5 if before else MATCHES_A_ROUND] = truth
        conflicts, wrong = preview(group, correction).conflicts, live_rows(group.campaign)
        later = Match.live.filter(position__gt=correction.position).values()
        later_before = list(later.all())
        done = correct(group, correction, "drop" if conflicts else None)
        corrected, rows = history(group.campaign), live_rows(group.campaign)
        assert list(later) == later_before
        assert not list(campaign_problems(group.campaign))
        group.undo(done)
        assert live_rows(group.campaign) == wrong
        group.redo(done)
        assert live_rows(group.campaign) == rows
        transaction.set_rollback(True)
    with transaction.atomic():
        play(group, script)
        if conflicts:
            assert all(reign[1] != "ruling" for line in corrected[1].values() for reign in line)
            assert history(group.campaign)[0] == corrected[0]
        else:
            assert history(group.campaign) == corrected
        transaction.set_rollback(True)
    return "conflict" if conflicts else kind


@pytest.mark.sweep
def test_a_corrected_campaign_equals_one_entered_correctly_and_undoes_exactly(group):
    seen = Counter(check(group, Random(seed)) for seed in SEEDS)
    assert set(seen) == {"amend", "void", "insert", "conflict"}
