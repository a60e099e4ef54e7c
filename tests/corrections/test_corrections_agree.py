"""Nights entered in any order and corrected afterwards, against the corrected nights played in order."""

import datetime
import json
import re
from collections import Counter
from random import Random

import pytest

from league.journal.queries.entries import last_entries
from league.journal.queries.invariants import campaign_problems
from league.models import Match, Payment, Session
from league.phrases import full_date
from league.score_sheets.files import import_sheet, session_sheet
from league.table.queries.table import load_table
from tests.cast import FIRST_NIGHT, Group
from tests.corrections import pages
from tests.corrections.corrector import live_rows
from tests.corrections.oracle import BELTS, EFFECTS, Outcome, random_bout, random_night

NIGHTS = 4
CORRECTIONS = ("swap", "fix", "void", "insert", "redate", "replace", "void_night")


def give_effects(group):
    for deck, name, column, sentence in EFFECTS:
        group.edit(deck, name, **{column: [sentence]})


def recorded(group):
    """In the form that the oracle gives."""
    reigns = {
        belt: [[r.ring_name or None, r.date, r.defences] for r in group.lineage(belt).reigns]
        for belt in BELTS
    }
    cash, paid = {}, {}
    for session in Session.live.filter(campaign=group.campaign):
        cash[session.date] = {p.name: p.cash for p in load_table(group.campaign, session).seats.values()}
        by_cards = Payment.live.filter(session=session, kind="effect")
        paid[session.date] = Counter(by_cards.values_list("player__name", "amount"))
    return reigns, cash, paid


def expected(nights):
    outcome = Outcome(nights)
    return outcome.reigns, outcome.cash, outcome.card_payments


class Corrections:
    """Each makes one correction to the nights on paper, and gives the preview of the same one in Ringside."""

    def __init__(self, group, client, nights, luck):
        self.group, self.client, self.nights, self.luck = group, client, nights, luck
        self.night = luck.choice(sorted(nights, key=lambda night: night.date)[:-1])
        self.session = Session.live.get(campaign=group.campaign, date=self.night.date)
        index = luck.randrange(len(self.night.bouts))
        self.bout = self.night.bouts[index]
        self.at = next(at for at, step in enumerate(self.night.steps) if step is self.bout)
        self.match = Match.live.filter(session=self.session).order_by("position")[index]

    def _post(self, route, argument, **fields):
        return pages.preview(self.client, self.group.url(route, argument), {"reason": "Misread", **fields})

    def _fields(self, bout):
        cards = {name: self.group.card(getattr(bout, name)).id for name in ("winner", "loser", "event")}
        return cards | {"winner_purse": bout.purses[0], "loser_purse": bout.purses[1], "dice": 0}

    def swap(self):
        self.bout.winner, self.bout.loser, self.bout.left = self.bout.loser, self.bout.winner, []
        return pages.fix(self.client, self.group.url("match-correct", self.match.pk), step="swap")

    def fix(self):
        other = random_bout(self.luck, self.night.drafted)
        self.bout.purses, self.bout.event = other.purses, other.event
        return pages.fix(
            self.client, self.group.url("match-correct", self.match.pk), **self._fields(self.bout)
        )

    def void(self):
        del self.night.steps[self.at]
        return self._post("match-void", self.match.pk)

    def insert(self):
        self.night.steps.insert(self.at, bout := random_bout(self.luck, self.night.drafted))
        url = self.group.url("match-insert", self.session.number, 1) + f"?before={self.match.pk}"
        return pages.fix(self.client, url, **self._fields(bout))

    def redate(self):
        self.night.date += datetime.timedelta(days=self.luck.choice([-10, 10, 17]))
        return self._post("session-date", self.session.number, date=self.night.date)

    def replace(self):
        other = random_night(self.luck, self.night.date)
        self.nights[self.nights.index(self.night)] = other
        return self._post("session-replace", self.session.number, pasted=json.dumps(other.sheet()))

    def void_night(self):
        self.nights.remove(self.night)
        return self._post("session-void", self.session.number)


def check_preview(lines, was, now):
    """It tells of every champion and every pile that changes, and of no other."""
    for belt in BELTS:
        told = [line for line in lines if line.startswith(f"The {belt} title: ")]
        assert told or was.reigns[belt] == now.reigns[belt]
        if told:
            assert re.search(r": (\w+) is", told[0])[1] == (now.champion(belt) or "It")
    piles = set()
    for date in was.cash.keys() & now.cash.keys():
        for player, cash in now.cash[date].items():
            if cash != was.cash[date][player]:
                piles.add(f"{full_date(date)}: {player} ends with ${cash}, not ${was.cash[date][player]}.")
    return piles, {line.partition(", ")[2] for line in lines if " ends with " in line}


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(4))
def test_the_records_do_not_depend_on_the_order_in_which_anything_was_entered(group, owner_client, seed):
    luck = Random(seed)
    give_effects(group)
    nights = [random_night(luck, FIRST_NIGHT + datetime.timedelta(weeks=week)) for week in range(NIGHTS)]
    luck.shuffle(nights)
    for count, night in enumerate(nights, start=1):
        import_sheet(group.stamp(), json.dumps(night.sheet()).encode())
        assert recorded(group) == expected(nights[:count])
    for kind in luck.sample(CORRECTIONS, len(CORRECTIONS)):
        was, rows = Outcome(nights), live_rows(group.campaign)
        shown = getattr(Corrections(group, owner_client, nights, luck), kind)()
        assert live_rows(group.campaign) == rows
        shown.save()
        assert recorded(group) == expected(nights), kind
        piles, told = check_preview(shown.lines, was, Outcome(nights))
        assert piles <= told if kind == "redate" else piles == told, kind
        corrected, entry = live_rows(group.campaign), last_entries(group.campaign).undo
        group.undo(entry)
        assert live_rows(group.campaign) == rows, kind
        group.redo(entry)
        assert live_rows(group.campaign) == corrected, kind
    assert list(campaign_problems(group.campaign)) == []


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(2))
def test_exported_sheets_go_on_following_the_matches_in_another_campaign(group, seed):
    luck = Random(seed)
    give_effects(group)
    late, *others = (
        random_night(luck, FIRST_NIGHT + datetime.timedelta(weeks=week)) for week in range(NIGHTS)
    )
    for night in others:
        import_sheet(group.stamp(), json.dumps(night.sheet()).encode())
    sheets = [session_sheet(session) for session in Session.live.order_by("date")]
    copy = Group.with_cast("Copy")
    give_effects(copy)
    for text in (*sheets, json.dumps(late.sheet())):
        import_sheet(copy.stamp(), text.encode())
    assert recorded(copy) == expected([late, *others])
