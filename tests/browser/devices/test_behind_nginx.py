"""Phones that reach the server through nginx with TLS, configured as docs/reference/hosting.md says."""

import re
import ssl
import subprocess
from contextlib import closing
from http.client import HTTPSConnection

import pytest

from league.backups.reader import LARGEST_FILE, MEGABYTE
from tests.browser.pushes import stop_polling
from tests.programs import need
from tests.real_server import ROOT, free_port, is_open, wait_until

GUIDE = re.search(
    r"```nginx\n(.*?)```", (ROOT / "docs/reference/hosting.md").read_text(encoding="utf-8"), re.DOTALL
)[1]
TEMPORARY = ("client_body", "proxy", "fastcgi", "scgi", "uwsgi")


@pytest.fixture
def proxy_port(real_server, tmp_path):
    """Only the guide's addresses and the place of its certificate are changed."""
    nginx, openssl, port = need("nginx", package="nginx"), need("openssl", package="openssl"), free_port()
    certify = "req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1"
    files = "-keyout privkey.pem -out fullchain.pem"
    subprocess.run([openssl, *certify.split(), *files.split()], cwd=tmp_path, check=True, capture_output=True)
    site = GUIDE
    for theirs, ours in {
        "listen 443 ": f"listen 127.0.0.1:{port} ",
        "127.0.0.1:8000;": f"127.0.0.1:{real_server.port};",
        "/etc/ringside/": f"{tmp_path}/",
    }.items():
        assert theirs in site
        site = site.replace(theirs, ours)
    folders = "".join(f"{kind}_temp_path {kind};" for kind in TEMPORARY)
    (tmp_path / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}\n"
        f"http {{ access_log off; {folders}\n{site}}}"
    )
    real_server.environment["RINGSIDE_URL"] = f"https://127.0.0.1:{port}"
    with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf"]) as running:
        try:
            wait_until(lambda: running.poll() is not None or is_open(port))
            assert running.poll() is None
            yield port
        finally:
            running.kill()


@pytest.mark.sweep
def test_a_result_is_pushed_through_nginx(real_server, proxy_port, new_phone, tmp_path):
    invite = real_server.python(
        "from tests.devices.invites import join_link; print(join_link(Group.with_cast().usual_night().campaign))"
    )
    real_server.start("--workers", "2")
    address = f"https://127.0.0.1:{proxy_port}"
    ana, bo = (new_phone(address, ignore_https_errors=True).join(invite, name) for name in ("Ana", "Bo"))
    stop_polling(bo)
    ana.log_match("Rex", "Ox")
    bo.sees("Rex beat Ox", within="#so-far")

    trusting = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
    with closing(HTTPSConnection("127.0.0.1", proxy_port, context=trusting, timeout=60)) as link:
        upload = {"Content-Length": LARGEST_FILE + MEGABYTE // 2, "Expect": "100-continue"}
        link.request("POST", "/backups/restore/", headers=upload)
        assert link.sock.recv(64).startswith(b"HTTP/1.1 100 Continue")
