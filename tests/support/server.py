"""Starts `anyswipe serve` in the test's directory, and sends it the donation page's requests."""

import json
import random
import re
import subprocess
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property
from http.client import HTTPConnection, HTTPMessage
from pathlib import Path
from typing import Any

from tests.support.program import CLI_PATH
from tests.support.saved_files import make_saved_file

TIMEOUT_SECONDS = 30
# A private-use language code. It has no lexicon to load, so the server starts quickly.
LANGUAGE = "qaa"
STUDY = {
    "version": 1,
    "operator": "A test",
    "contact": "study@example.org",
    "purpose": "Testing",
    "minimum_age": 18,
    "licence": "CC0-1.0",
    "retention_days": 30,
    "prompts": f"[{{file: prompts.txt, language: {LANGUAGE}, source: A test, licence: MIT}}]",
}
[SAMPLE_UPLOAD] = make_saved_file(0)["uploads"]


def write_study(sentences: str = "Hello world.", **fields: object) -> None:
    """Writes study.yaml with one field per line and new fields last. None omits a field."""
    Path("prompts.txt").write_text(sentences + "\n")
    lines = [
        f"{name}: {value}\n" for name, value in {**STUDY, **fields}.items() if value is not None
    ]
    Path("study.yaml").write_text("".join(lines))


def make_receipt(number: int) -> str:
    return f"RECE1PT{number:025}"


def list_keys(swipes: Iterable[Any]) -> list[str]:
    return [swipe["key"] for swipe in swipes]


def find_database_file() -> Path:
    [file] = Path("data").glob("*.sqlite")
    return file


def read_data_files() -> bytes:
    contents = (file.read_bytes() for file in Path("data").rglob("*") if file.is_file())
    # The reserved space is all zeros, and slow to search.
    return b"".join(content for content in contents if content.strip(b"\0"))


@dataclass(frozen=True)
class Response:
    status: int
    headers: HTTPMessage
    body: bytes

    @property
    def json(self) -> Any:
        return json.loads(self.body)

    @property
    def error(self) -> tuple[int, str | None]:
        return self.status, self.json.get("error")


@dataclass
class Server:
    process: subprocess.Popen[bytes]
    port: int
    secret: str

    def connect(self, source: str = "127.0.0.1") -> HTTPConnection:
        return HTTPConnection("127.0.0.1", self.port, TIMEOUT_SECONDS, (source, 0))

    def send_request(
        self,
        endpoint: str,
        bearer: str | None = None,
        body: Any = None,
        headers: dict[str, str] | None = None,
        source: str = "127.0.0.1",
    ) -> Response:
        """`endpoint` is "METHOD PATH". A dict `body` is sent as JSON, and an iterator in chunks."""
        method, path = endpoint.split()
        all_headers = ({"Authorization": f"Bearer {bearer}"} if bearer else {}) | (headers or {})
        with closing(self.connect(source)) as connection:
            connection.request(
                method, path, json.dumps(body) if isinstance(body, dict) else body, all_headers
            )
            response = connection.getresponse()
            return Response(response.status, response.headers, response.read())

    @cached_property
    def study(self) -> Any:
        return self.send_request("GET /donate/study.json").json

    def make_upload(self, numbers: Iterable[int], **session: object) -> Any:
        """Returns a body with one swipe of "Hello" per number, each with its own path and time."""
        first = SAMPLE_UPLOAD["swipes"][0]

        def make_swipe(number: int) -> Any:
            rng, offset_ms = random.Random(number), 2000 * number
            return first | {
                "key": f"swipe-{number:08}",
                "prompt": {"set": self.study["prompts"][0]["version"], "items": [0]},
                "timestamp": first["timestamp"] + offset_ms,
                "data": [
                    point
                    | {"t": point["t"] + offset_ms, "x": round(point["x"] + rng.random() / 100, 4)}
                    for point in first["data"][::3]
                ],
            }

        study_fields = {"consent": self.study["consent"], "language": LANGUAGE}
        return {
            "version": 1,
            "session": SAMPLE_UPLOAD["session"] | study_fields | session,
            "swipes": [make_swipe(number) for number in numbers],
        }

    def post_swipes(self, donor: int, body: Any) -> Response:
        return self.send_request("POST /api/swipes", make_receipt(donor), body)

    def donate_swipes(self, donor: int, numbers: Iterable[int], **session: object) -> Any:
        """Uploads swipes, asserts that all were stored, and returns the request body."""
        body = self.make_upload(numbers, **session)
        result = self.post_swipes(donor, body).json
        assert result.get("stored") == list_keys(body["swipes"]), result
        return body

    def download_swipes(self, donor: int) -> list[Any]:
        response = self.send_request("GET /api/donation/download", make_receipt(donor))
        assert response.status == 200, response.body
        return [json.loads(line) for line in response.body.splitlines()]

    def get_swipe_count(self) -> int:
        return int(self.send_request("GET /api/progress").json["swipes"])


def read_server_log() -> str:
    """Returns the stdout and stderr of the most recently started server."""
    return Path("server.log").read_text()


@contextmanager
def launch_server(*command: str | Path) -> Iterator[Server]:
    """Runs `command` with HOME in the test's directory, and asserts that it exits with status 0.

    The status is not checked if the test has already waited for the process.
    """
    with Path("server.log").open("wb") as log:
        process = subprocess.Popen(command, stdout=log, stderr=log, env={"HOME": str(Path.cwd())})
    try:
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not (match := re.search(r":(\d+)/donate/review/#secret=(\w+)\n", read_server_log())):
            assert process.poll() is None, read_server_log()
            assert time.monotonic() < deadline, read_server_log()
            time.sleep(0.002)
        yield Server(process, int(match[1]), match[2])
        if process.returncode is None:
            process.terminate()
            assert process.wait(TIMEOUT_SECONDS) == 0, read_server_log()
    finally:
        process.kill()
        process.wait()


SERVE_COMMAND = (str(CLI_PATH), "serve", "--port", "0", "--data", "data", "--study", "study.yaml")


@contextmanager
def serve_study(*options: str) -> Iterator[Server]:
    """Serves study.yaml, which is written with the default study if it does not exist."""
    if not Path("study.yaml").exists():
        write_study()
    with launch_server(*SERVE_COMMAND, *options) as server:
        yield server


def get_startup_error(*command: str) -> str:
    process = subprocess.run(
        command or SERVE_COMMAND,
        capture_output=True,
        text=True,
        timeout=TIMEOUT_SECONDS,
        env={"HOME": str(Path.cwd())},
    )
    assert (process.returncode, process.stdout) == (2, "")
    return process.stderr
