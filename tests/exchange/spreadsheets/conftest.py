import io

import openpyxl
import pytest

from league.actions.campaigns import create_campaign
from league.exchange.spreadsheets import export_text, import_file
from tests.cast import Group


class Importer(Group):
    def bring(self, kind, data, **options):
        return import_file(self.stamp(), kind, data.encode() if isinstance(data, str) else data, **options)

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
