import shutil
import signal
import socket
import stat
from collections.abc import Iterator
from pathlib import Path

import pytest

from tests.support.program import CLI_PATH, ROOT, run_cli
from tests.support.server import (
    SERVE_COMMAND,
    Server,
    launch_server,
    read_server_log,
    serve_study,
    write_study,
)

FILES = (
    *("index.html", "studio/index.html", "core.wasm", "core.mjs", "en.lexicon.gz"),
    *("assets/a.js", "assets/a.js.br", "assets/a.js.gz"),
)


@pytest.fixture
def server() -> Iterator[Server]:
    """Runs a copy of the CLI that serves a small test site."""
    for directory in ("bin", "site/studio", "site/assets"):
        Path(directory).mkdir(parents=True)
    shutil.copy(CLI_PATH, "bin")
    Path("assets").symlink_to(ROOT / "build/assets")
    for name in FILES:
        Path("site", name).write_text(name)
    write_study()
    with launch_server("bin/anyswipe", *SERVE_COMMAND[1:]) as running:
        yield running


def test_serves_files_with_the_correct_content_type(server: Server) -> None:
    for path, content_type, name in [
        ("", "text/html", "index.html"),
        ("studio/", "text/html", "studio/index.html"),
        ("core.wasm", "application/wasm", "core.wasm"),
        ("core.mjs", "text/javascript", "core.mjs"),
        ("en.lexicon.gz", "application/gzip", "en.lexicon.gz"),
    ]:
        response = server.send_request(f"GET /{path}", headers={"Accept-Encoding": "gzip, br"})
        assert (response.status, response.body.decode()) == (200, name)
        assert response.headers["Content-Type"] == content_type
        assert response.headers["Content-Encoding"] is None
    assert server.send_request("GET /studio").headers["Location"] == "studio/"


def test_serves_nothing_outside_the_site(server: Server) -> None:
    for path in ("absent", "../words.txt", "%2e%2e/words.txt", "core.mjs%00", "a" * 5000):
        assert server.send_request(f"GET /{path}").status == 404


def test_sends_the_compressed_sibling_that_the_client_accepts(server: Server) -> None:
    for accepted, encoding, name in [
        ("gzip, deflate, br", "br", "a.js.br"),
        ("br;q=0, gzip;q=0.5", "gzip", "a.js.gz"),
        ("identity", None, "a.js"),
    ]:
        response = server.send_request("GET /assets/a.js", headers={"Accept-Encoding": accepted})
        assert (response.headers["Content-Encoding"], response.body.decode()) == (
            encoding,
            f"assets/{name}",
        )
        assert response.headers["Content-Type"] == "text/javascript"


def test_assets_are_immutable_and_pages_are_revalidated(server: Server) -> None:
    assert "immutable" in server.send_request("GET /assets/a.js").headers["Cache-Control"]
    page = server.send_request("GET /")
    assert page.headers["Cache-Control"] == "no-cache"
    conditional_headers = {"If-None-Match": page.headers["ETag"]}
    assert server.send_request("GET /", headers=conditional_headers).status == 304
    Path("site/index.html").write_text("rebuilt")
    assert server.send_request("GET /", headers=conditional_headers).body == b"rebuilt"


def test_every_response_has_security_headers_and_no_cors_header(
    server: Server,
) -> None:
    for endpoint in ("GET /", "GET /absent", "GET /api/progress", "OPTIONS /api/swipes"):
        headers = server.send_request(endpoint, headers={"Origin": "https://example.org"}).headers
        assert headers["X-Content-Type-Options"] == "nosniff"
        assert headers["Content-Security-Policy"] == "frame-ancestors 'self'"
        assert headers["Referrer-Policy"] == "no-referrer"
        assert headers["Access-Control-Allow-Origin"] is None


def test_reports_a_port_or_data_directory_that_is_in_use(server: Server) -> None:
    for port, data, expected_message in [
        (server.port, "other", "another --port"),
        (0, "data", "another --data"),
    ]:
        second = run_cli("serve", "--port", str(port), "--data", data, "--study", "study.yaml")
        assert second.status == 2
        assert expected_message in second.stderr


@pytest.mark.parametrize("stop_signal", [signal.SIGINT, signal.SIGTERM])
def test_exits_cleanly_on_a_signal_and_keeps_its_review_secret(stop_signal: signal.Signals) -> None:
    write_study()
    with serve_study() as first, socket.create_connection(("127.0.0.1", first.port)):
        assert str(Path("data").resolve()) in read_server_log()
        assert stat.S_IMODE(Path("data/review-secret").stat().st_mode) == 0o600
        first.process.send_signal(stop_signal)
        assert first.process.wait(10) == 0
    with serve_study() as second:
        assert second.secret == first.secret
