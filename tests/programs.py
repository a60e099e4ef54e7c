import os
import shutil

import pytest


def need(program, *, package):
    """Its path. Without it the test is skipped, except in CI, which installs it."""
    search = os.pathsep.join([os.environ["PATH"], "/usr/sbin"])
    if (path := shutil.which(program, path=search)) is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"This test needs {program}. On Debian or Ubuntu: apt install {package}")
    return path
