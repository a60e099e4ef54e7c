"""The steps of an assisted match, as requests."""

import re

from league.table.queries.pending import load_pending


def pick(client, night, name, *, on=None):
    """`on` is the table's page, if the client has it open already."""
    page = on or client.get(night.url("table"))
    [bout, *_] = re.findall(r'name="bout" value="([^"]+)"', page.text)
    return client.post(
        night.url("pending-pick"), {"bout": bout, "wrestler": night.card(name).id}, follow=True
    )


def begin_with_picks(client, night, red="Rex", blue="Ox", event="Rumble"):
    client.post(night.url("pending-begin"), {"event": night.card(event).id})
    return pick(client, night, blue, on=pick(client, night, red))


def send(client, night, route, **data):
    pending = load_pending(night.table).row
    return client.post(
        night.url(f"pending-{route}", pending.pk), {"seen": pending.changed, **data}, follow=True
    )


def throws(night):
    return load_pending(night.table).throws
