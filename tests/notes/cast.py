"""Writing the group's own notes, on things found by name."""

from league.cards.queries.decks import WRESTLERS
from league.models import Challenge, Match, Session
from league.notes.actions import set_notes


def write(group, topic, stamp=None, **notes):
    return set_notes(stamp or group.stamp(), topic=topic, notes=notes)


def on_match(group, entry, **notes):
    return write(group, Match.objects.get(entry=entry), **notes)


def on_challenge(group, entry, promo):
    return write(group, Challenge.objects.get(entry=entry), promo=promo)


def on_night(group, number, **notes):
    return write(group, Session.live.get(campaign=group.campaign, number=number), **notes)


def on_wrestler(group, name, biography):
    return write(group, WRESTLERS.find(group.campaign, name), biography=biography)
