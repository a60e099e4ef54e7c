"""A program written against any release keeps working."""

from pathlib import Path

import pytest

from tests.releases import interface

RELEASES = sorted(Path(__file__).parent.glob("*/interface.txt"))
every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.parent.name)


def released(release, *kinds):
    lines = (line.split(" ", 2) for line in release.read_text().splitlines())
    found = [rest for kind, *rest in lines if kind in kinds]
    assert found
    return found


def is_there(path):
    try:
        interface.find(path)
    except (ImportError, AttributeError):
        return False
    return True


@every_release
def test_every_released_name_can_be_imported(release):
    assert [path for path, *_ in released(release, "module", "name", "call") if not is_there(path)] == []


@every_release
def test_every_released_call_is_accepted(release):
    calls = released(release, "call")
    assert [path for path, then in calls if not interface.accepts(interface.find(path), then)] == []


@every_release
def test_every_released_form_field_is_read(release):
    fields = released(release, "field")
    assert [(form, name) for form, name in fields if name not in interface.find(form).base_fields] == []


@every_release
def test_every_released_route_and_flag_is_there(release):
    now = [line.split(" ", 2)[1:] for line in (*interface.routes(), *interface.flags())]
    assert [line for line in released(release, "route", "flag") if line not in now] == []


@pytest.mark.parametrize(
    ("now", "kept"),
    [
        (lambda one, two=2, *, three: None, True),
        (lambda one, two=2, added=0, *, three=3, more=0: None, True),
        (lambda one, two, *, three: None, False),
        (lambda one, added=0, two=2, *, three: None, False),
        (lambda renamed, two=2, *, three: None, False),
        (lambda one, *, two=2, three: None, False),
        (lambda one, two=2, *, three, needed: None, False),
        (lambda one, two=2: None, False),
    ],
)
def test_the_check_tells_an_addition_from_a_break(now, kept):
    assert interface.accepts(now, "(one, two=, *, three)") is kept
