"""Making archives, taking them apart, and comparing records."""

import io
import json
import zipfile

from league.backups import layout
from league.backups.reader import Archive
from league.backups.restore import restore
from league.backups.writer import write_archive
from league.journal.queries.schema import record_tables
from tests.stored_rows import all_rows


def backed_up(campaign=None):
    file = io.BytesIO()
    write_archive(file, campaign_id=campaign and campaign.pk)
    return file.getvalue()


def restored(data, **how):
    return restore(Archive(io.BytesIO(data), "the file").checked(), source="the file", **how).campaigns


def unpacked(data):
    """The manifest under "manifest", and each table of the one campaign as a list of dicts."""
    with zipfile.ZipFile(io.BytesIO(data)) as bundle:
        parts = {"manifest": json.loads(bundle.read(layout.MANIFEST))}
        for member in filter(lambda name: name.endswith(".jsonl"), bundle.namelist()):
            columns, *rows = map(json.loads, bundle.read(member).splitlines())
            table = member.rpartition("/")[2].removesuffix(".jsonl")
            parts[table] = [dict(zip(columns, row, strict=True)) for row in rows]
    return parts


def repacked(parts, campaign, *, sealed=True):
    """With a good checksum, so that what is inside has to be judged on its merits."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as bundle:
        for table, rows in parts.items():
            if table == "manifest":
                bundle.writestr(layout.MANIFEST, json.dumps(rows))
            elif rows:
                lines = [list(rows[0]), *(list(row.values()) for row in rows)]
                bundle.writestr(f"campaigns/{campaign.pk}/{table}.jsonl", "\n".join(map(json.dumps, lines)))
        bundle.comment = layout.SEAL_LABEL + b"0" * layout.DIGEST_LENGTH
    if sealed:
        layout.seal(file)
    return file.getvalue()


def records(campaign):
    """Every row, but for the two counters that a restore raises and the mark that a copy is given."""
    rows = {table: all_rows(model, campaign) for table, model in record_tables().items()}
    for own in rows["campaign"]:
        del own["revision"], own["restored_at"], own["mark"]
    return rows


def eventful(night):
    """Adds a title change, a challenge, a sticker, a rename, an undone entry and a second session."""
    night.match("Rex", "Ox", event="Rumble", dice=4)
    night.challenge("Ana", "Bo", 2, accepted=True)
    night.stick("Chair", "Rex")
    night.edit("wrestlers", "Kid", name="Kid <b>“Ōsaka”</b> 🔥 بطل")
    night.undo(night.pay("Cy", 7))
    night.end(Ana=True)
    night.start("Ana", "Bo")
    night.draft(Ana=["Ox", 3], Bo=["Rex"])
    night.next_round()
    return night
