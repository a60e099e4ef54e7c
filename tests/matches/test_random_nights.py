"""Nights with random effects, used as often as they are offered, and undone and redone at random."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from league.journal.queries.invariants import campaign_problems
from league.matches.actions import record_match
from league.matches.proposals.match import propose_match
from league.matches.proposals.reading import read_match
from league.matches.proposals.report import CardPlay, CornerReport, MatchReport
from league.models import EffectUse, Entry
from league.refusal import Refusal
from league.rules.effects.reading import read_effects
from league.rules.match.known import Choices, Pick
from league.throws import Roll, Throws
from tests.rules.effects.random_effects import random_sentence
from tests.score_sheets.sheets import records

MANNERS = ("", "once a round: ", "once a session: ", "may, once a round: ", "may, once a session, for $1: ")


def deal_effects(night, luck):
    def sentences():
        return list(dict.fromkeys(read_effects([random_sentence(luck, manners=MANNERS) for _ in range(3)])))

    for name in ("Rex", "Kid", "Ox", "Doc"):
        night.edit("wrestlers", name, ability_effects=sentences(), item_effects=sentences())
    for deck, name in (("events", "Rumble"), ("territories", "Delta"), ("stickers", "Cage")):
        night.edit(deck, name, effects=sentences())
    night.stick("Cage", "Rumble")


def play(night, luck):
    """Asks for every effect, even those that are spent."""
    table = night.table
    cards = {card.name: card for card in table.catalogue.cards.values()}
    corners, rolls = [], []
    for name in luck.sample([luck.choice(["Rex", "Kid"]), "Ox", "Doc"], 2):
        rolls.append(Roll.of([luck.randint(3, 4)]))
        corners.append(CornerReport(cards[name], paid=luck.randint(0, 3)))
    report = MatchReport(*corners, cards["Rumble"], Throws(*rolls, ((1, 2),)), effects=CardPlay())
    wanted = {line.key: Pick() for line in read_match(table, report).lines}
    report = replace(report, effects=CardPlay(Choices(wanted)))
    return record_match(night.stamp(), table=table, proposal=propose_match(table, report))


def limited_uses():
    """The matches in which each limited effect was used, for each round or session that its limit covers."""
    matches = defaultdict(set)
    for use in EffectUse.live.filter(sentence__contains="once a"):
        span = use.round_id if "once a round" in use.sentence else None
        matches[use.card_id, use.placement_id, use.space, use.sentence, span].add(use.match_id)
    return matches


@pytest.mark.parametrize("seed", range(3))
def test_limits_hold_through_undo_and_redo_and_undo_restores_everything(night, seed):
    luck = Random(seed)
    deal_effects(night, luck)
    start = records(night.campaign)
    ours = Entry.objects.filter(campaign=night.campaign, pk__gt=Entry.objects.latest("pk").pk).order_by("pk")
    most = 0
    for step in range(40):
        action = luck.choice(["play", "play", "undo", "redo"])
        entries = list(ours.filter(kind="match", voided=action == "redo"))
        if step in (15, 30):
            night.next_round()
        elif action == "play":
            play(night, luck)
        elif entries:
            with suppress(Refusal):
                getattr(night, action)(luck.choice(entries[-2:]))
        assert all(len(matches) == 1 for matches in limited_uses().values())
        assert min(night.cash().values()) >= 0
        most = max(most, len(limited_uses()))
    assert most >= 8
    assert list(campaign_problems(night.campaign)) == []

    end, standing = records(night.campaign), list(ours.filter(voided=False).order_by("revision"))
    for entry in reversed(standing):
        night.undo(entry)
    assert records(night.campaign) == start
    for entry in standing:
        night.redo(entry)
    assert records(night.campaign) == end
