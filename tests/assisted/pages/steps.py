"""The steps of an assisted match, as requests."""

import re

from league.table.queries.pending import load_pending


def pick(client, night, name):
    [bout, *_] = re.findall(r'name="bout" value="([^"]+)"', client.get(night.url("table")).text)
    return client.post(
        night.url("pending-pick"), {"bout": bout, "wrestler": night.card(name).id}, follow=True
    )


def begin_with_picks(client, night, red="Rex", blue="Ox", event="Rumble"):
    client.post(night.url("pending-begin"), {"event": night.card(event).id})
    pick(client, night, red)
    return pick(client, night, blue)


def send(client, night, route, **data):
    pending = load_pending(night.table).row
    return client.post(
        night.url(f"pending-{route}", pending.pk), {"seen": pending.changed, **data}, follow=True
    )


def throws(night):
    return load_pending(night.table).throws
