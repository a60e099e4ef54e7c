import pkgutil
from importlib import import_module

import pytest
from django import forms

import league
from league.cards.actions.cards import validate
from league.models import Card, Sticker
from league.refusal import Refusal
from league.web.fields import Form


def descendants(kind):
    return {kind}.union(*map(descendants, kind.__subclasses__()))


def test_every_form_is_built_on_the_one_that_rewords_errors():
    for module in pkgutil.walk_packages(league.__path__, "league."):
        import_module(module.name)
    ours = {kind for kind in descendants(forms.BaseForm) if kind.__module__.startswith("league.")}
    assert len(ours) > 40
    assert ours == descendants(Form)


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
