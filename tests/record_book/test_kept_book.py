"""The book that builds on kept earlier nights, against one that reads everything afresh."""

import datetime
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import fields, is_dataclass
from threading import Barrier

import pytest
from django.db import connection, transaction
from django.db.models import Model
from django.test.utils import CaptureQueriesContext

from league.cards.actions.cards import find_or_add
from league.cards.queries.catalogue import CardFace, Person
from league.cards.queries.decks import BELTS, WRESTLERS
from league.commentary.queries.track_record import track_record_at, track_record_of
from league.corrections.actions.catching_up import Champion, catch_up
from league.corrections.actions.merging import merge
from league.corrections.actions.nights import redate_night, void_night
from league.journal.actions.entries import table_entry
from league.models import Belt, Card, EffectUse, Entry, Match, Payment, Player, Session
from league.notes.actions import set_notes
from league.record_book.queries import card_history, takings
from league.record_book.queries.book import Book
from league.record_book.queries.finishes import finishes
from league.record_book.queries.keeping import shared_property
from league.record_book.queries.opening import open_book
from league.record_book.queries.players import campaign_standings
from league.record_book.queries.rankings import power_rankings
from league.record_book.queries.recaps import recap
from league.record_book.queries.rivalries import pairings
from league.refusal import Refusal
from league.seasons.queries.book import season_books
from league.table.actions.awards import award_belt
from league.table.actions.seats import join_session
from tests.backups.archives import backed_up, restored
from tests.cast import FIRST_NIGHT
from tests.corrections import corrector
from tests.next_show.cast import bill, call, in_days, set_date
from tests.seasons.cast import day, end_season, numbered, short_night
from tests.unruly import Unruly

PARTS = [name for name, part in vars(Book).items() if isinstance(part, shared_property)]
WHOLE_PARTS = [name for name in PARTS if not name.startswith("new_") and name != "catalogue"]


