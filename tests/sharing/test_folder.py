import errno
import os
from pathlib import Path

import pytest

from league.refusal import Refusal
from league.sharing.folder import replacing_book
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


@pytest.mark.parametrize("moves", range(5))
@pytest.mark.parametrize("is_first", [True, False])
def test_a_run_killed_at_any_move_leaves_a_folder_that_the_next_accepts(folder, monkeypatch, moves, is_first):
    folder = folder.with_name("first") if is_first else folder
    replace, made = Path.replace, []

    def dying(path, target):
        if len(made) == moves:
            raise KeyboardInterrupt
        made.append(replace(path, target))

    with monkeypatch.context() as killed:
        killed.setattr(Path, "replace", dying)
        killed.setattr("shutil.rmtree", lambda *_, **__: None)
        with pytest.raises(KeyboardInterrupt):
            put(folder, NEW)
    put(folder, OLD)
    assert book_in(folder) == OLD
