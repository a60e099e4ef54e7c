"""Every introduction and every contender, against a naive recount of pencilled notes."""

import re
from itertools import permutations

import pytest

from league.commentary.queries.contenders import Claim, contenders, contenders_by_belt
from league.commentary.queries.introduction import News, introduce
from league.commentary.queries.track_record import track_record_at
from league.record_book.queries.opening import open_book
from tests.score_sheets.pencilled import BELTS, Pencilled


class Recount:
    def __init__(self, notes, up_to):
        self.notes, self.lines = notes, notes.lines(up_to=up_to)
        self.reigns = {belt: self.reigns_of(belt) for belt in BELTS}

    def reigns_of(self, belt):
        reigns = [{"holder": None, "defences": 0, "line": None, "from": None}]
        for line in self.lines:
            holder = reigns[-1]["holder"]
            if belt in line.belts and line.winner != holder:
                beaten = holder if holder == line.loser else None
                reigns.append({"holder": line.winner, "defences": 0, "line": line, "from": beaten})
            elif line.loser and line.winner == holder and not line.no_contest:
                reigns[-1]["defences"] += 1
        return reigns

    def matches(self, *names):
        return [line for line in self.lines if line.loser and set(names) <= {line.winner, line.loser}]

    def form(self, name, *against):
        return "".join("LW"[m.winner == name] for m in self.matches(name, *against) if not m.no_contest)

    def facts(self, red, blue):
        found = [self.last_meeting(red, blue)]
        for name, other in ((red, blue), (blue, red)):
            won, lost = run(self.form(name), "W"), run(self.form(name), "L")
            running = run(self.form(name, other), "W")
            found += [("LONG_STREAK", name, won)] * (won >= 5) + [("STREAK", name, won)] * (won in (3, 4))
            found += [("LOSING_STREAK", name, lost)] * (lost >= 3)
            found += [("SERIES_STREAK", name, running)] * (running >= 3)
            if not self.notes.caught_up:
                found += self.records(name, other)
        return found

    def last_meeting(self, red, blue):
        if not (met := self.matches(red, blue)):
            return ("FIRST_ON_RECORD" if self.notes.caught_up else "FIRST_MEETING", None, 0)
        if met[-1].no_contest:
            return ("UNFINISHED", None, met[-1].session)
        taken = [b for b in BELTS if any(r["line"] is met[-1] and r["from"] for r in self.reigns[b])]
        return ("TITLE_REMATCH" if taken else "REMATCH", met[-1].winner, met[-1].session, *taken)

    def records(self, name, other):
        forms = {each: self.form(each) for each in self.notes.wrestlers}
        everyone = [reign for belt in BELTS for reign in self.reigns[belt]]
        longest = max(map(len, re.findall("W*", " ".join(forms.values()))))
        yield from within_reach("STREAK", name, run(forms[name], "W") + 1, longest)
        for belt in self.held_by(name):
            most = max(reign["defences"] for reign in everyone)
            yield from within_reach("DEFENCE", name, self.reigns[belt][-1]["defences"] + 1, most, belt)
        wins = forms.pop(name).count("W")
        if wins >= 5 and wins == max(form.count("W") for form in forms.values()):
            yield ("MOST_WINS", name, wins + 1)
        if wins + 1 in (10, 25, 50):
            yield ("MILESTONE", name, wins + 1)
        if self.held_by(other) and all(reign["holder"] != name for reign in everyone):
            yield ("FIRST_TITLE", name, 0)
        if self.matches(other) and not self.matches(name):
            yield ("DEBUT", name, 0)

    def held_by(self, *names):
        return [belt for belt in BELTS if self.reigns[belt][-1]["holder"] in names]

    def contenders(self, belt):
        reign, rows = self.reigns[belt][-1], []
        for name in set(self.notes.wrestlers) - {reign["holder"]}:
            form, met = self.form(name), self.matches(name, reign["holder"])
            five, streak = form[-5:], run(form, "W") - run(form, "L")
            points = five.count("W") - five.count("L")
            if met and met[-1] is reign["line"] and reign["from"] == name:
                points, reason = 99, f"Owed a rematch from session {met[-1].session}"
            elif met and met[-1].winner == name and not met[-1].no_contest:
                points, reason = points + 2, f"Beat the champion in session {met[-1].session}"
            elif form == "W":
                reason = "Has a win, and no losses"
            elif streak >= 3 or form == "WW":
                reason = f"Has won {streak} in a row"
            else:
                reason = f"Has won {five.count('W')} of the last {len(five)}"
            rows.append((-points, -streak, name, reason))
        return [(name, reason) for points, _, name, reason in sorted(rows)[:3] if points < 0]


def run(form, letter):
    return len(form) - len(form.rstrip(letter))


def within_reach(kind, name, with_a_win, record, *belt):
    if record >= 3 and with_a_win >= record:
        yield (f"{'EQUAL' if with_a_win == record else 'NEW'}_{kind}_RECORD", name, with_a_win, *belt)


def as_listed(found):
    return [(contender.wrestler.name, contender.reason) for contender in found]


def check(notes):
    """Returns the kinds of news and of claim that came up."""
    table, recount, seen = notes.group.table, Recount(notes, notes.tonight), set()
    record = track_record_at(table)
    for red, blue in permutations(table.catalogue.deck("wrestler"), 2):
        intro, names = introduce(table, red, blue, record=record), (red.name, blue.name)
        series = recount.form(*names)
        assert intro.series[:2] == (series.count("W"), series.count("L"))
        assert intro.series.matches == len(recount.matches(*names))
        assert [form[:2] for form in intro.forms] == [
            (recount.form(name).count("W"), recount.form(name).count("L")) for name in names
        ]
        assert [belt.name for belt in intro.at_stake] == recount.held_by(*names)
        stated = [
            (fact.news.name, fact.wrestler and fact.wrestler.name, fact.number, *(b.name for b in fact.belts))
            for fact in intro.announcements
        ]
        assert sorted(stated) == sorted(recount.facts(*names))
        seen.update(fact.news for fact in intro.announcements)
    for belt in table.belts:
        found, reigns = contenders(record, table.catalogue, belt.id), recount.reigns[belt.name]
        assert as_listed(found) == recount.contenders(belt.name)
        assert record.belt(belt.id).defences == reigns[-1]["defences"]
        assert record.belt(belt.id).reigns.total() == sum(bool(reign["holder"]) for reign in reigns)
        seen.update(contender.claim for contender in found)
    return seen


def play_and_check(seed, *, nights, caught_up):
    notes = Pencilled(seed, caught_up=caught_up)
    seen = {kind for _ in notes.play(nights, turns=10) for kind in check(notes)}
    listed = contenders_by_belt(open_book(notes.group.campaign))
    assert list(map(as_listed, listed.values())) == [Recount(notes, None).contenders(belt) for belt in BELTS]
    return seen


def test_a_short_campaign_agrees_with_a_recount(db):
    assert play_and_check(0, nights=3, caught_up=False)


@pytest.mark.sweep
def test_every_kind_of_fact_agrees_with_a_recount(db):
    seen = [play_and_check(seed, nights=5, caught_up=seed == 4) for seed in range(1, 5)]
    assert set().union(*seen) == {*News, *Claim}