def plain(value, book):
    """As values that compare equal from one book to another."""
    if isinstance(value, CardFace | Person):
        # Pages tell cards and players apart by identity.
        shelf = book.catalogue.cards if isinstance(value, CardFace) else book.catalogue.players
        assert shelf[value.id] is value
        return value.id
    if isinstance(value, Model):
        return [getattr(value, column.attname) for column in value._meta.concrete_fields]
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name), book) for field in fields(value)}
    if isinstance(value, dict):
        return {key: plain(each, book) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [plain(each, book) for each in value]
    return value


def figures(book):
    found = {name: getattr(book, name) for name in WHOLE_PARTS}
    for work_out in (finishes, campaign_standings, power_rankings, pairings, takings.earnings):
        found[work_out.__name__] = work_out(book)
    found["recaps"] = [recap(book, night) for night in book.nights]
    for card in book.catalogue.deck("wrestler")[:3]:
        found[card.id] = [
            takings.income(book, card),
            card_history.effect_records(book, card),
            card_history.names_outgrown(book, card),
        ]
    return plain(found, book) | {"catalogue": repr(book.catalogue)}


def assert_same(kept, fresh):
    expected = figures(fresh)
    for name, found in figures(kept).items():
        assert found == expected[name], name


def check(group):
    campaign = group.campaign
    campaign.refresh_from_db()
    kept, fresh = open_book(campaign), Book(campaign)
    assert_same(kept, fresh)
    assert track_record_of(kept) == track_record_of(fresh)
    for pk, season in season_books(kept).items():
        assert_same(season, season_books(fresh)[pk])
    if fresh.nights:
        table = group.table
        assert track_record_at(table) == track_record_of(Book(campaign, table.session))


class Meddler(Unruly):
    """Also changes the past in the middle of a night, checking the book as it goes."""

    def some(self, count, *actions):
        for _ in range(count):
            with suppress(Refusal):
                self.pick(actions)()
            # The first check reads the book, so that the second would find it out of date.
            if self.maybe(True):
                check(self.group)
                with suppress(Refusal):
                    self.pick(self.meddling())()
                check(self.group)

    def meddling(self):
        return (
            *(self.redo, self.correct, self.note, self.rename, self.merge_players, self.retire),
            *(self.end_season, self.preview, self.redate, self.use_an_effect, self.use_an_effect),
        )

    def any_of(self, model, **wanted):
        rows = model.objects.filter(campaign=self.group.campaign, **{"voided": False} | wanted)
        if not rows:
            raise Refusal("There is none.")
        return self.pick(list(rows.order_by("id")))

    def redo(self):
        self.group.redo(self.any_of(Entry, voided=True))

    def note(self):
        topic, column = self.pick([(Match, "note"), (Session, "show_name"), (Session, "write_up")])
        set_notes(self.group.stamp(), topic=self.any_of(topic), notes={column: str(self.random.random())})

    def rename(self):
        self.group.edit("players", self.any_of(Player).name, name=f"Renamed {self.random.random()}")

    def merge_players(self):
        duplicate = self.any_of(Player)
        into = self.group.add("players", f"Also {self.random.random()}")
        merge(self.group.stamp(), duplicate=duplicate, into=into)

    def retire(self):
        belt = self.any_of(Belt)
        self.group.edit("belts", belt.name, retired=not belt.retired)

    def end_season(self):
        number = self.any_of(Session).number
        end_season(self.group, number, f"To {number}", f"After {number}")

    def redate(self):
        date = FIRST_NIGHT + datetime.timedelta(days=self.random.randint(-1, 3))
        redate_night(self.group.stamp(), session=self.any_of(Session), date=date)

    def preview(self):
        with transaction.atomic():
            self.pick([self.correct, self.note, self.retire])()
            check(self.group)
            transaction.set_rollback(True)
        self.group.campaign.refresh_from_db()

    def use_an_effect(self):
        match = self.any_of(Match, session__ended=False)
        with table_entry(self.group.stamp(), "effect", self.group.table.moment) as writer:
            used = {"match": match, "card_id": match.red_id, "player_id": match.red_player_id}
            use = writer.add(EffectUse(**used, name="Low blow", decided=True))
            writer.add(Payment(**used, use=use, kind=Payment.Kind.EFFECT, amount=2))

    def night(self, date):
        super().night(date)
        check(self.group)


def merge_named(group, deck, duplicate, into):
    duplicate, into = (deck.find(group.campaign, name) for name in (duplicate, into))
    return merge(group.stamp(), duplicate=duplicate, into=into)


@pytest.mark.sweep
@pytest.mark.parametrize("seed", [3, 4])
def test_the_kept_book_agrees_with_a_fresh_one_whatever_is_done(group, seed):
    Meddler(group, seed).play(3)


@pytest.fixture
def second_night(group):
    """Ox beat Rex on the first night, and holds the World title. Both books have been read."""
    group.award("World", "Ox")
    short_night(group, 0, ("Ox", "Rex"), ("Kid", "Doc"))
    short_night(group, 7, ("Ox", "Kid"), end=False)
    check(group)
    return group


def test_play_reads_no_earlier_night_again(second_night, owner_client):
    group, earlier = second_night, open_book(second_night.campaign).earlier
    pages = [group.url("home"), group.url("card", group.card("Rex").id), group.url("big-screen")]
    for page in pages:
        owner_client.get(page)
    match = group.match("Rex", "Ox")
    set_notes(group.stamp(), topic=corrector.match_of(match), notes={"stars": 4})
    group.undo(group.stick("Chair", "Rex"))
    group.next_round()
    group.match("Rex", "Doc", non_title=True)
    group.end()
    with CaptureQueriesContext(connection) as asked:
        assert [owner_client.get(page).status_code for page in pages] == [200] * 3
    for query in asked:
        if 'FROM "league_match"' in query["sql"].partition("WHERE")[0]:
            assert re.search(rf'"session_id" = \(?{group.table.session.pk}\b', query["sql"])
    assert open_book(group.campaign).earlier is earlier
    check(group)


def test_dates_and_call_outs_read_no_earlier_night_again(second_night):
    group = second_night
    group.end()
    earlier = open_book(group.campaign).earlier
    set_date(group, 7)
    made = [call(group), call(group, promo="Again.")]
    assert list(map(str, bill(group).call_outs)) == ["Ana calls out Bo: “Again.”"]
    assert open_book(group.campaign).earlier is earlier
    for _ in range(2):
        group.start("Ana", "Bo", date=in_days(0))
        group.end()
    for entry in reversed(made):
        check(group)
        group.undo(entry)
    check(group)


def test_names_and_effects_that_come_up_in_play_are_in_the_book(second_night):
    group = second_night
    join_session(group.stamp(), table=group.table, name="Newcomer")
    check(group)
    _, stamp = find_or_add(group.stamp(), BELTS, "Hardcore")
    award_belt(stamp, table=group.table, belt=group.belt("Hardcore"), to=group.card("Kid"))
    check(group)
    _, stamp = find_or_add(group.stamp(), WRESTLERS, "Stranger")
    award_belt(stamp, table=group.table, belt=group.belt("TV"), to=group.card("Stranger"))
    check(group)
    with table_entry(group.stamp(), "match", group.table.moment) as writer:
        writer.append(Card.live.get(name="Rex"), "ability_effects", "roll 1 more die")
    check(group)


def test_merges_renames_dates_and_voided_nights_reach_the_earlier_ones(second_night):
    group = second_night
    for change in (
        lambda: group.edit("wrestlers", "Rex", name="King Rex"),
        lambda: merge_named(group, WRESTLERS, "Mags", "King Rex"),
        lambda: redate_night(group.stamp(), session=numbered(group, 2), date=day(-1)),
        lambda: merge_named(group, BELTS, "World", "TV"),
        lambda: corrector.change_the_past(group, void_night, session=numbered(group, 1)),
    ):
        entry = change()
        check(group)
        group.undo(entry)
        check(group)
        group.redo(entry)


def test_tonight_dated_before_another_night_and_back_may_change_that_night(group):
    group.award("World", "Ox")
    short_night(group, 7, ("Doc", "Rex"))
    short_night(group, 14, ("Rex", "Ox"), ("Doc", "Kid"), end=False)
    check(group)
    for on, later in ((0, "follow"), (14, "keep")):
        corrector.change_the_past(group, redate_night, later=later, session=numbered(group, 2), date=day(on))
    [world, *_] = open_book(group.campaign).lineages
    assert [reign.ring_name for reign in world.reigns] == ["Ox", "Doc", "Rex"]
    check(group)


def test_a_backdated_night_follows_the_switch_to_results_only(group):
    short_night(group, 7, ("Ox", "Rex"))
    short_night(group, 0, end=False)
    for results_only in (True, False):
        group.switch(results_only=results_only)
        assert open_book(group.campaign).nights[0].results_only == results_only
    check(group)


def test_a_belt_retired_after_the_bell_has_the_rounds_of_a_night_that_goes_on(second_night):
    group = second_night
    ending = group.end()
    group.edit("belts", "World", retired=True)
    group.undo(ending)
    check(group)
    group.next_round()
    check(group)
    assert open_book(group.campaign).lineages[0].reigns[-1].rounds == 3


def test_a_reign_from_before_the_records_gains_tonights_defences(group):
    catch_up(group.stamp(), champions=[Champion("World", "Ox")])
    short_night(group, 0, ("Ox", "Rex"))
    short_night(group, 7, ("Ox", "Rex"), end=False)
    check(group)
    group.match("Ox", "Kid")
    assert open_book(group.campaign).lineages[0].reigns[-1].defences_shown == "3+"


def test_a_restore_leaves_nothing_of_the_book_that_was_kept(second_night, settings, tmp_path):
    settings.RINGSIDE_DATA = tmp_path
    group, archive = second_night, backed_up(second_night.campaign)
    corrector.correct(group, corrector.voiding(Match.live.earliest("id").entry))
    check(group)
    restored(archive)
    check(group)
    assert len(open_book(group.campaign).results) == 3


def test_threads_that_read_a_part_at_once_get_the_same_one():
    both_reading = Barrier(2)

    class Shelf:
        @shared_property
        def part(self):
            both_reading.wait(timeout=10)
            return object()

    shelf = Shelf()
    with ThreadPoolExecutor(2) as threads:
        one, other = threads.map(lambda _: shelf.part, range(2))
    assert one is other is shelf.part
