"""Corrections to the first night, which read every later night again, and how long they hold the lock."""

import re
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from statistics import median
from threading import Event
from typing import Any

from django.conf import settings
from django.test import Client
from django.urls import reverse

from league.corrections.actions.results import at_match
from league.corrections.forms.results import FixForm
from league.devices.owner_links import owner
from league.models import PLAY_ORDER, Campaign, Entry, Match, TitleChange


def main() -> None:
    client, campaign = Client(headers={"host": "localhost"}), Campaign.objects.get()
    client.force_login(owner())
    title_matches = Match.live.filter(pk__in=TitleChange.live.values("match")).order_by(*PLAY_ORDER)
    first, reason = title_matches[0], {"reason": "Benchmark"}

    def timed(name: str, route: str, row_id: int, form: dict[str, Any], turns: int = 1) -> str:
        seconds, over = [], Event()
        with ThreadPoolExecutor(1) as pool:
            waiting = pool.submit(_longest_wait, over)
            try:
                for _ in range(turns):
                    began = time.perf_counter()
                    page = client.post(reverse(route, args=[campaign.pk, row_id]), form).text
                    seconds.append(time.perf_counter() - began)
            finally:
                over.set()
        print(f"  {name:42}{median(seconds):7.2f} s{waiting.result():13.2f} s")
        return page

    print(f"  {'':42}{'took':>9}{'longest wait':>15}")
    swap = dict(FixForm(None, blank=at_match(first)).data) | {"step": "swap"} | reason
    assert "What would change" in timed("preview of swapping its winner", "match-correct", first.pk, swap, 3)
    # The worst case: the belt is never put up, so its whole history goes.
    preview = timed("preview of voiding it", "match-void", first.pk, reason)
    (shown,) = re.findall(r'name="shown" value="(\w+)"', preview)
    timed("saving that", "match-void", first.pk, reason | {"step": "save", "shown": shown})
    timed("undoing that", "undo", Entry.objects.filter(kind="correction", voided=False).latest("id").pk, {})
    assert title_matches.all()[0] == first


def _longest_wait(over: Event) -> float:
    """Takes SQLite's write lock twenty times a second, as another campaign's saves would."""
    longest = 0.0
    with closing(sqlite3.connect(str(settings.DATABASES["default"]["NAME"]), timeout=600)) as other:
        while not over.wait(0.05):
            began = time.perf_counter()
            other.execute("BEGIN IMMEDIATE")
            longest = max(longest, time.perf_counter() - began)
            other.rollback()
    return longest
