"""Tells storage that is full, read-only, damaged or busy from a bug.

The `ringside` command uses this when Django could not be set up, so it imports no model.
"""

import errno
import sqlite3

FULL = "the disk is full"
FAILING = "the disk is full or failing"
READ_ONLY = "its data folder is read-only"
READ_ONLY_SERVER = "its PostgreSQL is read-only"
DAMAGED = "its database file is damaged"
BUSY = "its database stayed busy with other work for too long"
UNREACHABLE = "its PostgreSQL does not answer"
_MAKE_ROOM = "Free some space on the computer that keeps the records"
REMEDIES = {
    FULL: _MAKE_ROOM,
    FAILING: _MAKE_ROOM,
    READ_ONLY: "Make the folder and its files writable, and restart Ringside",
    READ_ONLY_SERVER: "Point DATABASE_URL at a server that takes writes",
    DAMAGED: "Stop Ringside, move the ringside.sqlite3 files out of its data folder, start it, and restore a "
    "snapshot from Backups",
    BUSY: "Try again when any import or restore has finished",
    UNREACHABLE: "Try again in a moment, and check that PostgreSQL is running",
}
_BY_ERRNO = {
    errno.ENOSPC: FULL,
    errno.EDQUOT: FULL,
    errno.EFBIG: FULL,
    errno.EROFS: READ_ONLY,
    errno.EACCES: READ_ONLY,
}
_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: FULL,
    # A quota or a limit on file size arrives as this.
    sqlite3.SQLITE_IOERR: FAILING,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: READ_ONLY,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_BUSY: BUSY,
}
_BY_SQLSTATE = {"53100": FULL, "58030": FAILING, "25006": READ_ONLY_SERVER, "55P03": BUSY, "40P01": BUSY}
# By name, as psycopg may not be installed.
_BY_CLASS_NAME = {"PoolTimeout": UNREACHABLE}


def storage_fault(error: BaseException | None) -> str | None:
    """One of the causes above, if it lies anywhere behind this error."""
    while error is not None:
        cause = (
            _BY_ERRNO.get(getattr(error, "errno", 0))
            # The high bits of SQLite's code only say which call failed.
            or _BY_SQLITE_CODE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
            or _BY_SQLSTATE.get(getattr(error, "sqlstate", ""))
            or _BY_CLASS_NAME.get(type(error).__name__)
        )
        if cause:
            return cause
        error = error.__cause__ or error.__context__
    return None
