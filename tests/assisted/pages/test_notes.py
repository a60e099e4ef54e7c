from league.campaigns.actions import set_switches
from league.models import Entry, Match
from league.record_book.queries.book import Book
from league.table.queries.board import load_board
from league.table.queries.pending import load_pending
from tests.assisted.pages.screen import roll
from tests.web.markup import squeezed


def test_a_note_and_stars_are_saved_with_the_result_and_offered_again_after_its_undo(screen, night):
    roll(screen.begin()).press("Save result", note="Off the top rope", stars="4")
    assert Match.live.values_list("note", "stars").get() == ("Off the top rope", 4)
    night.undo(Entry.objects.latest("revision"))
    assert "Off the top rope</textarea>" in screen.look().answer.text
    assert 'name="stars" value="4" checked' in squeezed(screen.answer.text)


def test_a_note_is_not_lost_when_another_phone_saves_the_result_first(screen, night):
    roll(screen.begin())
    address = night.url("pending-save", load_pending(night.table).row.pk)
    screen.press("Save result", note="Robbery.", stars="2")
    page = screen.client.post(address, {"note": "Justice.", "stars": "5"}, follow=True)
    assert "It is paid once." in page.text
    assert Match.live.values_list("note", "stars").get() == ("Robbery. Justice.", 2)
    page = screen.client.post(address, {"note": "x" * 500}, follow=True)
    assert f"Yours is not saved: “{'x' * 500}”" in page.text


def test_a_promo_from_the_board_is_read_out_before_the_answer(owner_client, night):
    set_switches(night.campaign, booking_board=True)
    owner_client.post(night.url("reveal"), {"event": night.card("Rumble").id})
    [slot], ana, bo = load_board(night.table).slots, night.player("Ana").id, night.player("Bo").id
    owner_client.post(night.url("pawn"), {"slot": slot.id, "player": ana})
    challenge = {"challenged": bo, "offer": 0, "accepted": "wait", "promo": "<Face me>"}
    assert (
        "&lt;Face me&gt;"
        in owner_client.post(night.url("board-challenge", slot.id), challenge, follow=True).text
    )
    owner_client.post(night.url("answer", load_board(night.table).callouts[0].id), {"accepted": "no"})
    assert [line.promo for line in Book(night.campaign).challenges] == ["<Face me>"]


def test_a_note_on_the_last_match_is_not_lost_when_another_phone_ends_the_night(screen, night):
    roll(screen.begin())
    address = night.url("pending-save", load_pending(night.table).row.pk)
    screen.press("Save result")
    night.end()
    page = screen.client.post(address, {"note": "Justice.", "stars": "5"}, follow=True)
    assert "It is paid once." in page.text
    assert Match.live.values_list("note", "stars").get() == ("Justice.", 5)
