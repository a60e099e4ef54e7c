"""Each data folder is measured in a process of its own, as Django's settings are fixed at start."""

import os
import subprocess
import sys
from pathlib import Path

CAMPAIGN = "Benchmark"


def environment(folder: Path) -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    return inherited | {"RINGSIDE_DATA": str(folder), "DJANGO_SETTINGS_MODULE": "companion.settings"}


def in_folder(folder: Path, module: str, *arguments: str, capture: bool = False) -> str:
    """Calls the module's `main` with Django set up on that folder."""
    code = (
        "import sys, django; django.setup(); from companion.database import bring_up_to_date; "
        f"bring_up_to_date(); from {module} import main; main(*sys.argv[1:])"
    )
    output = subprocess.PIPE if capture else None
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.run(command, env=environment(folder), check=True, text=True, stdout=output).stdout
