import copy
import io
import threading
import zipfile
from random import Random

import pytest
from django.apps import apps
from django.db import connection, models

from league.backups import reader as reading
from league.backups import snapshots
from league.backups import writer as writing
from league.backups.reader import reader_for
from league.backups.writer import as_json
from league.journal.queries.schema import ACCESS_TABLES, columns_of, links_of, record_tables
from league.models import Campaign
from league.refusal import Refusal
from tests.backups.archives import backed_up, eventful, records, repacked, restored, unpacked
from tests.cast import Group


def refusal_of(data, campaign):
    before = records(campaign), campaign.revision
    with pytest.raises(Refusal) as refused:
        restored(data)
    campaign.refresh_from_db()
    assert (records(campaign), campaign.revision) == before
    assert snapshots.kept() == []
    return str(refused.value)


def test_every_table_is_archived_but_the_servers_own():
    every = apps.get_app_config("league").get_models(include_auto_created=True)
    left_out = {model._meta.model_name for model in every if not model._meta.proxy} - set(record_tables())
    assert left_out == ACCESS_TABLES | {"lastbackup"}


@pytest.mark.parametrize("model", record_tables().values())
def test_a_table_can_be_found_by_campaign_read_back_and_renumbered(model):
    assert model is Campaign or links_of(model)["campaign_id"] is Campaign
    assert set(links_of(model).values()) <= set(record_tables().values())
    assert isinstance(model._meta.pk, models.BigAutoField)
    assert all(callable(reader_for(column)) for column in columns_of(model).values())


def test_any_bytes_come_back_as_they_were():
    assert reader_for(models.BinaryField())(as_json(memoryview(bytes(range(256))))) == bytes(range(256))


def test_a_column_added_since_the_backup_gets_its_default(night):
    parts = unpacked(backed_up(night.campaign))
    for card in parts["card"]:
        del card["spaces"]
    restored(repacked(parts, night.campaign))
    assert {card["spaces"] for card in records(night.campaign)["card"]} == {2}


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "is empty"),
        (lambda data: b"name,hometown\nRex,Memphis\n", "is not a Ringside backup"),
        (lambda data: data[: len(data) // 2], "is cut short"),
        (lambda data: data[:-1], "does not match its checksum"),
        (lambda data: data + b"\n", "does not match its checksum"),
        (lambda data: data[:10] + bytes([data[10] ^ 1]) + data[11:], "does not match its checksum"),
    ],
)
def test_a_spoilt_file_is_refused(group, spoil, cause):
    assert cause in refusal_of(spoil(backed_up()), group.campaign)


def test_an_edited_archive_is_refused(night):
    parts = unpacked(backed_up())
    parts["player"][0]["name"] = "Someone else"
    assert "has been altered" in refusal_of(repacked(parts, night.campaign, sealed=False), night.campaign)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda parts: parts["manifest"].update(format=2), "newer Ringside: its format is 2"),
        (
            lambda parts: [row.update(mask=1) for row in parts["card"]],
            "newer Ringside: its table card has a column",
        ),
        (lambda parts: parts["manifest"]["campaigns"][0]["rows"].update(mask=1), "a table called mask"),
        (lambda parts: parts["card"].pop(), "has 9 rows, not 10"),
        (lambda parts: parts["card"][1].update(spaces="two"), "line 3 of campaigns/"),
        (lambda parts: parts["seat"][0].update(player_id=10**9), "a row of seat points to player 1000000000"),
        (lambda parts: parts["card"][1].update(key="rex"), "the database refused its records"),
    ],
)
def test_an_archive_that_makes_no_sense_here_is_refused_with_the_cause(night, change, cause):
    parts = unpacked(backed_up())
    change(parts)
    assert cause in refusal_of(repacked(parts, night.campaign), night.campaign)


@pytest.mark.parametrize(
    ("table", "column", "values", "cause"),
    [
        ("card", "name", ("Kid\x00", "Kid"), "an edit gives card 'Kid\\x00' as its name"),
        ("card", "skills", ([], "Brawling"), "an edit gives card 'Brawling' as its skills"),
        ("card", "spaces", (2**62 + 1, 2), "as its spaces"),
        ("session", "date", ("last week", "2026-03-14"), "as its date"),
        ("campaign", "name", ("", "Tuesdays"), "A name is needed"),
        ("entry", "reads", ([1], []), "cannot be edited"),
    ],
)
def test_an_edit_whose_undo_or_redo_would_spoil_later_backups_is_refused(night, table, column, values, cause):
    night.edit("wrestlers", "Kid", name="Kiddo")
    parts = unpacked(backed_up())
    edit = parts["edit"][-1]
    edit.update(model=table, row=parts[table][0]["id"], field=column)
    edit["before"], edit["after"] = values
    assert cause in refusal_of(repacked(parts, night.campaign), night.campaign)


def test_an_oversized_archive_is_refused_unread(group, monkeypatch):
    file = io.BytesIO(backed_up())
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as bundle:
        bundle.writestr("padding", bytes(70 * reading.MEGABYTE))
    assert "would unpack to 70 MB" in refusal_of(file.getvalue(), group.campaign)
    monkeypatch.setattr(reading, "LARGEST_FILE", 100)
    assert "is too large" in refusal_of(backed_up(), group.campaign)


def test_random_damage_to_the_bytes_is_always_refused(group):
    whole, random = backed_up(), Random(8)
    for _ in range(600):
        data = bytearray(whole)
        # Half the time in the ZIP's directory, which is read before the checksum.
        at = random.randrange(random.choice([0, len(data) - 900]), len(data))
        data[at : at + random.choice([1, 1, 4, 500])] = random.randbytes(random.choice([0, 1, 1, 4]))
        if data != whole:
            with pytest.raises(Refusal):
                reading.Archive(io.BytesIO(data), "the file").checked()


ODDITIES = [None, True, 0, -1, 1, 7, 70_000, 2**63, 1e308, float("nan"), "", "x" * 300, "\x00", "\ud800"]
ODDITIES += ["2026-02-30", "0001-01-01T00:00+23:00", "card=1", "entry", "id", [], [[]], ["\x00"], {"a": 1}]


def test_random_values_under_a_good_checksum_are_refused_or_restored(night):
    whole, random, outcomes = unpacked(backed_up(eventful(night).campaign)), Random(8), set()
    for _ in range(120):
        parts = copy.deepcopy(whole)
        rows = parts[random.choice(sorted(parts))]
        row = random.choice([rows, rows["campaigns"][0]] if isinstance(rows, dict) else rows)
        row[random.choice(sorted(row))] = random.choice(ODDITIES)
        try:
            restored(repacked(parts, night.campaign), as_copies=True)
            outcomes.add("restored")
        except Refusal:
            outcomes.add("refused")
    assert outcomes == {"restored", "refused"}
    connection.check_constraints()


def test_a_result_saved_during_a_backup_neither_waits_nor_is_half_in_it(transactional_db, monkeypatch):
    night, write_table = Group.with_cast().usual_night(), writing._write_table
    before = unpacked(backed_up())

    def play():
        night.match("Rex", "Ox")
        connection.close()

    def interrupted(bundle, member, *rest):
        if member.endswith("/match.jsonl"):
            table = threading.Thread(target=play)
            table.start()
            table.join(20)
            assert not table.is_alive()
        return write_table(bundle, member, *rest)

    monkeypatch.setattr(writing, "_write_table", interrupted)
    during = unpacked(backed_up())
    assert night.champion("World") == "Rex"
    assert {**during, "manifest": None} == {**before, "manifest": None}
