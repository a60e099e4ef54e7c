import pkgutil
import re
from importlib import import_module

import pytest
from django import forms
from django.http import QueryDict

import league
from league.cards.actions.cards import validate
from league.models import Card, Sticker
from league.refusal import Refusal
from league.web.fields import Form
from tests.web.crawling import crawl

DJANGOS_WORDS = re.compile("Ensure this|This field|Enter a |Select a valid|Null char|value must be")
SLIPS = ("", "-99999", "9" * 12, "1.5", "lots", "w" * 3000, "a\x00b")


def descendants(kind):
    return {kind}.union(*map(descendants, kind.__subclasses__()))


def test_every_form_is_built_on_the_one_that_rewords_errors():
    for module in pkgutil.walk_packages(league.__path__, "league."):
        import_module(module.name)
    ours = {kind for kind in descendants(forms.BaseForm) if kind.__module__.startswith("league.")}
    assert len(ours) > 40
    assert ours == descendants(Form)


@pytest.mark.sweep
def test_no_form_on_the_site_answers_a_slip_in_djangos_words(owner_client, night):
    night.match("Rex", "Ox")
    night.stick("Chair", "Rex")
    pages = [page for _, page in crawl(owner_client, night.url("table")) if page.context]
    shown = [page.context["form"] for page in pages if isinstance(page.context.get("form"), Form)]
    said = set()
    for form in shown:
        for slip in SLIPS:
            form.is_bound, form.data = True, QueryDict(mutable=True)
            form.data.update(dict.fromkeys(form.fields, slip))
            form.full_clean()
            said.update(message for messages in form.errors.values() for message in messages)
    assert len(set(map(type, shown))) > 20
    assert [message for message in said if DJANGOS_WORDS.search(message)] == []
    assert {"The most it can be is 20.", "Give a whole number, in digits.", "A name is needed."} <= said


@pytest.mark.parametrize(
    ("model", "values", "message"),
    [
        (Sticker, {"dice": 21}, "“21” will not do for dice. The most it can be is 20."),
        (Sticker, {"cash": -1000}, "“-1000” will not do for cash. The least it can be is -999."),
        (Card, {"spaces": "two"}, "“two” will not do for spaces. Give a whole number, in digits."),
        (Card, {"spaces": None}, "“None” will not do for spaces. This is needed."),
        (Card, {"height": "6" * 41}, "The height can have 40 characters at most."),
    ],
)
def test_a_value_that_reaches_an_action_is_refused_in_plain_words(model, values, message):
    with pytest.raises(Refusal) as refusal:
        validate(model, values)
    assert str(refusal.value) == message
