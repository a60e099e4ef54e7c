import io

import openpyxl
import pytest

from league.campaigns.actions import create_campaign
from league.cards.queries.decks import WRESTLERS
from league.models import Entry
from league.spreadsheets.export import export_text
from league.spreadsheets.importing import import_file
from league.spreadsheets.questions import Unanswered
from league.spreadsheets.reports import make_report
from tests.cast import Group
from tests.score_sheets.sheets import CASES


class Importer(Group):
    def bring(self, kind, data, **options):
        return import_file(self.stamp(), kind, data.encode() if isinstance(data, str) else data, **options)

    def history(self, data, **options):
        """Imports it as the belt T's, and gives each reign's champion, date and days."""
        self.outcome = self.bring("titles", data, title="T", **options)
        return [(r.ring_name, str(r.date or r.date_text), r.days) for r in self.lineage("T").reigns]

    def asked(self, kind, data, **options):
        """The questions that stop the import: each one's text, and its answers as `key=value`."""
        entries = Entry.objects.count()
        with pytest.raises(Unanswered) as stopped:
            self.bring(kind, data, **options)
        assert Entry.objects.count() == entries
        questions = stopped.value.questions
        return [(each.text, [f"{key}={value}" for key, value, _ in each.options]) for each in questions]

    def names(self):
        return [card.name for card in WRESTLERS.rows(self.campaign)]

    def report(self, name):
        return [tuple(row)[1:] for row in make_report(self.campaign, name).rows]

    def exported(self, kind):
        """The rows under the header."""
        return export_text(self.campaign, kind).splitlines()[1:]


@pytest.fixture
def blank(db):
    return Importer(create_campaign(name="Blank"))


@pytest.fixture
def cast(group):
    return Importer(group.campaign)


@pytest.fixture(scope="session")
def xlsx():
    """Makes a workbook with these rows on each named sheet."""

    def make(**sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        out = io.BytesIO()
        book.save(out)
        return out.getvalue()

    return make


@pytest.fixture
def awkward():
    """A small file that people's own files are like, by the start of its name."""
    return lambda start: next((CASES / "awkward-files").glob(f"{start}*")).read_bytes()
