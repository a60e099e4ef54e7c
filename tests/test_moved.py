import re
from importlib import import_module

from league.moved import MOVED
from tests.real_server import ROOT


def test_an_old_path_is_the_same_module_as_the_new_one():
    assert [old for old, new in MOVED.items() if import_module(old) is not import_module(new)] == []


def test_an_old_path_works_in_every_form_of_import():
    import league.records.table

    from league.records import table as old
    from league.records.play import table as new

    assert old is new is league.records.table
    assert new.__name__ == "league.records.play.table"


def test_the_source_uses_no_old_path():
    files = (
        path for package in ("league", "companion", "benchmarks") for path in (ROOT / package).rglob("*.py")
    )
    imports = (
        (path.name, re.findall(r"from ([\w.]+) import \(?([\w\s,]+?)(?:\)|$)", path.read_text("utf-8"), re.M))
        for path in files
    )
    stale = [
        (file, module)
        for file, found in imports
        for module, names in found
        if MOVED.keys()
        & {module, *(f"{module}.{name.split()[0]}" for name in names.split(",") if name.strip())}
    ]
    assert stale == []
