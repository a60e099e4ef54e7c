"""Runs axe on one page of every kind that links lead to, so that a new page is covered without being listed."""

import html
import re
from urllib.parse import parse_qs, urljoin, urlsplit

from axe_playwright_python.sync_playwright import Axe
from django.urls import resolve

from league.actions.campaigns import set_switches
from tests.invites import join_link

ONLY_VIOLATIONS = {"resultTypes": ["violations"]}
# Nothing else depends on the theme.
COLOURS = {**ONLY_VIOLATIONS, "runOnly": ["color-contrast", "link-in-text-block"]}


def crawl(client, start):
    seen, waiting = set(), [start]
    for url in waiting:
        route = resolve(urlsplit(url).path)
        words = [value for value in route.kwargs.values() if isinstance(value, str) and not value.isdigit()]
        kind = (route.route, *words, *sorted(parse_qs(urlsplit(url).query, True).keys() - {"next"}))
        # Django's own pages are visited once, however they are sorted or filtered.
        kind = kind[:1] if route.app_name == "admin" else kind
        if kind in seen:
            continue
        seen.add(kind)
        response = client.get(url)
        assert response.status_code < 400, url
        if response.status_code == 200 and response["Content-Type"].startswith("text/html"):
            yield url
            links = re.findall(r'<a [^>]*href="([/?][^"#]*)', response.text)
            waiting.extend(urljoin(url, html.unescape(link)) for link in links)


def findings(phone, where):
    phone.page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
    found = [f"{where}: scrolls sideways"] if phone.scrolls_sideways() else []
    for scheme, options in (("light", ONLY_VIOLATIONS), ("dark", COLOURS)):
        phone.page.emulate_media(color_scheme=scheme)
        axe = Axe() if scheme == "light" else Axe(axe_script="null")
        found += [
            f"{where} ({scheme}): {violation['id']} at {[node['html'][:90] for node in violation['nodes'][:3]]}"
            for violation in axe.run(phone.page, options=options).response["violations"]
            if violation["impact"] in ("serious", "critical")
        ]
    return found


def test_no_screen_has_a_serious_finding_in_either_theme(phone, night, owner_client, lan):
    night.match("Rex", "Ox", event="Rumble", dice=5)
    night.stick("Chair", "Rex")
    night.end()
    night.usual_night().match("Doc", "Kid")
    phone.page.set_viewport_size({"width": 320, "height": 640})
    urls = [*crawl(owner_client, night.url("table")), "/sign-in/", "/nowhere/"]
    assert join_link(night.campaign) in urls
    assert len(urls) > 40
    found = []
    for url in urls:
        phone.open(url)
        found += findings(phone, url)

    phone.open(night.url("table"))
    phone.log_match("Ox", "Rex", event="Fair", save=False)
    phone.sees("New World champion")
    found += findings(phone, "a match being entered")
    phone.context.set_offline(True)
    phone.tap("Save result")
    phone.sees("Waiting to save")
    found += findings(phone, "offline")
    phone.page.evaluate("localStorage.clear()")
    phone.context.set_offline(False)

    set_switches(night.campaign, assistant=True, booking_board=False)
    phone.open(night.url("table"))
    for step in ("Rumble", "Rex", "Ox", "Roll"):
        phone.tap(step)
        found += findings(phone, f"the assistant, after {step}")
    assert not found, "\n".join(found)
