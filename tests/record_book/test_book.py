import datetime
from dataclasses import replace

from django.db import transaction

from league.cards.queries.decks import PLAYERS, WRESTLERS
from league.corrections.actions.merging import merge
from league.matches.actions import record_match
from league.models import PastReign, Session
from league.record_book.queries import card_history, takings
from league.record_book.queries.all_time import records_broken
from league.record_book.queries.book import Book
from league.record_book.queries.careers import careers
from league.record_book.queries.charts import cash_chart
from league.record_book.queries.opening import open_book
from league.record_book.queries.players import campaign_standings
from league.record_book.queries.rankings import power_rankings
from league.record_book.queries.recaps import recap
from league.record_book.queries.rivalries import rivalries
from league.record_book.queries.search import search, search_pairing
from league.record_book.queries.set_up import load_set_up
from league.record_book.queries.takings import earnings
from league.record_book.queries.timelines import belt_charts, earlier_charts, timeline
from league.spreadsheets.importing import import_file

NEXT_WEEK = datetime.date(2026, 3, 21)


def told(group):
    book = open_book(group.campaign)
    return [str(beat.words) for beat in recap(book, book.nights[-1]).beats]


def career_of(group, name):
    return careers(open_book(group.campaign))[group.card(name).id]


def test_the_recap_tells_of_titles_upsets_streaks_and_ducks(night):
    night.end()
    night.usual_night(NEXT_WEEK)
    for loser in ("Doc", "Kid", "Doc"):
        night.match("Ox", loser)
    night.challenge("Ana", "Cy", 2, accepted=False)
    long_shot = replace(night.proposal("Rex", "Ox", event="Rumble"), red_odds=0.125)
    record_match(night.stamp(), table=night.table, proposal=long_shot)
    night.end()
    assert told(night) == [
        "Bo won the night with $31, $16 clear of Ana. That makes 2 in a row.",
        "Rex beat Ox to win the World title, ending a reign of 3 defences.",
        "Given a chance of just 12%, Rex stunned Ox at Rumble.",
        "Rex ended Ox’s run of 3 straight wins.",
        "Cy ducked Ana’s $2 challenge.",
    ]


def test_a_belt_that_keeps_moving_gets_one_sentence(night):
    night.end()
    night.usual_night(NEXT_WEEK)
    stories = []
    for winner, loser in (("Rex", "Ox"), ("Ox", "Rex"), ("Doc", "Ox"), ("Kid", "Doc")):
        night.match(winner, loser)
        stories.append(told(night)[0])
    night.vacate("World")
    assert [*stories[1:], told(night)[0]] == [
        "Ox lost the World title to Rex, and won it straight back.",
        "Doc ended up with the World title, after it passed from Ox to Rex to Ox.",
        "Kid went home with the World title, which changed hands 4 times.",
        "Kid vacated the World title.",
    ]


def test_a_night_on_goals_may_have_no_winner(group):
    group.rules(win_by="goals")
    group.usual_night().end(Ana=False)
    assert told(group)[0] == "No goal was met, so nobody won the night."
    assert [total.nights_won for total in campaign_standings(open_book(group.campaign))] == [0, 0, 0]


def test_a_no_contest_leaves_a_streak_standing(night):
    night.match("Rex", "Doc")
    record_match(night.stamp(), table=night.table, proposal=replace(night.proposal("Doc", "Rex"), winner=""))
    night.match("Rex", "Doc")
    rex = career_of(night, "Rex")
    assert (rex.streak.length, str(rex.record), rex.record.no_contests) == (2, "2–0", 1)


def test_a_backdated_night_lands_where_it_belongs(night):
    night.match("Rex", "Doc")
    night.end()
    night.usual_night(datetime.date(2025, 1, 1)).match("Doc", "Rex")
    assert [streak.winning for streak in career_of(night, "Rex").streaks] == [False, True]


def test_merged_wrestlers_and_players_share_one_career(night):
    night.match("Rex", "Doc")
    night.end()
    night.start("Anna", "Bo", date=NEXT_WEEK)
    night.draft(Anna=["Mags"], Bo=["Doc"])
    night.next_round()
    night.match("Mags", "Doc")
    night.end()
    for deck, duplicate, into in ((WRESTLERS, "Mags", "Rex"), (PLAYERS, "Anna", "Ana")):
        merge(
            night.stamp(),
            duplicate=deck.find(night.campaign, duplicate),
            into=deck.find(night.campaign, into),
        )
    book = open_book(night.campaign)
    rex = career_of(night, "Rex")
    assert (rex.streak.length, earnings(book)[rex.wrestler.id]) == (2, 18)
    assert [(k.player.name, len(k.nights)) for k in takings.income(book, rex.wrestler).keepers] == [
        ("Ana", 2)
    ]
    assert (campaign_standings(book)[0].nights_won, len(rivalries(book))) == (2, 1)
    assert [str(hit.subject) for hit in search(book, "mags")] == ["Rex"]


def test_a_book_is_kept_until_the_records_change(night):
    entry = night.match("Rex", "Doc")
    assert open_book(night.campaign) is open_book(night.campaign)
    assert career_of(night, "Rex").record.wins == 1
    night.undo(entry)
    assert career_of(night, "Rex").record.wins == 0


def test_a_rolled_back_entry_leaves_no_trace_on_the_next_one_at_its_revision(night):
    with transaction.atomic():
        night.match("Rex", "Doc")
        assert career_of(night, "Rex").record.wins == 1
        transaction.set_rollback(True)
    night.match("Doc", "Rex")
    assert str(career_of(night, "Rex").record) == "0–1"


