"""Make the checkout's virtual environment if it is missing or out of date, then run a module in it.

Usage: bootstrap.py [--dev] MODULE [ARGUMENT...]
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
VERSION = sys.version.split()[0]
HOW_TO_CHOOSE = (
    r"py -3.13 scripts\bootstrap.py companion serve" if os.name == "nt" else "PYTHON=python3.13 scripts/start"
)


def install(*, dev: bool) -> None:
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    wanted = hashlib.sha256(recipe + bytes(ROOT)).hexdigest()
    receipts = [VENV / "installed-dev"] if dev else [VENV / "installed", VENV / "installed-dev"]
    if PYTHON.exists() and any(path.exists() and path.read_text() == wanted for path in receipts):
        return
    print("Setting Ringside up in .venv. This takes a minute, and needs the internet once.", file=sys.stderr)
    try:
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    except (subprocess.CalledProcessError, SystemExit):
        sys.exit("Python could not make a virtual environment. On Debian or Ubuntu, install python3-venv.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-c", "constraints.txt", "-e", ".[dev]" if dev else "."], cwd=ROOT):
        sys.exit(
            "The install failed, for the reason above.\n"
            "- If that is a connection or a timeout, check the internet and try again.\n"
            "- If it is a failed build or no matching distribution, a library may have no ready-made package "
            f"for Python {VERSION} on this computer. Delete .venv and use another Python: {HOW_TO_CHOOSE}"
        )
    receipts[0].write_text(wanted)


def main(arguments: "list[str]") -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(
            f"Ringside needs Python 3.11 or later, and this is {VERSION}. Name a newer one: {HOW_TO_CHOOSE}"
        )
    dev = arguments[0] == "--dev"
    install(dev=dev)
    command = [str(PYTHON), "-m", *(arguments[1:] if dev else arguments)]
    if os.name == "nt":
        # Windows has no exec that keeps the console attached.
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    main(sys.argv[1:])
