"""The manual's links and pictures."""

import re
from urllib.parse import urlsplit

from tests.real_server import ROOT

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def relative_links(page):
    """Each as its file and its anchor."""
    for address in re.findall(r'(?:\]\(|src=")([^)"]+)', prose(page)):
        link = urlsplit(address)
        if not link.scheme:
            target = page.parent / link.path if link.path else page
            yield target.resolve(), link.fragment


def test_every_relative_link_and_anchor_resolves():
    broken = []
    for page in PAGES:
        for target, anchor in relative_links(page):
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {target.name}#{anchor}")
    assert broken == []


def test_the_readme_leads_to_every_page():
    linked = {target for target, _ in relative_links(ROOT / "README.md")}
    assert set(ROOT.glob("docs/**/*.md")) - linked == set()