def test_a_card_can_be_seen_as_it_stood(night):
    night.match("Rex", "Doc")
    night.stick("Chair", "Rex")
    night.match("Ox", "Rex")
    night.end()
    night.edit("wrestlers", "Rex", name="King Rex", height="6 ft")
    night.start("Ana", "Bo", date=NEXT_WEEK)
    night.stick("Boots", "King Rex")
    pk, today = night.card("King Rex").id, open_book(night.campaign)
    then = Book(night.campaign, Session.live.get(number=1))
    face = card_history.face_then(then, then.catalogue.cards[pk])
    assert (face.name, face.height, [sticker.name for sticker in face.stickers]) == ("Rex", "6 ft", ["Chair"])
    assert [str(story.words) for story in card_history.sticker_stories(today, today.catalogue.cards[pk])] == [
        "Stuck on in the draft of session 2.",
        "Stuck on in round 1 of session 1, after beating Doc. Record with it: 0–1. "
        "Covered by Boots in the draft of session 2.",
    ]


def test_a_level_feud_over_a_belt_is_hotter_than_a_longer_one_sided_one(night):
    for winner, loser in (("Rex", "Ox"), ("Ox", "Rex"), *[("Kid", "Doc")] * 3):
        night.match(winner, loser)
    assert [str(pair.story) for pair in rivalries(open_book(night.campaign))] == [
        "All square after 2 meetings and 2 title changes. Ox won the last, in session 1.",
        "Kid leads after 3 meetings, and won the last, in session 1.",
    ]


def test_the_retired_are_not_ranked(night):
    night.match("Rex", "Doc")
    night.edit("wrestlers", "Rex", retired=True)
    assert [(row.rank, row.wrestler.name) for row in power_rankings(open_book(night.campaign))] == [
        (1, "Doc")
    ]


def test_search_ignores_case_and_accents_and_puts_names_first(night):
    night.add("wrestlers", "Señor Memphis")
    book = open_book(night.campaign)
    assert [str(hit.subject) for hit in search(book, "MEMPHIS")] == [
        "Señor Memphis",
        "Rex",
        "Delta",
        "Rumble",
    ]
    assert [hit.kind for query in ("senor", "march 2026", "chair", "") for hit in search(book, query)] == [
        *("Wrestler", "Session", "Sticker")
    ]
    assert search_pairing(book, "rex vs. OX").other.name == "Ox"


def test_a_pairing_prefers_whole_words_and_knows_former_names(group):
    group.add("wrestlers", "Junie Jukebox")
    group.edit("wrestlers", "Rex", name="King")
    pair = search_pairing(open_book(group.campaign), "rex v ox")
    assert (pair.one.name, pair.other.name) == ("King", "Ox")


def test_imported_reigns_are_drawn_by_their_dates(group):
    rows = b"World,Rex,2001-01-01\nWorld,Ox,\nWorld,Doc,2001-01-31\nTV,Kid,2000-05-05"
    import_file(group.stamp(), "titles", b"title,champion,date\n" + rows)
    [chart] = earlier_charts(open_book(group.campaign))
    lowest_first = sorted(
        (b for column in chart.columns for b in column.blocks), key=lambda b: -b.y - b.height
    )
    assert [block.label for block in lowest_first] == ["Kid", "Rex", "Ox", "Doc"]
    assert [year for year, _ in chart.years] == [2000, 2001]
    import_file(group.stamp(), "titles", b"champion,days\nRex,30\nOx,10", title="World")
    assert [bar.width for bar in timeline(group.lineage("World"))] == [75, 25]


def test_an_unnumbered_reign_holds_no_record_for_a_night_to_break(group):
    rows = b"champion,defences\nRex,1\nKid,9\nDoc,0"
    import_file(group.stamp(), "titles", rows, title="TV")
    PastReign.live.filter(ring_name="Kid").update(counted=False)
    group.usual_night()
    group.match("Doc", "Rex")
    group.match("Doc", "Kid")
    book = open_book(group.campaign)
    [record] = records_broken(book, book.nights[-1])
    assert (record.figure, str(record.holders), record.old_figure) == ("2", "Doc with the TV title", "1")


def test_each_reign_on_the_timeline_sits_above_the_one_before(night):
    night.match("Rex", "Ox")
    night.vacate("World")
    book = open_book(night.campaign)
    [[column]] = (chart.columns for chart in belt_charts(book, book.nights))
    assert [(block.label, block.y, block.height) for block in column.blocks] == [
        *(("Ox", 72, 24), ("Rex", 48, 24), ("Vacant", 24, 24))
    ]


def test_level_players_labels_do_not_overlap_on_the_cash_chart(night):
    assert cash_chart(night.table) is None
    night.match("Rex", "Doc", purses=(0, 0))
    heights = sorted(line.label_y for line in cash_chart(night.table).lines)
    assert heights == [144, 157, 170]


def test_the_set_up_sheet_knows_the_dormant_champion_and_the_uncovered_stickers(night):
    for sticker in ("Chair", "Boots"):
        night.stick(sticker, "Rex")
    night.end()
    night.start("Ana", "Bo", date=NEXT_WEEK)
    night.end()
    set_up = load_set_up(night.campaign)
    [(_, [rex])] = set_up.stickered
    assert [(line.belt.name, line.dormant, line.last_held) for line in set_up.belts] == [
        *(("World", True, 1), ("TV", False, None))
    ]
    assert ([sticker.name for sticker in rex.stickers], set_up.suspended) == (["Boots"], None)
