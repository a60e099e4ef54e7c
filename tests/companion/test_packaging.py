import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.real_server import ROOT

# Where each folder of the checkout goes in the wheel.
SHIPPED = {
    "companion": "companion",
    "league": "league",
    "templates": "companion/templates",
    "fixtures": "companion/fixtures",
}


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The wheel, unpacked as pip would unpack it."""
    if not os.environ.get("CI"):
        pytest.importorskip("hatchling")
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True
    )
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return folder / "site"


def files_in(folder):
    files = (path.relative_to(folder) for path in folder.rglob("[!.]*") if path.is_file())
    return {path for path in files if "__pycache__" not in path.parts}


def test_the_wheel_holds_every_module_template_static_file_and_fixture(installed):
    for source, target in SHIPPED.items():
        assert files_in(ROOT / source) - files_in(installed / target) == set()
    assert "ringside = companion.cli:main" in next(installed.glob("*.dist-info/entry_points.txt")).read_text()


def test_the_command_serves_from_the_wheel_outside_the_checkout(
    installed, real_server, monkeypatch, tmp_path
):
    monkeypatch.chdir(tmp_path)
    real_server.environment["PYTHONPATH"] = str(installed)
    where = "from django.conf import settings; print(settings.RINGSIDE_FIXTURES)"
    found = subprocess.check_output([sys.executable, "-c", where], env=real_server.environment, text=True)
    assert Path(found.strip()).is_relative_to(installed.resolve())

    owner = real_server.start().owner()
    status, page = owner.post("/campaigns/new/print/", {"name": "Friday"})
    assert status == 200
    assert "World" in owner.get("/c/1/titles/")[1]
    assets = re.findall(r'"(/(?:static/|scripts\.js)[^"]+)"', page)
    assert assets
    assert {owner.get(asset)[0] for asset in assets} == {200}
