"""Campaigns played by the computer: the demo, and any number of sessions for tests and benchmarks."""

import datetime
from collections.abc import Sequence
from random import Random

from django.db import transaction
from django.utils import timezone

from league.actions.campaigns import create_campaign
from league.actions.deeds import Stamp, locked
from league.actions.seasons import end_season
from league.exchange.samples.computer_players import Exhibition, Twist
from league.exchange.samples.demo_words import write_demo_words
from league.exchange.samples.fixture_files import read_fixture
from league.exchange.samples.starter import add_starter_set
from league.models import Campaign, Card, Session
from league.names import name_key
from league.records.cards.box import load_box
from league.records.order import latest_session
from league.rules.turn_order import REVEALED_EACH

DEMO_NAME = "Demo"
DEMO_AUTHOR = "Demo"

_WEEK = datetime.timedelta(weeks=1)


def ensure_demo() -> None:
    """Adds a campaign called Demo if there is none, whole or not at all."""

    with transaction.atomic():
        if Campaign.objects.filter(key=name_key(DEMO_NAME)).exists():
            return
        script = read_fixture("demo.yaml")
        stamp = Stamp(create_campaign(name=DEMO_NAME), DEMO_AUTHOR)
        add_starter_set(stamp)
        twists = [Twist(**twist) for twist in script["twists"]]
        show = Exhibition(
            stamp, Random(script["seed"]), headliners=script["headliners"], twists=twists, offered_goals=True
        )
        for number, date in enumerate(_weeks_to_today(script["sessions"]), start=1):
            show.open(script["tables"].get(number, script["players"]), date)
            if number < script["sessions"]:
                show.finish()
            if number == script["seasons"]["finale"]:
                _end_season(stamp, script["seasons"])
        show.play_round()
        write_demo_words(stamp)
        show.play_round(matches=2)


def _end_season(stamp: Stamp, names: dict[str, str]) -> None:
    finale = latest_session(stamp.campaign)
    assert finale
    end_season(stamp.again(), after=finale.pk, name=names["first"], next_name=names["second"])


def play_sessions(campaign: Campaign, *, sessions: int, players: Sequence[str], seed: int) -> None:
    """Plays whole, legal sessions a week apart, up to today and after any that the campaign has.

    A campaign with too few cards for its players gets the starter set first.
    """
    with locked(campaign):
        stamp = Stamp(campaign, DEMO_AUTHOR)
        box = load_box(campaign, stickers=False)
        wrestlers, events = box.deck(Card.Kind.WRESTLER), box.deck(Card.Kind.EVENT)
        if len(wrestlers) < REVEALED_EACH * len(players) or len(events) < Session.ROUNDS * len(players):
            add_starter_set(stamp)
        latest = latest_session(campaign)
        show = Exhibition(stamp, Random(seed))
        for date in _weeks_to_today(sessions):
            show.open(players, max(date, latest.date) if latest else date)
            show.finish()


def _weeks_to_today(count: int) -> list[datetime.date]:
    today = timezone.localdate()
    return [today - weeks * _WEEK for weeks in reversed(range(count))]
