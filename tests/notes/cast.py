"""Writing the group's own words, on things found by name."""

from league.cards.queries.decks import WRESTLERS
from league.models import Challenge, Match, Session
from league.notes.actions import set_notes


def write(group, topic, stamp=None, **words):
    return set_notes(stamp or group.stamp(), topic=topic, words=words)


def on_match(group, entry, **words):
    return write(group, Match.objects.get(entry=entry), **words)


def on_challenge(group, entry, promo):
    return write(group, Challenge.objects.get(entry=entry), promo=promo)


def on_night(group, number, **words):
    return write(group, Session.live.get(campaign=group.campaign, number=number), **words)


def on_wrestler(group, name, biography):
    return write(group, WRESTLERS.find(group.campaign, name), biography=biography)
