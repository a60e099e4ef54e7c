"""The next show's date, and a call-out."""

from typing import Any

from django import forms

from league.cards.queries.catalogue import Person
from league.models import ShowDate
from league.notes.forms import Remark
from league.web.fields import Form, Name, Option, Tap


class ShowDateForm(Form):
    date = forms.DateField(
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        input_formats=["%Y-%m-%d"],
        error_messages={"required": "Give the date.", "invalid": "Give a real date, such as 2027-03-14."},
    )
    time = forms.TimeField(
        label="Time, if you know it",
        required=False,
        widget=forms.TimeInput({"type": "time"}, format="%H:%M"),
        input_formats=["%H:%M"],
        error_messages={"invalid": "Give a time such as 19:30, or leave it blank."},
    )
    place = Name("Place, if you know it", required=False, attrs={"dir": "auto"})

    def __init__(self, data: Any, *, coming: ShowDate | None, last: ShowDate | None) -> None:
        """A group tends to keep its time and place, so the last are offered again."""
        initial: dict[str, Any] = {"time": last.time, "place": last.place} if last else {}
        super().__init__(data, initial=initial | {"date": coming and coming.date})


class CallOutForm(Form):
    def __init__(self, data: Any, *, people: list[Person], own: Person | None, for_anyone: bool) -> None:
        """`own` is the player whose phone it is."""
        super().__init__(data, initial={"challenger": own and own.id})
        self._own = own
        options = [Option(person.id, person.name, person) for person in people]
        if for_anyone:
            self.fields["challenger"] = Tap("Who is calling out?", options)
        else:
            options = [option for option in options if option.value is not own]
        self.fields["challenged"] = Tap("Who is called out?", options)
        self.fields["promo"] = Remark("Promo", "Say it in character")

    def terms(self) -> dict[str, str]:
        """As `call_out` takes them."""
        said = self.cleaned_data
        challenger = said.get("challenger", self._own)
        assert challenger
        return {"challenger": challenger.name, "challenged": said["challenged"].name, "promo": said["promo"]}
