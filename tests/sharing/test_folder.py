import errno
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from league.refusal import Refusal
from league.sharing.folder import replacing_book
from tests.real_server import ROOT
from tests.sharing.published import files_in

OLD = {"index.html": b"old", "cards/1.html": b"old", "players/1.html": b"old"}
NEW = {"index.html": b"new", "cards/1.html": b"new", "cards/2.html": b"new"}


def put(folder, book):
    with replacing_book(folder) as write:
        for name, content in book.items():
            write(name, content)


def book_in(folder):
    return {name: content for name, content in files_in(folder).items() if name != ".ringside-published"}


@pytest.fixture
def folder(tmp_path):
    put(tmp_path / "deep" / "book", OLD)
    return tmp_path / "deep" / "book"


def test_a_second_book_replaces_the_first_and_leaves_what_hosts_and_file_managers_keep(folder):
    kept = dict.fromkeys([".git/HEAD", "CNAME", ".DS_Store", "cards/Thumbs.db", "cards/._1.html"], b"kept")
    (folder / ".git").mkdir()
    for name, content in kept.items():
        (folder / name).write_bytes(content)
    put(folder, NEW)
    put(folder, NEW)
    assert book_in(folder) == NEW | kept


def test_a_folder_of_stale_pages_goes_with_them(folder):
    (folder / "players/.DS_Store").touch()
    put(folder, NEW)
    assert sorted(path.name for path in folder.iterdir()) == [".ringside-published", "cards", "index.html"]


@pytest.mark.parametrize("name", ["notes.txt", "cards/2.html", "holiday/", "cards/CNAME"])
def test_anything_else_is_named_and_nothing_changes(folder, name):
    (folder / name).mkdir() if name.endswith("/") else (folder / name).write_text("mine")
    before = files_in(folder)
    with pytest.raises(Refusal, match=f"holds {name.rstrip('/')}, which Ringside did not publish"):
        put(folder, NEW)
    assert files_in(folder) == before


def test_somebody_elses_site_is_refused_though_its_names_are_the_books(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(Refusal, match=r"holds index\.html"):
        put(tmp_path, NEW)
    with pytest.raises(Refusal, match=r"index\.html is a file"):
        put(tmp_path / "index.html", NEW)
    assert files_in(tmp_path) == {"index.html": b"mine"}


@pytest.mark.skipif(os.name == "nt", reason="Making a link needs a privilege")
def test_no_link_and_no_line_of_the_list_reaches_outside_the_folder(folder, tmp_path):
    (tmp_path / "diary.txt").write_text("mine")
    with (folder / ".ringside-published").open("a") as names:
        names.write(f"../../diary.txt\n{tmp_path / 'diary.txt'}\n")
    put(folder, NEW)
    (folder / "cards").rename(tmp_path / "elsewhere")
    (folder / "cards").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(Refusal, match="holds cards,"):
        put(folder, OLD)
    assert ((tmp_path / "diary.txt").read_text(), (tmp_path / "elsewhere/1.html").read_text()) == (
        "mine",
        "new",
    )


def test_a_full_disk_leaves_the_old_book_or_no_folder(folder, tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = files_in(folder)
    monkeypatch.setattr(Path, "write_bytes", full)
    for target in (folder, tmp_path / "new"):
        with pytest.raises(OSError, match="No space"):
            put(target, NEW)
    assert (files_in(folder), (tmp_path / "new").exists()) == (before, False)


def trouble_at_move(monkeypatch, number, trouble):
    replace, moves = Path.replace, iter(range(99))

    def troubled(path, target):
        if next(moves) == number:
            trouble()
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", troubled)


def visible(folder):
    return {name: content for name, content in files_in(folder).items() if not name.startswith(".")}


@pytest.mark.parametrize("move", range(8))
def test_a_move_that_is_denied_leaves_all_of_the_old_book(folder, monkeypatch, move):
    def deny():
        raise PermissionError(errno.EACCES, "Permission denied")

    before = files_in(folder)
    trouble_at_move(monkeypatch, move, deny)
    with pytest.raises(PermissionError):
        put(folder, NEW)
    assert files_in(folder) == before


def test_a_read_only_part_is_named_before_anything_changes(folder, monkeypatch):
    # The tests may run as root, for whom nothing is read-only.
    monkeypatch.setattr(os, "access", lambda path, _: Path(path).name != "players")
    with pytest.raises(Refusal, match="players is read-only"):
        put(folder, NEW)
    assert book_in(folder) == OLD


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("move", [1, 6])
def test_a_run_that_is_stopped_while_it_moves_files_finishes_first(folder, monkeypatch, move, stop):
    seen = []

    def stopped(*_):
        seen.append(visible(folder))
        raise SystemExit

    trouble_at_move(monkeypatch, move, lambda: signal.raise_signal(stop))
    usual = signal.signal(stop, stopped)
    try:
        with pytest.raises(SystemExit):
            put(folder, NEW)
    finally:
        signal.signal(stop, usual)
    assert seen == [NEW]


KILLED = """
import os, pathlib, sys
from league.sharing.folder import replacing_book
replace, moves = os.replace, iter(range(99))
os.replace = lambda *paths: os._exit(9) if next(moves) == int(sys.argv[2]) else replace(*paths)
with replacing_book(pathlib.Path(sys.argv[1])) as write:
    for name, content in BOOK.items():
        write(name, content)
"""
NO_LINKS = """
import os
def refuse(*_): raise PermissionError
os.link = refuse
"""


def kill_at_move(folder, move, *, on_a_disk_with=""):
    code = on_a_disk_with + KILLED.replace("BOOK", repr(NEW))
    assert subprocess.run([sys.executable, "-c", code, folder, str(move)], cwd=ROOT).returncode == 9


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot exchange two folders")
@pytest.mark.parametrize("move", [1, 4, 7])
def test_a_run_killed_outright_leaves_the_whole_old_book_and_the_checkout(folder, move):
    (folder / ".git").mkdir()
    (folder / ".git/HEAD").write_bytes(b"mine")
    kill_at_move(folder, move)
    assert (visible(folder), (folder / ".git/HEAD").read_bytes()) == (OLD, b"mine")
    put(folder, NEW)
    assert (book_in(folder), list(folder.parent.iterdir())) == (NEW | {".git/HEAD": b"mine"}, [folder])


@pytest.mark.parametrize("move", [1, 4, 5, 7])
def test_with_no_stand_in_a_killed_run_mixes_no_pages_and_the_next_makes_the_book_whole(folder, move):
    kill_at_move(folder, move, on_a_disk_with=NO_LINKS)
    assert len(set(visible(folder).values())) <= 1
    with pytest.raises(KeyboardInterrupt), replacing_book(folder):
        raise KeyboardInterrupt
    assert book_in(folder) in (OLD, NEW)


def test_a_second_run_says_why_not_and_spoils_nothing_of_the_first(folder):
    with replacing_book(folder) as write:
        write("index.html", b"new")
        with pytest.raises(Refusal, match="Ringside is already publishing into"):
            put(folder, OLD)
        write("cards/1.html", b"new")
    assert book_in(folder) == {"index.html": b"new", "cards/1.html": b"new"}


def test_a_shell_that_is_in_the_folder_sees_the_new_book(folder, monkeypatch):
    monkeypatch.chdir(folder)
    put(folder, NEW)
    assert book_in(Path()) == NEW
