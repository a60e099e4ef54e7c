"""The product's settings, kept away from the real data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["RINGSIDE_DATA"] = tempfile.mkdtemp(prefix="ringside-tests-")
atexit.register(shutil.rmtree, os.environ["RINGSIDE_DATA"], ignore_errors=True)

from companion.settings import *  # noqa: F403
from companion.settings import RINGSIDE_DATA, SQLITE

# On disk, so that the threads of a live server each get a connection of their own.
SQLITE["TEST"] = {"NAME": RINGSIDE_DATA / "test.sqlite3"}
SQLITE["CONN_MAX_AGE"] = 0
# No power is cut here. The tests that kill a server run it with the real settings.
SQLITE["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise each test's client would begin by listing every static file.
WHITENOISE_AUTOREFRESH = True
# A thread that outlived its test would read the next test's records.
RINGSIDE_SNAPSHOTS_IN_BACKGROUND = False
