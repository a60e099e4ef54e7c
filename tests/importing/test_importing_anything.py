"""The one page for importing: what it recognises, what it asks, and where it hands over."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from lxml import html

from league.cards.starter import add_starter_set
from league.importing.recognising import FileType, file_type, table_kinds
from league.models import Campaign, Entry, Session
from league.spreadsheets.columns import KINDS
from league.spreadsheets.export import template_text
from tests.real_server import ROOT
from tests.spreadsheets.previews import tap

CASES = ROOT / "tests/cases"
NIGHT = "date: 2026-03-{day}\nplayers: [Ana, Bo]\nrounds: []\n"
CARD_SET = "wrestlers:\n  - {name: Gus, hometown: Tulsa}\n  - {name: Rex, hometown: Osaka}\n"


@pytest.fixture
def send(owner_client, group):
    def post(*contents, name="file", **fields):
        files = [SimpleUploadedFile(f"{name}{count or ''}", data) for count, data in enumerate(contents)]
        return owner_client.post(group.url("import-export"), {"file": files, **fields}, follow=True)

    return post


def choices(page):
    return html.fromstring(page.text).xpath("//button[@name='choice']/@value")


def test_every_score_sheet_card_set_and_backup_at_hand_is_known_without_its_name():
    expected = dict.fromkeys(CASES.glob("*/*.yaml"), FileType.SCORE_SHEET)
    expected |= dict.fromkeys(ROOT.glob("tests/releases/*/*.ringside"), FileType.BACKUP)
    expected[ROOT / "fixtures/starter.yaml"] = FileType.CARD_SET
    for suffix in ("csv", "txt", "md"):
        expected |= dict.fromkeys(CASES.glob(f"*/*.{suffix}"), FileType.TABLE)
    assert {path: file_type(path.read_bytes()) for path in expected} == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('{"date": "2026-03-14", "players": ["Ana", "Bo"]}', FileType.SCORE_SHEET),
        ("```yaml\n  players: [Ana, Bo\n  rounds:\n```", FileType.SCORE_SHEET),
        ('{"wrestlers": [{"name": "Rex"}]}', FileType.CARD_SET),
        ("Wrestlers: # ours\n- Rex", FileType.CARD_SET),
        ("wrestlers:\n  Rex:\n    hometown: Tulsa", FileType.CARD_SET),
        ("Wrestlers:\nRex\nOx", FileType.TABLE),
        ("name,text\nHeist,All players: pay $1", FileType.TABLE),
    ],
)
def test_text_is_known_as_people_write_it(text, expected):
    assert file_type(text.encode("utf-16")) == expected


@pytest.mark.parametrize("kind", KINDS)
def test_each_template_is_known_by_its_headings(kind):
    assert table_kinds(template_text(kind).encode())[0] == kind


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Name,Billed from\nRex,Tulsa", "wrestlers"),
        ("No.\tChampion\tDate\tEvent\tDays\n1\tRex\tMay 5, 1991\tRumble\t40", "titles"),
        ("Date,Winner,Loser,Winning player,Losing player\n2026-03-14,Rex,Ox,Ana,Bo", "matches"),
        ("Rex\nOx", None),
        ("Name,City\nRex,Tulsa", None),
        ("#,Name,Location,Notes\n1,Rex,Tulsa,Tall", None),
        ("Name,Text\nHeist,Take $2", None),
        ("Name,Height,Date won\nRex,6 ft,1991", None),
    ],
)
def test_a_table_has_a_kind_only_where_its_headings_leave_no_doubt(text, kind):
    assert table_kinds(text.encode())[0] == kind


def test_a_table_goes_to_its_preview_and_is_imported_from_there(send, group):
    preview = send(b"Name,Hometown\nGus,Tulsa")
    assert "Read as wrestlers" in preview.text
    assert "Gus" not in [card.name for card in group.catalogue().cards.values()]
    tap(preview, "Import")
    assert group.card("Gus").hometown == "Tulsa"


def test_a_bare_list_takes_one_tap_to_say_what_it_is(send, group):
    assert sorted(choices(send(rows="Gala Two\nBrawl"))) == sorted(KINDS)
    tap(send(rows="Gala Two\nBrawl", choice="events"), "Import")
    assert group.card("Brawl").kind == "event"


def test_a_pasted_table_is_read_from_the_clipboards_html(send):
    table = "<table><tr><th>Name<th>Height<tr><td>Gus<td>6 ft</table>"
    assert "Read as wrestlers" in send(rows="Name Height", html=table, html_text="Name Height").text


def test_score_sheets_go_in_together_or_pasted(send):
    send(*(NIGHT.format(day=day).encode() for day in (14, 21)))
    assert "Imported session 3" in send(rows=NIGHT.format(day=28)).text
    assert Session.live.count() == 3


@pytest.mark.parametrize(
    "second",
    [NIGHT.format(day=99), NIGHT.format(day=14) + "goals: {Ana: {text: Win}}"],
    ids=["refused", "asked about"],
)
def test_sheets_after_one_that_stops_are_named_and_can_be_sent_again(send, second):
    first, mended, third = (NIGHT.format(day=day).encode() for day in (14, 21, 28))
    page = send(first, second.encode(), third)
    assert "1 later sheet not imported: file2" in html.fromstring(page.text).text_content()
    assert Session.live.count() == 1
    assert "not imported" not in send(first, mended, third).text
    assert [night.date.day for night in Session.live.order_by("number")] == [14, 21, 28]


def test_a_mixed_handful_is_refused_whole(send):
    page = send(NIGHT.format(day=14).encode(), b"Name,Hometown\nGus,Tulsa")
    assert "one at a time" in page.text
    assert not Session.live.exists()


def test_a_card_set_says_what_it_would_do_first(send, group):
    assert "It adds 1 card and updates 1 card" in send(CARD_SET.encode()).text
    assert group.card("Rex").hometown != "Osaka"
    send(CARD_SET.encode(), choice="cards")
    assert group.card("Rex").hometown == "Osaka"
    group.undo(Entry.objects.latest("id"))
    assert group.card("Rex").hometown != "Osaka"


def test_a_backup_is_restored_only_after_a_tap(send, group, owner_client):
    backup = owner_client.get(group.url("backup")).getvalue()
    add_starter_set(group.stamp())
    assert choices(send(backup)) == ["replace", "copy"]
    assert group.card("Rex Granite")
    assert "Restored" in send(backup, choice="copy").text
    assert Campaign.objects.count() == 2
    assert group.card("Rex Granite")


def test_another_servers_backup_can_only_be_added(send):
    assert choices(send((ROOT / "tests/releases/0.2.0/everything.ringside").read_bytes())) == ["copy"]


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (b"%PDF-1.7", "rules.pdf", "This is a PDF"),
        (b"PK\x03\x04 and no more", "friday.ringside", "is not a Ringside backup"),
        (b"wrestlers:\n  - {name: Gus, colour: red}", "set.yaml", "cannot have “colour”"),
        ((CASES / "other/f1-play-log.json").read_bytes(), "plays.json", "another app’s play log"),
        (b"", "empty.csv", "The file is empty"),
    ],
    ids=["pdf", "backup", "card set", "play log", "empty"],
)
def test_what_cannot_go_in_is_refused_by_its_cause(send, data, name, cause):
    entries = Entry.objects.count()
    page = send(data, name=name)
    assert (page.status_code, Entry.objects.count()) == (422, entries)
    assert cause in page.text
