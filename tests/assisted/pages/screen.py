"""The table screen with the assistant on, driven by its own forms and buttons."""

import re
from html import unescape

from league.table.queries.pending import load_pending
from tests.assisted.pages.steps import begin_with_picks
from tests.matches.scorebook import CardLines, buttons, words


class Dice:
    """Stands in for the random source, and gives these faces in order."""

    def __init__(self):
        self.faces = []

    def randint(self, _low, _high):
        return self.faces.pop(0)


class Screen(CardLines):
    def __init__(self, client, night, *, opened=True):
        """One that is not `opened` has no page until it looks, or begins a match."""
        self.client, self.night, self.cards = client, night, {}
        if opened:
            self.look()

    def look(self, address=None):
        self.answer = self.client.get(address or self.night.url("table"), follow=True)
        return self

    def begin(self, red="Rex", blue="Ox", event="Fair"):
        self.answer, self.cards = begin_with_picks(self.client, self.night, red, blue, event), {}
        return self

    @property
    def text(self):
        return words(self.answer.text)

    @property
    def address(self):
        return self.answer.wsgi_request.get_full_path()

    def offers(self, *, disabled=False):
        ours = (pair for pair in buttons(self.answer.text) if pair[1].get("form") == "use")
        return [text for text, tag in ours if ("disabled" in tag) == disabled]

    def options(self):
        """The names on the tiles that answer a card's question."""
        return re.findall(r'(?s)<button type="submit" class="tile".*?<bdi>(.*?)</bdi>', self.answer.text)

    def press(self, start, **fields):
        """Sends the form of the first button whose words or label start so."""
        page = re.sub(r"(?s)<template.*?</template>", "", self.answer.text)
        for found in re.finditer(r"<button[^>]*type=\"submit\".*?</button>", page, re.DOTALL):
            [(text, tag)] = buttons(found[0])
            if text.startswith(start) or tag.get("aria-label", "").startswith(start):
                break
        else:
            raise AssertionError(f"No {start} in: {self.text}")
        at = (
            page.index(f'<form id="{tag["form"]}"')
            if "form" in tag
            else page.rindex("<form", 0, found.start())
        )
        form = page[at : page.index("</form>", at)]
        data = {}
        for box in re.findall(r"<input[^>]*>", form):
            given = dict(re.findall(r'([\w-]+)="([^"]*)"', box))
            if "name" in given and (given["type"] in ("hidden", "number") or " checked" in box):
                data.setdefault(given["name"], []).append(unescape(given.get("value", "")))
        data |= {tag["name"]: tag["value"]} if "name" in tag else {}
        data |= {"cards": self.field()} if self.cards else {}
        action = unescape(re.search(r'action="([^"]*)"', form)[1])
        self.answer = self.client.post(action, data | fields, follow=True)
        assert self.answer.status_code in (200, 422)
        return self

    def plots_of(self, player):
        return self.look(f"{self.night.url('plots')}?hand={self.night.player(player).id}")

    def preview(self):
        address = self.night.url("pending-preview", load_pending(self.night.table).row.pk)
        return self.client.get(address, {"cards": self.field()}).text


def roll(screen):
    return screen.press("Roll whatever")
