import csv
import datetime
import io
import re
import zipfile

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from league.assisted.actions.board import reveal_events
from league.drawing.canvas import WIDTH
from league.drawing.lettering import fitted
from league.journal.actions.entries import journal_entry
from league.models import PastReign
from league.notes.actions import set_notes
from league.notes.call_outs import add_call_out
from league.record_book.tables import TABLES
from tests import carded
from tests.cast import FIRST_NIGHT, Group
from tests.corrections.corrector import amendment, correct

WHOLE_CAMPAIGN = (
    *("home", "records", "standings", "rankings", "rivalries", "all-time", "belt-timeline", "search"),
    *("titles", "set-up-sheet", "almanac", "book-tables", "book-tables-zip"),
)
AWKWARD = '=<i>"{0}" 😀 שלום 力士 ' + "W" * 170


def words(response):
    assert response.status_code == 200
    return " ".join(re.sub("<[^>]*>", "", response.text).split())


def every_page(group, wrestler="Rex", player="Ana"):
    cards = [group.card(name).id for name in (wrestler, "Ox", "Delta", "Rumble", "Mags")]
    return [
        *map(group.url, WHOLE_CAMPAIGN),
        *(group.url("card", pk) + query for pk in cards for query in ("", "?session=1")),
        *(group.url(name, 1) for name in ("session", "poster", "poster-image")),
        group.url("head-to-head", *cards[:2]),
        group.url("player", group.player(player).id),
        group.url("title", group.belt("World").id),
        group.url("search") + "?q=w",
    ]


def test_an_empty_campaign_says_how_to_fill_each_page(owner_client, group):
    pages = {name: owner_client.get(group.url(name)) for name in WHOLE_CAMPAIGN}
    assert {page.status_code for page in pages.values()} == {200}
    assert all('class="empty"' in pages[name].text for name in WHOLE_CAMPAIGN[:8])
    assert "Start session 1" in words(pages["home"])
    assert group.url("catch-up") in pages["home"].text


def test_a_spectator_can_follow_every_link_in_the_book(spectator_client, night):
    night.match("Rex", "Ox", event="Rumble", dice=4)
    night.match("Ox", "Rex")
    night.end()
    client = spectator_client(night)
    pages = {url: client.get(url) for url in every_page(night)}
    html = "".join(page.text for page in pages.values() if "html" in page["Content-Type"])
    linked = set(re.findall(r'<a [^>]*href="(/c/[^"#]*)', html)) - set(pages)
    pages |= {url: client.get(url, follow=True) for url in linked}
    assert {url: page.status_code for url, page in pages.items() if page.status_code != 200} == {}


def test_awkward_names_stay_text(owner_client, group):
    group.edit("wrestlers", "Rex", name=AWKWARD)
    group.start(AWKWARD, "Bo", goals={AWKWARD: AWKWARD})
    group.draft(**{AWKWARD: [AWKWARD, "Delta"], "Bo": ["Ox"]})
    group.award("World", "Ox")
    group.next_round()
    group.challenge("Bo", AWKWARD, 1, accepted=False)
    for _ in range(2):
        group.match(AWKWARD, "Ox", event="Rumble", dice=3)
    group.end(**{AWKWARD: True})
    pages = [owner_client.get(url) for url in every_page(group, AWKWARD, AWKWARD)]
    assert {page.status_code for page in pages} == {200}
    html = "".join(page.text for page in pages if "html" in page["Content-Type"])
    assert "=<i>" not in html and "=&lt;i&gt;&quot;{0}&quot;" in html
    [row, _] = csv.DictReader(io.StringIO(owner_client.get(group.url("book-table", "matches")).text))
    assert (row["winner"], row["titles_won"]) == (f"'{AWKWARD}", "World")


def test_what_is_not_in_this_campaign_is_not_found(owner_client, night):
    other = Group.with_cast("Other").usual_night()
    rex, delta = night.card("Rex").id, night.card("Delta").id
    urls = [
        night.url("card", other.card("Rex").id),
        night.url("player", other.player("Ana").id),
        night.url("title", other.belt("World").id),
        night.url("card", rex) + "?session=9",
        night.url("head-to-head", rex, rex),
        night.url("head-to-head", rex, delta),
        night.url("poster-image", 2),
        night.url("book-table", "secrets"),
    ]
    assert {owner_client.get(url).status_code for url in urls} == {404}


def test_long_lists_are_paged_and_any_page_number_will_do(owner_client, night):
    for _ in range(15):
        night.match("Rex", "Doc")
    url = night.url("card", night.card("Rex").id)
    assert "1–10 of 15" in words(owner_client.get(url, {"page": "x", "session": "y"}))
    assert "11–15 of 15" in words(owner_client.get(url, {"page": 99}))


def test_the_session_page_has_the_whole_running_order(spectator_client, night):
    night.challenge("Ana", "Bo", 0, accepted=False)
    night.match("Rex", "Ox", event="Rumble", dice=5)
    night.pay("Ana", -2, "Fined")
    night.trade("Kid", "Cy")
    night.end()
    night.stick("Chair", "Rex")
    assert (
        "Before the bell Ox was awarded the World title Round 1 Bo ducked Ana’s $0 challenge "
        "Rex beat Ox Won World Rumble Ana $9 · Bo $4 · Cy $5 from Delta "
        "Ana paid $2: Fined Kid went to Cy Afterwards New sticker for Rex: Chair"
    ) in words(spectator_client(night).get(night.url("session", 1)))


