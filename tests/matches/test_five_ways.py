"""A random night is played with the assistant, and then entered again in each of the four other ways."""

import json
import re
from dataclasses import dataclass
from html import unescape
from random import Random

import pytest

from league import chance
from league.campaigns.actions import create_campaign
from league.cards.starter import add_starter_set
from league.models import CornerDice, EffectUse, Match, Payment
from tests.assisted.pages.screen import Screen, roll
from tests.cast import FIRST_NIGHT, Group
from tests.matches.bouts import taken_back
from tests.matches.corrected import Insert
from tests.matches.scorebook import Sheet, buttons
from tests.matches.test_starter_cards import STARTER
from tests.score_sheets.sheets import bring_in

pytestmark = pytest.mark.sweep
PLAYERS = ("Ana", "Bo", "Cy")
# With one die each, ties are common.
TIE_PRONE = ["Assembly Line Assault", "Foundry Floor Feud", "Noche de Cometas"]
# Whoever plays one of these pays for it, so every way in has to know of it.
PRICED = {"Bribe": "for $3: you win instead if you lose", "Pep Talk": "for $1: you roll +1"}


def with_effects(deck):
    cards = [card for kind, card in STARTER.values() if kind == deck]
    return [card["name"] for card in cards if any("effects" in key for key in card)]


@dataclass
class Fought:
    """What somebody at the table would have seen of a match."""

    match: Match
    dice: dict
    purses: dict
    # The optional effects that were used.
    uses: list

    @classmethod
    def of(cls, match):
        dice = {row.side: row for row in CornerDice.live.filter(match=match)}
        paid = dict(Payment.live.filter(match=match, kind="purse").values_list("card_id", "amount"))
        purses = {side: paid.get(getattr(match, f"{side}_id"), 0) for side in dice}
        uses = EffectUse.live.filter(match=match).select_related("player", "card")
        return cls(match, dice, purses, [use for use in uses if re.match("may|agreed|for", use.sentence)])

    @property
    def sides(self):
        return ("blue", "red") if self.match.winner == "blue" else ("red", "blue")

    @property
    def names(self):
        return [getattr(self.match, f"{side}_name") for side in self.sides]

    def says_yes_to(self, question):
        if "Was there a tie-break?" in question:
            return bool(self.dice["red"].tiebreak)
        assert "Did both reach 8?" in question, question
        return all(dice.total + dice.added >= 8 for dice in self.dice.values())


