"""The scorebook's match form, filled in by what its preview offers."""

import re
from html import unescape

from tests.cast import named


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html)).split())


def buttons(html):
    """The words and the attributes of each."""
    found = re.findall(r"<button([^>]*)>(.*?)</button>", html, re.DOTALL)
    return [(words(inside), dict(re.findall(r'([\w-]+)(?:="([^"]*)")?', tag))) for tag, inside in found]


class CardLines:
    """Does what card_lines.js does. A subclass gives the `preview`."""

    cards: dict

    def field(self):
        return " ".join(f"{name}={value}" for name, value in self.cards.items() if value)

    def words(self):
        return words(self.preview())

    def chips(self, *, disabled=False):
        offered = (
            (text, tag) for text, tag in buttons(self.preview()) if tag.get("value", "").startswith("on")
        )
        return [text for text, tag in offered if ("disabled" in tag) == disabled]

    def tap(self, start):
        tag = next(
            tag for text, tag in buttons(self.preview()) if "data-sets" in tag and text.startswith(start)
        )
        self.cards[tag["data-sets"]] = tag["value"]
        return self

    def pay(self, player, amount, card):
        offered = buttons(self.preview().partition("data-payment")[2])
        who, part = (
            next(tag["value"] for text, tag in offered if text.startswith(name)) for name in (player, card)
        )
        self.cards["hand0"] = f"{who},{amount},{part}"
        return self


class Sheet(CardLines):
    def __init__(self, client, night, winner="Rex", loser="Ox", *, event=None, **fields):
        self.client, self.night, self.cards = client, night, {}
        cards = night.catalogue().cards.values()
        self.data = {"winner": named(winner, cards).id, "loser": named(loser, cards).id}
        self.data |= {"winner_purse": 9, "loser_purse": 4, "dice": 0, **fields}
        self.data["event"] = named(event, cards).id if event else ""

    def preview(self):
        return self.client.get(self.night.url("match-preview"), {**self.data, "cards": self.field()}).text

    def send(self):
        return self.client.post(self.night.url("match"), {**self.data, "cards": self.field()}, follow=True)

    def save(self):
        answer = self.send()
        assert answer.status_code == 200
        return answer
