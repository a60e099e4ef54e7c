import pytest
import yaml

from league.corrections.actions.nights import redate_night
from league.models import Match, Session
from league.record_book.queries.book import Book
from league.refusal import Refusal
from league.score_sheets.document import read_document
from league.score_sheets.files import import_sheet, session_sheet
from league.score_sheets.parts import read_as
from league.score_sheets.same_night import Replacing
from league.score_sheets.session_shape import SessionSheet
from tests.cast import Group
from tests.notes.cast import on_challenge, on_match, on_night
from tests.score_sheets.sheets import OPENING, bring_in, one_round

AWKWARD = ["null", "1984", "- a: [b] # c", "*x &y !z '\"", "=1+1 <b>", "🔥 мир \u202e\ufffe", "```", "~"]
PLAIN = one_round(
    "challenge: {from: Ana, to: Bo, offer: 1, answer: accepted}", "match: {red: Rex, blue: Ox, winner: Rex}"
)


def notes_in(group):
    book = Book(group.campaign)
    [night], [result], [challenge] = book.nights, book.results, book.challenges
    return night.show_name, book.write_ups.get(1), result.note, result.stars, challenge.promo


@pytest.mark.parametrize("text", [" ".join(AWKWARD), *AWKWARD[:2]])
def test_notes_come_back_from_a_sheet_as_they_were_written(night, text):
    write_up = "\n\n".join([text, *AWKWARD])
    on_challenge(night, night.challenge("Ana", "Bo", 0, accepted=True), text)
    on_match(night, night.match("Rex", "Ox"), note=text, stars=4)
    on_night(night, 1, show_name=text, write_up=write_up)
    sheet, elsewhere = session_sheet(night.table.session), Group.with_cast("Elsewhere")
    bring_in(elsewhere, sheet)
    assert notes_in(elsewhere) == (text, write_up, text, 4, text)
    assert (yaml.safe_load(sheet)["show"], yaml.safe_load(sheet)["write_up"]) == (text, write_up)


def test_a_sheet_from_the_last_release_keeps_its_digest():
    digest = read_as(SessionSheet, read_document(PLAIN.encode())).digest()
    assert digest == "4aa58a033e7d2ceebf41b4f3a7ee18ada28c5e107a71dcd5bb0141f3d3a79c82"


def test_writing_about_a_night_does_not_let_its_sheet_in_again(night):
    match = night.match("Rex", "Ox")
    night.end()
    before = session_sheet(night.table.session)
    on_match(night, match, note="Later", stars=2)
    for sheet in (before, session_sheet(night.table.session)):
        assert bring_in(night, sheet).warnings == ["Skipped: this sheet is already here, as session 1."]


def test_a_skipped_sheet_says_when_its_notes_were_left_out(group):
    bring_in(group, PLAIN)
    skipped = bring_in(group, f"show: Ides of March\n{PLAIN}")
    assert "Some of its words or stars are not" in skipped.warnings[0]
    assert "replace the night" in skipped.warnings[0] and skipped.could_replace
    assert Session.live.count() == 1


def rated(*stars):
    return one_round(*(f"match: {{red: Rex, blue: Ox, winner: Rex, stars: {n}}}" for n in stars))


def test_a_replacement_can_move_stars_from_one_match_to_another(group):
    bring_in(group, rated(5, 1))
    import_sheet(group.stamp(), rated(1, 5).encode(), replacing=Replacing())
    assert list(Match.live.order_by("position").values_list("stars", flat=True)) == [1, 5]


def test_new_notes_never_bring_in_twice_a_night_whose_date_was_changed(group):
    session = bring_in(group, rated(5)).session
    redate_night(group.stamp(), session=session, date=session.date.replace(year=2020))
    skipped = import_sheet(group.stamp(), rated(4).encode(), replacing=Replacing())
    assert skipped.warnings[0].endswith("Add those on the session’s page.")
    assert Session.live.count() == 1


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (one_round("match: {red: Rex, blue: Ox, winner: Rex, stars: 9}"), "step 1.*from 1 to 5 stars, not 9"),
        (f"show: {'x' * 81}\n{OPENING}", r"show \(line 1\): A show name can have 80"),
    ],
)
def test_too_much_is_refused_with_its_place(group, sheet, cause):
    with pytest.raises(Refusal, match=cause):
        bring_in(group, sheet)


def test_text_that_yaml_would_cut_short_is_refused_until_it_is_quoted():
    with pytest.raises(Refusal, match="line 2: All from “#1” on would be lost"):
        read_document(b"goals:\n  Ana: Be #1 contender\n")
    quoted = read_document(b'goals:\n  Ana: "Be #1 contender"  # her third try\n')
    assert quoted.tree == {"goals": {"Ana": "Be #1 contender"}}
