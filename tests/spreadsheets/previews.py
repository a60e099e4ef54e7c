"""Using the preview through the test client, as a browser would."""

from lxml import html


def _form(page):
    return html.fromstring(page.text).get_element_by_id("form")


def fields_of(page):
    return {name: value or "" for name, value in _form(page).form_values()}


def tap(page, words, typed=()):
    """Sends the form by the first button that begins with these words."""
    form, typed = _form(page), dict(typed)
    buttons = form.getroottree().iter("button")
    button = next(one for one in buttons if " ".join(" ".join(one.itertext()).split()).startswith(words))
    assert typed.keys() <= set(form.inputs.keys())
    pressed = {button.get("name"): button.get("value")} if button.get("name") else {}
    return page.client.post(form.action, fields_of(page) | typed | pressed)
