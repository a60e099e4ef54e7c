"""Random true histories and logs, written awkwardly, are stored as the truth.

The writer knows which answers are true. Any other question fails the test, and so does any question
about a file that is only another spelling of a clean one.
"""

import csv
import datetime
import io
import random

import pytest
from django.db import transaction

from league.models import Match
from league.spreadsheets.questions import Unanswered

WRESTLERS = ["Flint Harrow", "Ugo Pike", "Dex Marlin", "Sal Verge", "El Niño", '"Big" Al O’Neil']
EVENTS = ["Spring Clash", "Mud Bowl", "May Day", "Harbour Havoc"]
TOWNS = ["Akron", "Dayton", "Erie", "Toledo"]
NOTES = ["By pinfall", "By count-out", "Won a tournament", "Won in the rain, at last"]
DATE_SPELLINGS = ["%Y-%m-%d", "%d %B %Y", "%B %d, %Y", "%d-%b-%y", "%a, %d %b %Y", "%Y/%m/%d 00:00"]
UNCLEAR_SPELLINGS = {"%d/%m/%Y": "day-first", "%m/%d/%y": "month-first", "%d.%m.%Y": "day-first"}


class Writer:
    def __init__(self, seed):
        self.dice = random.Random(seed)
        self.true_answers = {}
        self.is_awkward = seed % 3 > 0
        self.spelling = self.dice.choice([*DATE_SPELLINGS, *UNCLEAR_SPELLINGS])
        if self.spelling in UNCLEAR_SPELLINGS:
            self.true_answers["dates"] = UNCLEAR_SPELLINGS[self.spelling]

    def sometimes(self):
        return self.is_awkward and self.dice.random() < 0.35

    def dates(self, count):
        date = datetime.date(2001, 1, 1)
        return [date := date + datetime.timedelta(self.dice.randint(1, 90)) for _ in range(count)]

    def name(self, name, *, is_first):
        """A name that has been given plainly may come again with an ending."""
        if is_first or not self.sometimes():
            return name
        self.true_answers["name"] = "same"
        return name + self.dice.choice([" #2", " (2)", ": The Return", " - again", "[3]", " (hurt)"])

    def text(self, header, rows, *, may_lose=None):
        """`may_lose` is the index of a column that one row may have no cell for."""
        dice = self.dice
        if self.is_awkward:
            self.true_answers["order"] = "top-down"
        if self.sometimes():
            rows, self.true_answers["order"] = rows[::-1], "bottom-up"
        for row in rows if may_lose else ():
            if not row[may_lose]:
                del row[may_lose]
                self.true_answers["row"] = f"no-{header[may_lose]}"
        case = dice.choice([str, str.upper, str.title])
        lines = [["Our records"], []] * dice.randint(0, 1) + [list(map(case, header))]
        for row in rows:
            lines += [row, *[[""] * len(header)] * (dice.random() < 0.15)]
        out = io.StringIO()
        csv.writer(out, delimiter=dice.choice(",;\t|"), lineterminator=dice.choice(["\n", "\r\n"])).writerows(
            lines
        )
        return out.getvalue().encode(dice.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))

    def bring(self, group, kind, data):
        """Gives an answer only once it has been asked for."""
        given = {"title": "T"}
        while True:
            try:
                return group.bring(kind, data, answers=given)
            except Unanswered as stopped:
                for question in stopped.questions:
                    true = [
                        (key, value)
                        for key, value, _ in question.options
                        if self.true_answers.get(key, self.true_answers.get(key.partition("-")[0])) == value
                    ]
                    assert true and true[0][0] not in given, (question, data)
                    given.update(true)


def check_a_history(group, seed):
    writer = Writer(seed)
    dice, truth, rows = writer.dice, [], []
    dates = writer.dates(dice.randint(3, 8))
    without_event = dice.randrange(len(dates)) if writer.sometimes() else None
    for at, date in enumerate(dates):
        name = dice.choice([name for name in [*WRESTLERS, ""] if name != (truth[-1][0] if truth else "")])
        details = ["" if at == without_event else dice.choice(EVENTS), dice.choice(TOWNS), dice.choice(NOTES)]
        written = writer.name(name, is_first=all(name != reign[0] for reign in truth)) if name else "Vacant"
        days = (dates[at + 1] - date).days if dates[at + 1 :] else ""
        rows.append([written, f"{date:{writer.spelling}}", days, *details])
        truth.append((name, date, *details))
    header = ["champion", "date", "days", "event", "location", "notes"]
    if writer.sometimes():
        header[1], writer.true_answers["column:2"] = "took the gold", "date"
    data = writer.text(header, rows, may_lose=3)
    writer.bring(group, "titles", data)
    stored = group.lineage("T").reigns
    assert [(r.ring_name, r.date, r.event_name, r.city, r.note) for r in stored] == truth, data


def check_a_log(group, seed):
    writer = Writer(seed)
    dice, truth, rows, champion = writer.dice, [], [], None
    writer.true_answers |= {"result": "draw"} if writer.is_awkward else {}
    for date in writer.dates(dice.randint(2, 3)):
        for _ in range(dice.randint(1, 3)):
            corners, players = dice.sample(WRESTLERS, 2), dice.sample(["Ana", "Bo", "Cy"], 2)
            is_drawn, for_the_belt = writer.sometimes(), champion in (None, *corners) and dice.random() < 0.7
            finish = dice.choice(["Time limit draw", "No contest", "Double DQ"] if is_drawn else NOTES)
            seen = {name for match in truth for name in match[1:3]}
            written = [writer.name(name, is_first=name not in seen) for name in corners]
            title = "World" if for_the_belt else dice.choice(["", "Non-title", "-"])
            rows.append([f"{date:{writer.spelling}}", *written, *players, title, finish])
            truth.append((date, *corners, not is_drawn))
            champion = corners[0] if for_the_belt and not is_drawn else champion
    header = ["date", "winner", "loser", "winner player", "loser player", "title"]
    data = writer.text([*header, dice.choice(["result", "notes", "how"])], rows)
    outcome = writer.bring(group, "matches", data)
    matches = Match.live.order_by("session__date", "position")
    assert [(m.session.date, m.red_name, m.blue_name, bool(m.winner)) for m in matches] == truth, data
    assert outcome.champions == [f"World: {champion} is champion"] * bool(champion), data


@pytest.mark.sweep
@pytest.mark.parametrize(("check", "files"), [(check_a_history, 150), (check_a_log, 24)])
def test_what_is_stored_is_the_truth(blank, check, files):
    for seed in range(files):
        with transaction.atomic():
            check(blank, seed)
            transaction.set_rollback(True)
        blank.campaign.refresh_from_db()
