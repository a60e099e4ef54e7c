"""What holds for every page that the owner can reach. One crawl serves all the checks, as it takes seconds."""

import re

import pytest
from django.db import connection
from django.http import QueryDict
from django.utils.html import strip_tags

from league.web.fields import Form
from tests.real_server import ROOT
from tests.web.crawling import crawl, is_page

JARGON = re.compile(r".{0,30}\bdeeds?\b.{0,30}", re.IGNORECASE)
DJANGOS_WORDS = re.compile("Ensure this|This field|Enter a |Select a valid|Null char|value must be")
SLIPS = ("", "-99999", "9" * 12, "1.5", "lots", "w" * 3000, "a\x00b")


def crawl_for_writes(client, start):
    """The answers by address, and the addresses that wrote to the database."""
    answers, writers, statements = {}, [], []

    def note(execute, sql, *rest):
        statements.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        for url, answer in crawl(client, start):
            answers[url] = answer
            if any(sql.startswith(("INSERT", "UPDATE", "DELETE")) for sql in statements):
                writers.append(url)
            statements.clear()
    return answers, writers


def read_out(page):
    """With what only a screen reader or an empty box shows."""
    labels = re.findall(r'(?:aria-label|placeholder|title|alt|data-summary)="([^"]*)"', page)
    return " ".join([strip_tags(page.replace("<", " <")), *labels])


def check_none_writes_inside_its_snapshot(answers, writers):
    views = {url: answers[url].resolver_match.func for url in writers}
    # The invite is made when it is first shown.
    assert views
    assert [url for url, view in views.items() if not hasattr(view, "outside_one_moment")] == []


def check_none_has_jargon(answers):
    pages = {url: answer.text for url, answer in answers.items() if is_page(answer)}
    assert len(pages) > 30
    assert any(url.startswith("/admin/league/entry/") for url in pages)
    assert {url: said for url, page in pages.items() if (said := JARGON.findall(read_out(page)))} == {}


def check_no_form_answers_a_slip_in_djangos_words(answers):
    contexts = [answer.context for answer in answers.values() if answer.context]
    shown = [context["form"] for context in contexts if isinstance(context.get("form"), Form)]
    said = set()
    for form in shown:
        for slip in SLIPS:
            form.is_bound, form.data = True, QueryDict(mutable=True)
            form.data.update(dict.fromkeys(form.fields, slip))
            form.full_clean()
            said.update(message for messages in form.errors.values() for message in messages)
    assert len(set(map(type, shown))) > 20
    assert [message for message in said if DJANGOS_WORDS.search(message)] == []
    assert {"The most it can be is 20.", "Give a whole number, in digits.", "A name is needed."} <= said


@pytest.mark.sweep
def test_every_page_only_reads_and_speaks_plainly(owner_client, night):
    night.undo(night.pay("Ana", 2))
    night.match("Rex", "Ox", event="Rumble", dice=4)
    night.stick("Chair", "Rex")
    answers, writers = crawl_for_writes(owner_client, night.url("table"))
    check_none_writes_inside_its_snapshot(answers, writers)
    check_none_has_jargon(answers)
    check_no_form_answers_a_slip_in_djangos_words(answers)


def test_the_players_manual_has_no_jargon_either():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("docs/reference/*.md")]
    assert [said for page in pages for said in JARGON.findall(page.read_text(encoding="utf-8"))] == []
