import datetime
import io
import os
import re
import stat
import zipfile

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from league.assisted.actions.hands import draw_after_match, play_plot
from league.assisted.actions.pending import begin_match, pick_wrestler
from league.assisted.queries import load_hands
from league.cards.actions.cards import set_photo
from league.cards.queries.decks import DECKS
from league.computer.demo import ensure_demo
from league.models import Campaign, Device, Entry, Invite
from league.sharing.views import downloads
from league.sharing.views.publishing import publish
from tests.cast import FIRST_NIGHT
from tests.score_sheets.sheets import CASES, bring_in
from tests.sharing.published import Page, broken_links, files_in, server_parts
from tests.web.markup import squeezed


def published(campaign):
    files = {}
    publish(campaign, files.__setitem__)
    return files


def secrets_in(files, campaign):
    secrets = [
        *Invite.objects.values_list("code", flat=True),
        *Device.objects.values_list("key", flat=True),
        *Device.objects.values_list("make", flat=True),
        *Entry.objects.values_list("token", flat=True),
        *(campaign.mark, "csrf", "/join/", "/watch/", "sign-in", "bgstats"),
    ]
    tables = zipfile.ZipFile(io.BytesIO(files["records/tables.zip"]))
    everything = b" ".join([*files.values(), *map(tables.read, tables.namelist())])
    return [secret for secret in secrets if secret.encode() in everything]


@pytest.mark.sweep
def test_the_published_demo_has_no_broken_link_and_no_secret(db, tmp_path):
    ensure_demo()
    demo = Campaign.objects.get()
    Invite.objects.create(campaign=demo, kind="player", code="the-invite-code")
    Device.objects.create(campaign=demo, key="the-device-key", make="A Pixel of Ana’s")
    call_command("publish", "demo", str(tmp_path))
    files = files_in(tmp_path)
    assert (broken_links(tmp_path), server_parts(tmp_path), secrets_in(files, demo)) == ([], set(), [])
    assert [name for name, content in files.items() if b"Not in this copy" in content] == []
    kinds = {re.sub(r"\d+", "N", name) for name in files}
    assert kinds >= {"cards/N-v-N.html", "sessions/N-poster.png", "seasons/N-yearbook.html", "masks/N.svg"}


def test_a_book_published_during_play_is_whole_and_tells_nothing_that_is_hidden(
    night, player_client, tmp_path, capsys
):
    jpeg = io.BytesIO()
    Image.new("RGB", (480, 480)).save(jpeg, "JPEG")
    set_photo(night.stamp(), of=DECKS["wrestlers"].find(night.campaign, "Rex"), jpeg=jpeg.getvalue())
    night.edit("wrestlers", "Doc", name='<form><a href="/c/1/">Doc</a>')
    bring_in(night, (CASES / "galaxy/game-1.yaml").read_text(encoding="utf-8"))
    night.switch(plot_hands=True).match("Rex", "Ox")
    plots = [DECKS["plots"].find(night.campaign, name) for name in ("Run-in", "Swerve")]
    draw = load_hands(night.table).draws_due[0]
    draw_after_match(night.stamp(), table=night.table, draw=draw, cards=plots, gives=plots[1])
    play_plot(night.stamp(), table=night.table, player=night.player("Ana"), plot=plots[1])
    player_client(night, "Ana")
    Device.objects.update(make="A Pixel of Ana’s")
    pending = begin_match(
        night.table, event=night.card("Gala"), players=[night.player("Ana"), night.player("Bo")]
    )
    before = published(night.campaign)
    pick_wrestler(
        night.table, pending, side="red", wrestler=night.card("Kid"), picked_by=night.player("Ana").id
    )

    with CaptureQueriesContext(connection) as queries:
        call_command("publish", "friday", str(tmp_path))

    files = files_in(tmp_path)
    assert [
        query["sql"] for query in queries if re.match("INSERT|UPDATE|DELETE|.*FOR UPDATE", query["sql"])
    ] == []
    assert (broken_links(tmp_path), server_parts(tmp_path), secrets_in(files, night.campaign)) == (
        [],
        set(),
        [],
    )
    assert [name for name in before if files[name] != before[name]] == []
    assert [name for name, content in files.items() if b"Run-in" in content] == []
    assert b"Swerve" in files["sessions/1.html"]
    assert jpeg.getvalue() in files.values()
    assert b"Winner" in files["galaxy/games-1.html"]
    assert f"Published Friday as {len(files) - 1} files" in capsys.readouterr().out


def test_a_long_list_is_published_whole_on_three_pages_at_most(night, monkeypatch):
    monkeypatch.setattr("league.web.responses._FEWEST_PUBLISHED_ROWS", 1)
    for _ in range(11):
        night.match("Kid", "Doc")
    files, kid = published(night.campaign), night.card("Kid").id
    pages = [text for name, text in files.items() if re.match(rf"cards/{kid}(\.|-page)", name)]
    assert [squeezed(page.decode()).count("</b> beat <a") for page in pages] == [4, 4, 3]


def test_a_part_that_pages_share_is_right_on_each_of_them(night):
    night.match("Rex", "Ox", event="Rumble")
    night.end()
    night.usual_night(date=FIRST_NIGHT + datetime.timedelta(7))
    files, rumble, ana = published(night.campaign), night.card("Rumble").id, night.player("Ana").id
    at_the_rumble = f'S1 R1</a> · <a class="who" dir="auto" href="../cards/{rumble}.html">'
    assert at_the_rumble in squeezed(files[f"cards/{night.card('Rex').id}.html"].decode())
    assert at_the_rumble not in squeezed(files[f"cards/{rumble}.html"].decode())
    for number in (1, 2):
        ledger = files[f"sessions/{number}-cash-{ana}.html"].decode()
        assert set(re.findall(r"sessions/(\d)-cash", ledger)) == {str(number)}
    for name, tab in {"index": "Front page", "titles/index": "Titles", "records/index": "Records"}.items():
        assert re.findall('aria-current="page">([^<]+)', files[f"{name}.html"].decode()) == [tab]