class Night:
    def __init__(self, client, seed):
        self.client, self.rng = client, Random(seed)
        self.group = Group(create_campaign(name="Friday"))
        add_starter_set(self.group.stamp())
        for name, effect in PRICED.items():
            self.group.add("plots", name, effects=[effect], copies=9)
        wrestlers = self.rng.sample(with_effects("wrestlers"), 9)
        territories = self.rng.sample(with_effects("territories"), 9)
        self.picks = {name: wrestlers[at::3] + territories[at::3] for at, name in enumerate(PLAYERS)}
        self.group.award("World", wrestlers[0])
        self.rounds = []

    def sit_down(self):
        self.group.start(*PLAYERS)
        self.group.draft(**self.picks)

    def payments(self):
        paid = []
        for match in Match.live.order_by("position"):
            rows = Payment.live.filter(match=match).exclude(amount=0)
            listed = rows.values_list("player__name", "kind", "amount", "card__name", "use__name")
            paid.append(sorted(listed, key=str))
        return paid

    def with_the_assistant(self):
        group, rng = self.group.switch(assistant=True, booking_board=False), self.rng
        self.sit_down()
        for _ in range(3):
            group.next_round()
            self.rounds.append([])
            for event in [rng.choice(TIE_PRONE), *rng.sample(with_effects("events"), 2)]:
                pair = [rng.choice(self.picks[name][:3]) for name in rng.sample(PLAYERS, 2)]
                screen = Screen(self.client, group, opened=False).begin(*pair, event)
                self._maybe_play(screen, "Pep Talk")
                self._maybe_play(roll(self._use_some_cards(screen)), "Bribe")
                while "Let it stand" in self._use_some_cards(screen).text:
                    screen.press("Let it stand")
                screen.press("Save result")
                self.rounds[-1].append(Fought.of(Match.live.select_related("round").latest("id")))

    def _maybe_play(self, screen, card):
        if card in screen.plots_of(self.rng.choice(PLAYERS)).offers():
            screen.press(card)
        screen.look()

    def _use_some_cards(self, screen):
        while screen.offers() and self.rng.random() < 0.7:
            screen.press(self.rng.choice(screen.offers()))
        return screen

    def in_the_scorebook(self):
        self.sit_down()
        for matches in self.rounds:
            self.group.next_round()
            for fought in matches:
                self._filled_in(Sheet, fought).save()

    def by_inserting(self):
        self.sit_down()
        for _ in self.rounds:
            self.group.next_round()
        self.group.end()
        for number, matches in enumerate(self.rounds, 1):
            for fought in matches:
                self._filled_in(Insert, fought, round=number).save()

    def _filled_in(self, form, fought, **where):
        fields = dict(zip(("winner_purse", "loser_purse"), map(fought.purses.get, fought.sides), strict=True))
        fields |= {"dice": fought.match.dice, "no_contest": "" if fought.match.winner else "on"}
        sheet = form(self.client, self.group, *fought.names, event=fought.match.event_name, **fields, **where)
        for use in fought.uses:
            self._tap(sheet, use)
        for chip in sheet.chips():
            if "?" in chip and fought.says_yes_to(chip):
                sheet.tap(chip)
        return sheet

    def _tap(self, sheet, use):
        """The scorebook has chips only for the effects that change a payment."""
        if use.plot_id:
            sheet.tap(f"{use.name} by {use.player.name}")
        elif use.die:
            sheet.tap(str(use.die))
        elif any(chip.startswith(use.name) for chip in sheet.chips()):
            sheet.tap(use.name)

    def from_a_score_sheet(self):
        rounds = [[{"match": self._step(fought)} for fought in matches] for matches in self.rounds]
        sheet = {"date": str(FIRST_NIGHT), "players": PLAYERS, "draft": self.picks, "rounds": rounds}
        assert bring_in(self.group, json.dumps(sheet)).session

    def _step(self, fought):
        step = {"event": fought.match.event_name, "uses": []}
        for side, dice in fought.dice.items():
            step[side] = {"wrestler": getattr(fought.match, f"{side}_name"), "roll": dice.faces, "uses": []}
            step[side] |= {"tiebreak": dice.tiebreak} | ({"purse": dice.purse} if dice.purse else {})
        for use in fought.uses:
            sides = [
                side for side in fought.dice if getattr(fought.match, f"{side}_player_id") == use.player_id
            ]
            (step[sides[0]] if sides else step)["uses"].append({"name": use.name, "die": use.die})
        return step

    def from_the_night_sheet(self):
        rows, fights = {}, {}
        for number, matches in enumerate(self.rounds):
            for fought in matches:
                row_id = str(len(rows))
                rows[row_id], fights[row_id] = self._row(fought) | {"id": row_id, "round": number}, fought
                for use in fought.uses:
                    if use.plot_id:
                        row = {"kind": "plot", "plot": use.name, "player": use.player.name, "round": number}
                        rows[f"{row_id} {use.name}"] = row | {"id": f"{row_id} {use.name}"}
        tapped = set()
        while sets := self._reply(self._send(rows), fights, tapped):
            for row_id, fields in sets.items():
                rows[row_id] |= fields
        assert "Saved as" in self._send(rows, save="yes")

    def _row(self, fought):
        winner, loser = fought.names
        purses = [str(fought.purses[side]) for side in fought.sides]
        row = {"kind": "match", "event": fought.match.event_name, "winner": winner, "loser": loser}
        row |= {"winner_purse": purses[0], "loser_purse": purses[1], "dice": str(fought.match.dice)}
        return row | {"no_contest": "" if fought.match.winner else "No contest"}

    def _send(self, rows, **more):
        night = {"night_sheet": "0123456789abcdef", "date": str(FIRST_NIGHT)}
        night["players"] = [{"name": name, "picks": picks} for name, picks in self.picks.items()]
        night["rounds"] = [[row for row in rows.values() if row["round"] == number] for number in range(3)]
        return self.client.post(
            self.group.url("night-sheet-send"), {"night": json.dumps(night), **more}
        ).json()["html"]

    def _reply(self, page, fights, tapped):
        """The fields that the next tap sets, or None if the preview is right as it is."""
        for words, tag in buttons(page.partition("Your answers")[0]):
            for row_id, fields in json.loads(unescape(tag.get("data-sets", "{}"))).items():
                if row_id not in fights:
                    continue
                fought, said = fights[row_id], fields["cards"][-1]
                if said["player"]:
                    used = [(use.name, use.player.name) for use in fought.uses if use.plot_id]
                    is_right = (said["name"], said["player"]) in used
                elif "Save the night" not in page:
                    is_right = words == ("Yes" if fought.says_yes_to(unescape(page)) else "No")
                else:
                    used = [(use.name, str(use.die or "")) for use in fought.uses]
                    is_right = (said["name"], said["die"]) in used and (row_id, said["name"]) not in tapped
                if is_right:
                    tapped.add((row_id, said["name"]))
                    return {row_id: fields}
        return None


@pytest.mark.parametrize("seed", range(3))
def test_all_five_ways_pay_the_same(owner_client, monkeypatch, seed):
    night = Night(owner_client, seed)
    monkeypatch.setattr(chance, "source", lambda: night.rng)
    with taken_back(night.group):
        night.with_the_assistant()
        paid = night.payments()
    assert sum(kind == "effect" for match in paid for _, kind, *_ in match) >= 5
    assert PRICED.keys() <= {name for match in paid for *_, name in match}
    for way in (
        night.in_the_scorebook,
        night.from_a_score_sheet,
        night.from_the_night_sheet,
        night.by_inserting,
    ):
        with taken_back(night.group):
            way()
            assert night.payments() == paid, way.__name__
