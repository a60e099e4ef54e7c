"""The match form in a correction."""

from tests.assisted.pages.screen import Screen
from tests.matches.scorebook import Sheet


class Insert(Sheet):
    """The same form, at the end of a round of a night that is over."""

    @property
    def address(self):
        return self.night.url("match-insert", 1, self.data["round"])

    def preview(self):
        return self.client.get(self.address, {**self.data, "cards": self.field(), "as_entered": ""}).text

    def save(self):
        data = {**self.data, "cards": self.field(), "reason": "Forgotten"}
        screen = Screen(self.client, self.night, opened=False)
        screen.answer = self.client.post(self.address, data)
        screen.press("Save")


class Fix(Insert):
    """For tonight's latest result. No chip starts tapped."""

    @property
    def address(self):
        return self.night.url("match-correct", self.night.table.results[-1].id)
