"""What the tests of the real server share."""

import json
import os
import sys
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest

FORM = "application/x-www-form-urlencoded"
POSTGRES = os.environ.get("DATABASE_URL")
on_sqlite = pytest.mark.skipif(bool(POSTGRES), reason="is about the SQLite file")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="handles processes as only Linux can")
on_postgres = pytest.mark.skipif(not POSTGRES, reason="is about PostgreSQL")


def answer(link):
    with closing(link):
        response = link.getresponse()
        return response.status, response.read().decode()


class Scorer:
    """The owner at a table in round 1, saving without following the redirect."""

    def __init__(self, server, *options):
        self.server = server
        ids = (
            "n = Group.with_cast().usual_night(); print(n.card('Rex').id, n.card('Ox').id, n.player('Cy').id)"
        )
        self.rex, self.ox, self.cy = server.python(ids).split()
        self.owner = server.start(*options).owner()
        self.owner.get("/c/1/table/")
        self.cookies = {cookie.name: cookie.value for cookie in self.owner.cookies}

    def form(self, fields):
        return urlencode({"csrfmiddlewaretoken": self.cookies["ringside_csrf"], **fields}).encode()

    def begin(self, page, part, *, of, kind=FORM, port=None, headers=()):
        """Sends only `part` of a body `of` so many bytes, and returns the connection."""
        headers = {"Content-Type": kind, "Content-Length": of, **self.owner.cookie_header, **dict(headers)}
        link = HTTPConnection("127.0.0.1", port or self.server.port, timeout=60)
        try:
            link.request("POST", f"/c/1/table/{page}/", part, headers)
        except OSError:
            link.close()
            raise
        return link

    def save(self, page, fields, **how):
        body = self.form(fields)
        return answer(self.begin(page, body, of=len(body), **how))

    def match(self, number, **fields):
        winner, loser = (self.rex, self.ox) if number % 2 else (self.ox, self.rex)
        result = {"winner": winner, "loser": loser, "winner_purse": 9, "loser_purse": 4}
        return self.save("match", {"token": f"match-{number}", **result, **fields})

    def matches(self):
        """For each match in the journal, by number: its results and its purses."""
        found = self.server.python(
            "import json; print(json.dumps({e.token[6:]: [Match.live.filter(entry=e).count(), "
            "sorted(Payment.live.filter(entry=e).values_list('amount', flat=True))] "
            "for e in Entry.objects.filter(kind='match')}))"
        )
        return {int(number): written for number, written in json.loads(found).items()}


WHOLE = [1, [4, 9]]
