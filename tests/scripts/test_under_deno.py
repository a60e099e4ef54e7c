"""The scripts' own tests, which are the *_test.js files beside this one."""

import os
import subprocess
from pathlib import Path

import pytest
from deno import find_deno_bin

HERE = Path(__file__).parent


@pytest.mark.parametrize("name", sorted(path.name for path in HERE.glob("*_test.js")))
def test_the_scripts_pass_their_tests(name, tmp_path):
    command = [find_deno_bin(), "test", "--no-check", "--no-remote", "--allow-read", name]
    settings = {"DENO_DIR": str(tmp_path), "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
    run = subprocess.run(command, cwd=HERE, env=os.environ | settings, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stdout + run.stderr
