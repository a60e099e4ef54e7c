import random
from contextlib import suppress

import pytest

from league.journal.queries.entries import last_entries
from league.models import Campaign, Entry, Session
from league.record_book.queries.night import load_night
from league.refusal import AlreadyRecorded, Refusal
from league.table.queries.table import load_table
from tests.journal.random_entries import random_entry
from tests.stored_rows import FACTS, standing_rows


def state(campaign):
    """Every live row, whole."""
    settings = Campaign.objects.filter(pk=campaign.pk).values().get() | {"revision": None}
    return settings, {model.__name__: standing_rows(model, campaign) for model in FACTS}


def assert_whole(campaign):
    for model in FACTS:
        for link in model._meta.concrete_fields:
            if link.related_model in FACTS:
                assert not model.live.filter(**{f"{link.name}__voided": True}).exists(), link
    sessions = Session.live.filter(campaign=campaign)
    assert sessions.filter(ended=False).count() <= 1
    for session in sessions:
        assert all(row.cash >= 0 for row in load_night(load_table(campaign, session)).standings)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.sweep
def test_undoing_any_entry_restores_the_earlier_state_exactly(group, seed):
    rng, history = random.Random(seed), []
    before = state(group.campaign)
    for _ in range(70):
        try:
            entry = random_entry(group, rng)
        except Refusal:
            assert state(group.campaign) == before
            continue
        after = state(group.campaign)
        history.append((before, entry, after))
        before = after
    assert len({entry.kind for _, entry, _ in history}) >= 8
    for before, entry, _ in reversed(history):
        assert last_entries(group.campaign).undo == entry
        group.undo(entry)
        assert state(group.campaign) == before, entry.summary
    for _, entry, after in history:
        assert last_entries(group.campaign).redo == entry
        group.redo(entry)
        assert state(group.campaign) == after, entry.summary


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.sweep
def test_undoing_and_redoing_in_any_order_leaves_the_records_whole(group, seed):
    rng, done = random.Random(seed), []
    for step in range(200):
        with suppress(Refusal):
            if done and rng.random() < 0.55:
                entry = Entry.objects.get(pk=rng.choice(done[-10:]).pk)
                (group.redo if entry.voided else group.undo)(entry)
            else:
                done.append(random_entry(group, rng))
        if step % 25 == 24:
            assert_whole(group.campaign)
    assert Entry.objects.filter(voided=True).exists()


def test_an_old_entry_can_be_undone_when_nothing_later_depends_on_it(night):
    first = night.match("Rex", "Doc")
    night.match("Ox", "Kid")
    night.undo(first)
    assert night.cash() == {"Ana": 4, "Bo": 9, "Cy": 0}


def test_undo_names_the_later_entry_that_depends_on_it(night):
    won = night.match("Rex", "Ox")
    night.match("Rex", "Doc")
    with pytest.raises(Refusal, match="“Rex beat Doc” came later"):
        night.undo(won)


def test_a_purse_that_has_been_spent_cannot_be_undone(night):
    purse = night.match("Rex", "Doc")
    night.pay("Ana", -9, "Fined")
    with pytest.raises(Refusal, match="Fined"):
        night.undo(purse)


def test_redo_names_the_entry_that_has_taken_its_place(night):
    won = night.match("Rex", "Ox")
    night.undo(won)
    night.match("Doc", "Ox")
    assert last_entries(night.campaign).redo is None
    with pytest.raises(Refusal, match="Doc beat Ox"):
        night.redo(won)


def test_undoing_twice_undoes_once(night):
    night.match("Ox", "Kid")
    last = night.match("Rex", "Doc")
    night.undo(last)
    with pytest.raises(AlreadyRecorded):
        night.undo(last)
    assert len(night.table.results) == 1


def test_neither_undo_nor_redo_crowns_somebody_who_has_lost_since(night):
    award = night.award("World", "Kid")
    loss = night.match("Doc", "Ox")
    with pytest.raises(Refusal, match="World title back to Ox, who has lost since"):
        night.undo(award)
    night.undo(loss)
    night.undo(award)
    night.match("Doc", "Kid")
    with pytest.raises(Refusal, match="World title back to Kid, who has lost since"):
        night.redo(award)
    assert night.champion("World") == "Ox"


def test_redo_does_not_ask_to_undo_the_round_that_it_just_asked_to_redo(night):
    first = night.match("Rex", "Ox")
    round_two = night.next_round()
    second = night.match("Doc", "Rex")
    for entry in (second, round_two, first):
        night.undo(entry)
    with pytest.raises(Refusal, match=r"Rex beat Ox.*Redo that first"):
        night.redo(second)
    for entry in (round_two, first, second):
        night.redo(entry)
    assert night.champion("World") == "Doc"
