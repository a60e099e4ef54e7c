"""Changing the past through its pages: what a form comes filled in with, and what its preview says."""

from dataclasses import dataclass

from django.utils.datastructures import MultiValueDict
from lxml import html


def fields_of(page, form_id):
    """What a browser would send, with nothing touched."""
    sent = MultiValueDict()
    form = html.fromstring(page.text).get_element_by_id(form_id)
    for template in form.xpath(".//template"):
        template.drop_tree()
    for name, value in form.form_values():
        sent.appendlist(name, value)
    return dict(sent.lists())


def filled_in(client, url):
    """The match form of a Fix or an Insert."""
    return fields_of(client.get(url), "result")


@dataclass
class Preview:
    client: object
    url: str
    page: object

    @property
    def lines(self):
        """Its notes, and then each of its lines after its heading."""
        form = html.fromstring(self.page.text).get_element_by_id("form")
        lines = [note.text_content() for note in form.xpath("./div/p")]
        for section in form.xpath(".//div[h3]"):
            heading = section.find("h3").text_content()
            lines += [f"{heading}: {line.text_content()}" for line in section.iter("li")]
        return lines

    def answering(self, **answers):
        return preview(self.client, self.url, fields_of(self.page, "form") | answers)

    def post(self, **changes):
        return self.client.post(self.url, fields_of(self.page, "form") | {"step": "save", **changes})

    def save(self):
        saved = self.post()
        assert saved.status_code == 302, saved.text
        return saved


def preview(client, url, fields):
    page = client.post(url, fields)
    assert "What would change" in page.text, page.text
    return Preview(client, url, page)


def fix(client, url, **changes):
    """The preview of a Fix or an Insert, with those fields changed."""
    return preview(client, url, filled_in(client, url) | {"reason": "Misheard", **changes})
