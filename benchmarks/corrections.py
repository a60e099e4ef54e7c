"""The preview of a correction to the first night, which reads every later night again."""

import time
from statistics import median

from django.test import Client
from django.urls import reverse

from league.corrections.actions.results import at_match
from league.corrections.forms.results import FixForm
from league.devices.owner_links import owner
from league.models import PLAY_ORDER, Campaign, Match, TitleChange


def main() -> None:
    client, campaign = Client(headers={"host": "localhost"}), Campaign.objects.get()
    client.force_login(owner())
    title_matches = Match.live.filter(pk__in=TitleChange.live.values("match")).order_by(*PLAY_ORDER)
    first = title_matches[0]
    swap = dict(FixForm(None, blank=at_match(first)).data) | {"step": "swap", "reason": "Benchmark"}
    for name, route, form, turns in (
        ("swapping the first title match", "match-correct", swap, 3),
        # The worst case: the belt is never put up, so its whole history goes.
        ("voiding it", "match-void", {"reason": "Benchmark"}, 1),
    ):
        seconds = []
        for _ in range(turns):
            began = time.perf_counter()
            page = client.post(reverse(route, args=[campaign.pk, first.pk]), form).text
            seconds.append(time.perf_counter() - began)
        assert "What would change" in page, name
        print(f"  {'preview of ' + name:42}{median(seconds):7.2f} s, {page.count('<li>')} lines")
