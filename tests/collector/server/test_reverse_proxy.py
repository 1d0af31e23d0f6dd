"""Runs nginx with the manual's sample configuration."""

import re
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support.program import ROOT
from tests.support.server import TIMEOUT_SECONDS, Server, make_receipt, serve_study

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
CLIENT_ADDRESS = "127.45.67.89"


@contextmanager
def run_proxy(server: Server) -> Iterator[Server]:
    """Runs nginx with a distribution's default logging, redirected to the test's directory."""
    if not NGINX:
        pytest.skip("needs nginx")
    [sample] = re.findall(
        r"```nginx\n(.*?)```", (ROOT / "docs/guide/collecting.md").read_text(), re.S
    )
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    temporary_paths = "".join(
        f"{module}_temp_path {module};"
        for module in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    Path("nginx.conf").write_text(f"""
        daemon off; master_process off; pid nginx.pid; error_log error.log info;
        events {{}}
        http {{
            access_log access.log; {temporary_paths}
            server {{
                listen 127.0.0.1:{port} default_server;
                {sample.replace(":8080", f":{server.port}")}
            }}
        }}""")
    with subprocess.Popen(
        [NGINX, "-p", Path.cwd(), "-c", "nginx.conf", "-e", "error.log"]
    ) as nginx:
        try:
            deadline = time.monotonic() + TIMEOUT_SECONDS
            while not Path("nginx.pid").exists():
                assert nginx.poll() is None and time.monotonic() < deadline
                time.sleep(0.01)
            yield replace(server, port=port)
        finally:
            nginx.terminate()


def test_the_nginx_sample_proxies_donations_and_logs_no_address() -> None:
    with serve_study("--behind-proxy") as server, run_proxy(server) as proxy:

        def get_status(endpoint: str, body: object = None) -> int:
            return proxy.send_request(endpoint, make_receipt(1), body, source=CLIENT_ADDRESS).status

        assert get_status("POST /api/swipes", server.make_upload(range(100))) == 200
        assert len(proxy.download_swipes(1)) == 100
        assert get_status("POST /api/swipes", bytes(3 << 20)) == 413
        assert get_status("GET /../outside") == 400
        server.process.terminate()
        server.process.wait(TIMEOUT_SECONDS)
        assert get_status("GET /") == 502
    for log in ("access.log", "error.log"):
        assert CLIENT_ADDRESS not in Path(log).read_text()
