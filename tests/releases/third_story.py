"""A third frozen campaign, with the kinds of fact that releases have stored since 0.3.0."""

import datetime
from unittest import mock

from league.cards.actions.skills import set_icon
from league.devices.actions import seat_device, set_organiser
from league.models import Device, Seat, Session, Skill
from league.next_show.actions import set_next_show
from league.next_show.queries import last_date_set
from league.notes.queries import call_outs_of
from league.record_book.queries.book import Book
from league.score_sheets.files import import_sheet
from league.table.queries.table import load_table
from tests.cast import Group

NAME = "Sunday"

# Ox loses to Doc on the 21st, and turns out to have been champion since the 14th. So the belt moves, and Bo
# collects $2 at the Showroom on top of a purse of 4. Doc then loses a non-title match, and one that left the belt.
KNOWN_RESULTS = {
    "world": [["Rex", 0], ["Ox", 0], ["Doc", 0]],
    "cash": {"Ana": 18, "Bo": 6, "Cy": 17},
    "computers": ["Cy"],
    "call_outs": ["Bring the belt."],
    "icons": {"Sumo": "bolt"},
    "next_show": ["2026-03-28", "19:30:00", "The Red Lion"],
}

_NIGHT = """
date: 2026-03-%s
players: [Ana, Bo]
draft: {Ana: [Rex], Bo: [Ox]}
rounds:
  - - match: {red: {wrestler: Rex, paid: 5}, blue: {wrestler: Ox, paid: 5}, %s}
"""

_LAST_NIGHT = b"""
date: 2026-03-21
players: [Ana, Bo, Cy]
effects: true
computers: [Cy]
call_outs: [{from: Bo, to: Ana, promo: Bring the belt.}]
draft: {Ana: [Kid], Bo: [Ox], Cy: [Doc]}
rounds:
  - - match: {event: Showroom, red: {wrestler: Doc, paid: 9}, blue: {wrestler: Ox, paid: 4}, winner: Doc}
"""

_AFTER_THAT = b"""
date: 2026-03-22
players: [Ana, Cy]
draft: {Ana: [Kid], Cy: [Doc]}
rounds:
  - - match: {red: {wrestler: Kid, paid: 9}, blue: {wrestler: Doc, paid: 4}, winner: Kid, non_title: true}
    - match: {red: {wrestler: Kid, paid: 9}, blue: {wrestler: Doc, paid: 4}, winner: Kid, declines: [World]}
"""


def play():
    group = Group.with_cast(NAME)
    group.add("events", "Showroom", effects=["you collect $2 if you are champion"])
    set_icon(group.stamp(), name="Sumo", icon="bolt", icons={})
    first, late = _NIGHT % ("07", "winner: Rex, for: [World]"), _NIGHT % ("14", "winner: Ox")
    for sheet in (first.encode(), _LAST_NIGHT, _AFTER_THAT, late.encode()):
        import_sheet(group.stamp(), sheet)
    with mock.patch("django.utils.timezone.localdate", return_value=datetime.date(2026, 3, 23)):
        date, time = datetime.date(2026, 3, 28), datetime.time(19, 30)
        set_next_show(group.stamp(), date=date, time=time, place="The Red Lion")
    phone = seat_device(group.campaign, key="frozen", make="Android", name="Ana").device
    set_organiser(group.stamp(), phone.pk, organises=True)
    return group.campaign


def results(campaign):
    book = Book(campaign)
    nights = list(Session.live.filter(campaign=campaign, date__gte="2026-03-21").order_by("date"))
    cash = dict.fromkeys(("Ana", "Bo", "Cy"), 0)
    for night in nights:
        for player in load_table(campaign, night).players:
            cash[player.name] += player.cash
    show = last_date_set(campaign)
    computers = Seat.live.filter(campaign=campaign, computer=True)
    return {
        "world": [[reign.ring_name, reign.defences] for reign in book.lineages[0].reigns],
        "cash": cash,
        "computers": [seat.player.name for seat in computers],
        "call_outs": [call.promo for call in call_outs_of(nights[0], book.catalogue)],
        "icons": dict(Skill.live.filter(campaign=campaign).values_list("name", "icon")),
        "next_show": [str(show.date), str(show.time), show.place],
    }


def organisers(campaign):
    """These are in the database alone, since no archive says who may get in."""
    return [device.player.name for device in Device.objects.filter(campaign=campaign, organises=True)]
