import datetime

import pytest

from league.assisted.actions import board
from league.cards.queries.decks import WRESTLERS
from league.corrections.actions.merging import merge
from league.corrections.actions.nights import redate_night, swap_nights, void_night
from league.journal.queries.entries import last_entries
from league.journal.queries.invariants import campaign_problems
from league.models import Session
from league.record_book.queries.book import Book
from league.record_book.queries.night import load_night
from league.refusal import Overtaken, Refusal
from league.table.proposals import propose_challenge
from league.table.queries.board import load_board
from tests.corrections.corrector import amendment, correct, match_of, voiding
from tests.notes.cast import on_challenge, on_match, on_night, on_wrestler, write


def words_of(group):
    return [(result.note, result.stars) for result in Book(group.campaign).results]


def test_words_are_added_changed_cleared_and_undone(night):
    match = night.match("Rex", "Doc")
    first = on_match(night, match, note="  A chair\nappeared ", stars=4)
    assert first.summary == "Rex v Doc: wrote a note and rated 4 stars"
    assert words_of(night) == [("A chair appeared", 4)]
    changed = on_match(night, match, note="Two chairs")
    cleared = on_match(night, match, note="", stars=None)
    assert words_of(night) == [("", None)]
    with pytest.raises(Refusal, match="cleared the note and cleared the stars"):
        night.undo(changed)
    night.undo(cleared)
    assert words_of(night) == [("Two chairs", 4)]


@pytest.mark.parametrize(
    ("words", "cause"),
    [({"note": "x" * 501}, "500 characters at most; this has 501"), ({"stars": 6}, "not 6")],
)
def test_too_much_is_refused_with_the_limit(night, words, cause):
    with pytest.raises(Refusal, match=cause):
        on_match(night, night.match("Rex", "Doc"), **words)


def test_a_write_up_keeps_its_paragraphs(night):
    on_night(night, 1, write_up="One.\r\n\r\n\r\n\r\n  Two\x00.\nThree.", show_name="Ides\nof March")
    book = Book(night.campaign)
    assert (book.nights[0].show_name, book.write_ups) == ("Ides of March", {1: "One.\n\nTwo.\nThree."})


def test_of_the_best_rated_matches_the_last_is_the_match_of_the_night(night):
    played = [night.match("Rex", "Doc"), night.match("Kid", "Ox"), night.match("Doc", "Kid")]
    assert load_night(night.table).match_of_the_night is None
    for match, stars in reversed(list(zip(played, (4, 4, 3), strict=True))):
        on_match(night, match, stars=stars)
    assert load_night(night.table).match_of_the_night.winner_name == "Kid"


def test_words_never_block_an_undo_and_come_back_with_their_match(night):
    match = night.match("Rex", "Doc")
    on_match(night, match, note="A classic", stars=5)
    night.undo(match)
    assert words_of(night) == []
    assert list(campaign_problems(night.campaign)) == []
    with pytest.raises(Refusal, match="Rex v Doc has been undone"):
        on_match(night, match, stars=1)
    night.redo(match)
    assert words_of(night) == [("A classic", 5)]


def test_words_survive_a_correction_and_do_not_block_undoing_it(night):
    match = night.match("Rex", "Doc")
    night.end()
    on_match(night, match, note="A classic")
    corrected = correct(night, amendment(match, "Doc", "Kid"))
    on_match(night, match, stars=5)
    assert words_of(night) == [("A classic", 5)]
    night.undo(corrected)
    night.undo(correct(night, voiding(match)))
    night.undo(void_night(night.stamp(), session=night.table.session))
    assert words_of(night) == [("A classic", 5)]


def test_a_show_keeps_its_name_when_it_is_reordered_or_redated(night):
    night.end()
    night.usual_night().end()
    on_night(night, 1, show_name="First", write_up="Ours")
    earlier, later = Session.live.order_by("number")
    swap_nights(night.stamp(), earlier=earlier, later=later)
    assert Book(night.campaign).write_ups == {2: "Ours"}
    redate_night(night.stamp(), session=Session.live.get(number=2), date=datetime.date(2026, 1, 1))
    assert [(n.number, n.show_name) for n in Book(night.campaign).nights] == [(2, "First"), (1, "")]


