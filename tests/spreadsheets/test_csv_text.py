import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from league.campaigns.actions import create_campaign
from league.models import Card
from league.spreadsheets.csv_text import csv_text, unguarded
from league.spreadsheets.export import export_text
from league.spreadsheets.importing import import_file
from tests.cast import Group

TEXTS = st.lists(st.text("a1=+-@'\" ,;|\t\n", max_size=8), min_size=1, max_size=3)


def formulas(text, separator):
    cells = []
    for row in csv.reader(io.StringIO(text), delimiter=separator):
        cells += row
    return [cell for cell in cells if cell.lstrip(' "').startswith(tuple("=+-@"))]


@pytest.mark.parametrize("separator", ",;\t|")
@given(row=TEXTS)
def test_no_text_is_a_formula_whatever_the_separator(separator, row):
    awkward = ["a;=1+1", 'b;"=1+1"', "c\n=1+1", "d\t@x", "e|-1"]
    assert formulas(csv_text([["name", *row, *awkward]]), separator) == []


@given(row=TEXTS)
def test_guarded_text_reads_back_as_it_was(row):
    (cells,) = csv.reader(io.StringIO(csv_text([row])))
    assert list(map(unguarded, cells)) == row


def test_cards_with_formulas_after_separators_import_back_unchanged(blank):
    values = {"ability": "Tough; +1 die\n-2 cash;'=x", "hometown": "b|=2", "skills": ["Power", "@home"]}
    blank.add("wrestlers", "a;=1+1", **values)
    other = Group(create_campaign(name="Other"))
    exported = export_text(blank.campaign, "wrestlers")
    import_file(other.stamp(), "wrestlers", exported.encode("utf-8-sig"))
    card = Card.live.get(campaign=other.campaign)
    assert (card.name, {name: getattr(card, name) for name in values}) == ("a;=1+1", values)
    assert formulas(exported, ";") == []
