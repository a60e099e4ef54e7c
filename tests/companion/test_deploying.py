"""What can be tried of the systemd unit and the container with neither systemd nor Docker running."""

import configparser
import json
import re
import shutil
import signal
import subprocess
import sys
import zipfile

import pytest
import yaml

from tests.real_server import ROOT

DOCKERFILE = (ROOT / "Dockerfile").read_text()


def instructions(name):
    return re.findall(rf"^{name} (.*)$", DOCKERFILE, re.MULTILINE)


def test_the_container_keeps_everything_in_one_volume_and_is_not_root():
    service = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]["ringside"]
    (mounted,) = (volume.partition(":")[2] for volume in service["volumes"])
    assert instructions("VOLUME") == [mounted]
    assert instructions("ENV") == [f"RINGSIDE_DATA={mounted}"]
    assert instructions("USER") == ["ringside"]
    assert service["ports"] == ["127.0.0.1:8000:8000"]


@pytest.mark.sweep
def test_the_files_that_the_container_copies_are_enough_to_build_from(tmp_path):
    for line in instructions("COPY"):
        *names, target = line.split()
        for name in names:
            copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
            copy(ROOT / name, tmp_path / target)
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel"], cwd=tmp_path, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("dist/*.whl"))) as wheel:
        assert {"companion/templates/base.html", "companion/fixtures/starter.yaml"} < set(wheel.namelist())


def test_the_units_command_passes_the_health_check_behind_https_and_stops_cleanly(real_server):
    unit = configparser.ConfigParser()
    unit.read(ROOT / "deploy" / "ringside.service")
    _, subcommand, *options = unit["Service"]["ExecStart"].split()
    assert subcommand == "serve"
    (check,) = instructions("HEALTHCHECK")
    _, *arguments = json.loads(check.partition(" CMD ")[2].replace(":8000", f":{real_server.port}"))

    def is_healthy():
        # With no environment, so that it is sent to no proxy.
        return subprocess.run([sys.executable, *arguments], env={}, capture_output=True).returncode == 0

    real_server.environment["RINGSIDE_URL"] = "https://ringside.example.org"
    real_server.start(*options)
    assert is_healthy()
    real_server.process.send_signal(signal.SIGTERM)
    # Any other status would have systemd report a failure.
    assert real_server.process.wait() == 0
    assert not is_healthy()