def test_a_merge_never_makes_a_biography_too_long_to_edit(group):
    mags, kid = (WRESTLERS.find(group.campaign, name) for name in ("Mags", "Kid"))
    on_wrestler(group, "Mags", "m" * 2000)
    on_wrestler(group, "Kid", "k" * 2000)
    with pytest.raises(Refusal, match=r"2 characters too long\. Shorten one"):
        merge(group.stamp(), duplicate=mags, into=kid)
    on_wrestler(group, "Kid", "k" * 1998)
    merge(group.stamp(), duplicate=mags, into=kid)
    assert Book(group.campaign).biographies == {kid.pk: "k" * 1998 + "\n\n" + "m" * 2000}


@pytest.mark.parametrize(("own", "both"), [("", "Born in Tampa."), ("Flies.", "Flies.\n\nBorn in Tampa.")])
def test_a_merge_keeps_both_biographies(group, own, both):
    mags, kid = (WRESTLERS.find(group.campaign, name) for name in ("Mags", "Kid"))
    on_wrestler(group, "Mags", "Born in Tampa.")
    if own:
        on_wrestler(group, "Kid", own)
    merged = merge(group.stamp(), duplicate=mags, into=kid)
    assert Book(group.campaign).biographies == {kid.pk: both}
    from_an_old_page = write(group, mags, biography="One life.")
    assert Book(group.campaign).biographies == {kid.pk: "One life."}
    group.undo(from_an_old_page)
    group.undo(merged)
    assert Book(group.campaign).biographies[mags.pk] == "Born in Tampa."


def test_the_tables_undo_passes_over_words_about_other_nights(night):
    old = night.match("Rex", "Doc")
    night.end()
    tonight = night.usual_night().match("Kid", "Doc")
    on_wrestler(night, "Ox", "Large.")
    late = on_match(night, old, note="Still sore")
    assert last_entries(night.campaign).undo == tonight
    assert last_entries(night.campaign, any_notes=True).undo == late
    night.undo(late)
    assert last_entries(night.campaign).redo is None
    rated = on_match(night, tonight, stars=3)
    assert last_entries(night.campaign).undo == rated


def test_two_phones_clash_only_over_the_same_words(night):
    match = match_of(night.match("Rex", "Doc"))
    shown = night.campaign.revision
    write(night, match, night.stamp(author="Ana", based_on=shown), note="Robbery")
    write(night, match, night.stamp(author="Bo", based_on=shown), stars=2)
    with pytest.raises(Overtaken, match="Ana was first"):
        write(night, match, night.stamp(author="Cy", based_on=shown), note="Justice")
    assert words_of(night) == [("Robbery", 2)]


def test_a_promo_from_the_board_follows_its_challenge_through_the_answer_and_its_undo(night):
    board.reveal_events(night.stamp(), table=night.table, events=[night.card("Rumble")])
    table = night.table
    ana, bo, _ = table.players
    board.place_pawn(night.stamp(), table=table, slot=load_board(table).slots[0], player=ana)
    slot = load_board(table).slots[0]
    board.call_out(
        night.stamp(), table=table, slot=slot, challenged=bo, offer=1, answer=None, promo="Face me"
    )
    answer = propose_challenge(table, challenger=ana, challenged=bo, offer=1, accepted=False)
    called = load_board(table).callouts[0]
    answered = board.answer_callout(night.stamp(), table=table, called=called, answer=answer)
    assert [line.promo for line in Book(night.campaign).challenges] == ["Face me"]
    on_challenge(night, answered, "Face me, coward")
    night.undo(answered)
    assert load_board(night.table).callouts[0].promo == "Face me, coward"