def test_a_correction_is_shown_on_its_match_and_changes_the_story(owner_client, night):
    entry = night.match("Rex", "Ox")
    night.end()
    assert "Rex takes the World title" in words(owner_client.get(night.url("home")))
    correct(night, amendment(entry, "Ox", "Rex"))
    assert "Ox takes the World title" in words(owner_client.get(night.url("home")))
    page = words(owner_client.get(night.url("session", 1)))
    assert re.search("Ox beat Rex Kept World .* Corrected .*Misread the sheet", page)


def test_a_suspended_session_can_be_set_up_again(owner_client, night):
    night.match("Rex", "Ox", event="Rumble")
    sheet = words(owner_client.get(night.url("set-up-sheet")))
    for expected in ("to resume session 1", "Events left: 2", "Played this round: Rumble", "Rex ◆ World $9"):
        assert expected in sheet
    assert "Resume session 1" in words(owner_client.get(night.url("home")))


def test_the_set_up_sheet_names_the_events_left_on_the_board(owner_client, night):
    reveal_events(night.stamp(), table=night.table, events=[*map(night.card, ("Rumble", "Fair", "Gala"))])
    night.match("Rex", "Ox", event="Rumble")
    assert "Events left: Fair, Gala." in words(owner_client.get(night.url("set-up-sheet")))


def test_the_set_up_sheet_gives_the_cash_that_is_carried(owner_client, night):
    night.match("Rex", "Ox")
    night.end()
    night.rules(carry_cash="yes")
    assert "Starting cash Ana, from session 1 $9" in words(owner_client.get(night.url("set-up-sheet")))


def test_a_history_from_before_ringside_shows_on_every_page(owner_client, group):
    with journal_entry(group.stamp(), "import") as writer:
        for order, name in enumerate(("Rex", None, "Ox")):
            wrestler = {"wrestler_id": group.card(name).id, "ring_name": name} if name else {}
            writer.add(PastReign(belt_id=group.belt("World").id, order=order, **wrestler))
    assert "World Ox First reign" in words(owner_client.get(group.url("home")))
    group.usual_night().match("Rex", "Ox")
    group.end()
    assert {owner_client.get(url).status_code for url in every_page(group)} == {200}
    assert "to win the World title for the second time" in words(owner_client.get(group.url("home")))


def test_every_table_is_in_the_zip_with_a_cell_for_each_column(owner_client, night):
    ran = {"challenger": "Bo", "challenged": "Ana", "promo": "Tonight."}
    add_call_out(night.stamp(), session=night.table.session, **ran)
    night.challenge("Ana", "Bo", 1, accepted=True)
    night.match("Rex", "Ox", event="Rumble", dice=5)
    night.stick("Chair", "Rex")
    carded.give(night, "Kid", "Tips", "you collect $1")
    carded.play(night, "Kid", "Doc")
    archive = zipfile.ZipFile(io.BytesIO(owner_client.get(night.url("book-tables-zip")).content))
    for slug, table in TABLES.items():
        header, *rows = csv.reader(io.StringIO(archive.read(f"{slug}.csv").decode("utf-8-sig")))
        assert header == table.columns
        assert {len(row) for row in rows} == {len(header)}, slug


def test_the_poster_is_a_png_that_grows_with_the_night(owner_client, night):
    def poster():
        return Image.open(io.BytesIO(owner_client.get(night.url("poster-image", 1)).content))

    before = poster()
    night.match("Rex", "Ox")
    after = poster()
    assert (after.format, after.width) == ("PNG", WIDTH)
    assert before.height < after.height


@pytest.mark.parametrize(
    ("name", "drawn"),
    [("Łucja Ñ", "Łucja Ñ"), ("Rex \U0001faf6", "Rex"), ("\U0001faf6", "?"), ("A\U00017000", "A?")],
)
def test_a_poster_draws_no_empty_boxes(name, drawn):
    assert "".join(text for text, _ in fitted(name, 40, 500).runs) == drawn


def test_a_long_name_is_cut_to_fit_the_poster():
    line = fitted(AWKWARD, 40, 300)
    assert 200 < line.width <= 300
    assert line.runs[-1][0].endswith("…")


def play_on(group):
    notes = {"show_name": f"Show {group.campaign.revision}"}
    set_notes(group.stamp(), topic=group.table.session, notes=notes)


def change_the_cards(group):
    """The earlier nights are then read again, and the last one apart from them."""
    group.add("plots", f"Plot {group.campaign.revision}")


@pytest.mark.parametrize(("change", "most"), [(play_on, 18), (change_the_cards, 28)])
def test_the_main_pages_take_few_queries_however_long_the_campaign(owner_client, group, change, most):
    def counts():
        found = []
        for url in (
            *map(group.url, ("home", "standings")),
            group.url("title", group.belt("World").id),
            group.url("card", group.card("Rex").id),
        ):
            owner_client.get(url)
            change(group)
            with CaptureQueriesContext(connection) as queries:
                owner_client.get(url)
            found.append(len(queries))
        return found

    owner_client.get(group.url("home"))
    seen = []
    for week in range(3):
        group.usual_night(FIRST_NIGHT + datetime.timedelta(weeks=week))
        group.match("Rex", "Ox", event="Rumble")
        group.stick("Chair", "Rex")
        group.end()
        seen.append(counts())
    assert seen[0] == seen[-1]
    assert max(seen[0]) <= most
