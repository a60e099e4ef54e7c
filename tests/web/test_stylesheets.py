"""The stylesheets, against the oldest browsers that docs/phones.md names.

The versions are those of MDN's browser-compat-data.
"""

import re
from pathlib import Path

import pytest

import league

STYLESHEETS = sorted((Path(league.__file__).parent / "static").rglob("*.css"))
# Safari 15.4 or Chrome 108 knows each only with -webkit- before it.
PREFIXED = {"user-select", "print-color-adjust", "backdrop-filter", "hyphens", "line-clamp", "mask-image"}
# A browser drops a declaration with one of these, and keeps the one before it.
NEWER_VALUES = re.compile(r"\b(safe |subgrid|color-mix\(|light-dark\(|oklch\(|\d(lh|cq[whib])\b)")
# It drops the whole rule for one of these.
NEWER_RULES = ("&", "@container", "@scope", "@starting-style", ":popover-open", ":user-invalid", " of .")


def rules():
    for path in STYLESHEETS:
        text = re.sub(r"/\*.*?\*/", "", path.read_text(encoding="utf-8"), flags=re.DOTALL)
        for selector, body in re.findall(r"([^{}]+)\{([^{}]*)\}", text):
            yield f"{path.name}: {selector.strip()}", re.findall(r"([\w-]+)\s*:\s*([^;]*[^;\s])", body)


def test_what_needs_a_prefix_has_its_twin():
    lacking = []
    for rule, declarations in rules():
        for name, value in declarations:
            if name in PREFIXED and (f"-webkit-{name}", value) not in declarations:
                lacking.append((rule, name))
    assert lacking == []


def test_a_newer_value_follows_one_that_older_browsers_know():
    lacking = []
    for rule, declarations in rules():
        given = set()
        for name, value in declarations:
            if NEWER_VALUES.search(value) and name not in given:
                lacking.append((rule, name))
            given.add(name)
    assert lacking == []


@pytest.mark.parametrize("syntax", NEWER_RULES)
def test_no_rule_is_too_new_to_be_read(syntax):
    assert [path.name for path in STYLESHEETS if syntax in path.read_text(encoding="utf-8")] == []