def test_the_book_asks_nobody_to_add_a_card_or_log_a_result(group):
    words = b" ".join(published(group.campaign).values())
    assert re.findall(rb"Add them here|Add one|log a result|when you log", words) == []


def test_the_zip_unpacks_to_a_folder_that_can_be_published_into(group, spectator_client, tmp_path):
    answer = spectator_client(group).get(group.url("book-zip"))
    assert answer["Content-Disposition"] == 'attachment; filename="friday-record-book.zip"'
    archive = zipfile.ZipFile(io.BytesIO(answer.getvalue()))
    assert {stat.filemode(member.external_attr >> 16) for member in archive.infolist()} == {"-rw-r--r--"}
    archive.extractall(tmp_path)
    unpacked = files_in(tmp_path)
    assert broken_links(tmp_path) == []
    call_command("publish", "Friday", str(tmp_path))
    assert files_in(tmp_path) == unpacked


def test_one_zip_is_made_at_a_time(group, owner_client):
    with downloads._one_at_a_time:
        answer = owner_client.get(group.url("book-zip"))
    assert (answer.status_code, "already making" in answer.text) == (429, True)


def test_a_folder_that_cannot_be_made_is_refused_with_the_cause(group, tmp_path, capsys):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="1"):
        call_command("publish", "Friday", str(tmp_path / "file" / "book"))
    assert capsys.readouterr().err.startswith(f"Ringside cannot write {tmp_path / 'file' / 'book'}: ")


@pytest.mark.skipif(os.name == "nt", reason="Making a link needs a privilege")
def test_a_link_that_leads_to_itself_is_refused(group, tmp_path, capsys):
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(SystemExit, match="1"):
        call_command("publish", "Friday", str(tmp_path / "loop"))
    assert "Ringside cannot write" in capsys.readouterr().err


def test_the_almanac_in_one_file_needs_nothing_beside_it(night, owner_client):
    night.match("Rex", "Ox")
    night.end()
    night.usual_night(date=FIRST_NIGHT + datetime.timedelta(7)).match("Ox", "Rex")
    answer = owner_client.get(night.url("almanac-file"))
    page = Page(answer.text)
    assert answer["Content-Disposition"] == 'attachment; filename="friday-almanac.html"'
    assert {link[1:] for link in page.links if not link.startswith("data:")} <= page.ids
    assert {"#session-2", f"#card-{night.card('Rex').id}", f"#title-{night.belt('World').id}"} <= set(
        page.links
    )
    assert set(re.findall(r'url\("?([^;)]*)', answer.text)) == {"data:font/woff2"}
    assert page.tags.isdisjoint({"script", "button"})


SAVING_MEANWHILE = """
import subprocess, sys
from league.sharing.views.publishing import publish

campaign, files = Group.with_cast().campaign, {}

def write(name, content):
    if not files:
        command = [sys.executable, "-m", "companion", "import", "Friday", "wrestlers", "-"]
        subprocess.run(command, input=b"name\\nZed\\n", check=True, stdout=subprocess.DEVNULL)
    files[name] = content

for _ in range(2):
    publish(campaign, write)
    print(b"Zed" in files["roster/wrestlers.html"])
"""


def test_a_save_during_publishing_goes_through_and_shows_only_in_the_next_book(real_server):
    assert real_server.python(SAVING_MEANWHILE).split() == ["False", "True"]


IN_TWO_PROCESSES = """
import subprocess, sys
from unittest import mock
from league.sharing.views import publishing

group = Group.with_cast().usual_night()
group.match("Rex", "Ox", event="Rumble")
group.end()

def book(before_the_first_file=lambda: None, **options):
    files, draw = {}, publishing._Press.draw
    def write(name, content):
        if not files:
            before_the_first_file()
        assert name not in files
        files[name] = content
    with mock.patch.object(publishing._Press, "draw", autospec=True, side_effect=draw) as here:
        publishing.publish(group.campaign, write, **options)
    return files, len(files) - here.call_count

def rename():
    code = "import django; django.setup(); from league.models import *; from tests.cast import Group; "
    code += "Group(Campaign.objects.get()).edit('wrestlers', 'Rex', name='Zed')"
    subprocess.run([sys.executable, "-c", code], check=True)

alone, _ = book()
for meanwhile in (lambda: None, rename):
    files, drawn_elsewhere = book(meanwhile, two_processes=True)
    print(files == alone, drawn_elsewhere > 0)
"""


def test_two_processes_make_the_same_book_and_one_finishes_it_after_a_save(real_server):
    assert real_server.python(IN_TWO_PROCESSES).splitlines() == ["True True", "True False"]


def test_search_engines_are_turned_away_unless_the_owner_asks(night, owner_client, tmp_path):
    def asks_not_to_be_indexed(files):
        pages = [content for name, content in files.items() if name.endswith(".html")]
        return {b'<meta name="robots" content="noindex' in page.partition(b"<body")[0] for page in pages}

    call_command("publish", "Friday", str(tmp_path))
    assert asks_not_to_be_indexed(files_in(tmp_path)) == {True}
    zipped = zipfile.ZipFile(io.BytesIO(owner_client.get(night.url("book-zip")).getvalue()))
    assert asks_not_to_be_indexed({name: zipped.read(name) for name in zipped.namelist()}) == {True}
    call_command("publish", "Friday", str(tmp_path), "--allow-indexing")
    files = files_in(tmp_path)
    assert not any(b"noindex" in files[name] for name in ("index.html", "sessions/1.html"))
