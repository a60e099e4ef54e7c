from league.record_book.queries.book import Book
from league.spreadsheets.export import export_text
from tests.notes.cast import on_wrestler

LIFE = "=Born in a barn, “twice”.\n\nStill there."


def test_a_biography_goes_out_as_text_and_comes_back_whole(cast):
    assert "biography" not in export_text(cast.campaign, "wrestlers")
    on_wrestler(cast, "Rex", LIFE)
    exported = export_text(cast.campaign, "wrestlers")
    assert "\"'=Born in a barn" in exported
    on_wrestler(cast, "Rex", "")
    cast.bring("wrestlers", exported)
    cast.bring("wrestlers", "name,hometown\nRex,Leeds")
    cast.bring("wrestlers", "Name,Bio\nNew Kid,Arrived by bus.")
    lives = {cast.card("Rex").id: LIFE, cast.card("New Kid").id: "Arrived by bus."}
    assert Book(cast.campaign).biographies == lives
