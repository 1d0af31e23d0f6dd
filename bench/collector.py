"""Benchmarks the collector: upload throughput on loopback against a plain SQLite baseline, and the
time and memory of `corpus export` and `corpus check` on a large corpus."""

import argparse
import json
import os
import random
import re
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from itertools import chain, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

ROOT = Path(__file__).parents[1]
CLI_PATH = ROOT / "build/bin/anyswipe"
DONOR_COUNT = 200
SWIPES_PER_DONOR = 100
POINTS_PER_LETTER = 12


@dataclass(frozen=True)
class Upload:
    receipt: str
    body: bytes
    rows: list[tuple[str, str, str]]
    """The session, key and JSON of each swipe, for the SQLite baseline."""


@contextmanager
def run_server(directory: Path, *options: str) -> Iterator[int]:
    """Runs `anyswipe serve` for the duration of the context, and yields its port."""
    command = [str(CLI_PATH), "serve", "--port", "0", "--data", str(directory), *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield int(re.findall(r":(\d+)/", process.stdout.readline())[0])
        finally:
            process.terminate()


def fetch_json(port: int, path: str) -> Any:
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("GET", path)
        return json.load(connection.getresponse())


def simulate_swipe(
    word: str, keys: dict[str, complex], start_ms: float, rng: random.Random
) -> list[Any]:
    """Returns the points of a swipe, with full float precision as a browser sends them."""
    targets = [keys[letter] + complex(rng.gauss(0, 0.02), rng.gauss(0, 0.05)) for letter in word]
    path = [
        a + (b - a) * i / POINTS_PER_LETTER
        for a, b in pairwise(targets)
        for i in range(POINTS_PER_LETTER)
    ]
    return [
        {"t": round(start_ms + 16.7 * i, 1), "x": point.real, "y": point.imag}
        for i, point in enumerate(path)
    ]


def create_uploads(port: int, swipes_per_upload: int) -> list[list[Upload]]:
    """Returns the sequence of uploads of each donor."""
    study = fetch_json(port, "/donate/study.json")
    version = next(
        p["version"] for p in study["prompts"] if (p["language"], p["kind"]) == ("en", "words")
    )
    items = fetch_json(port, f"/donate/documents/{version}.json")["items"]
    ascii_word_indices = [i for i, word in enumerate(items) if re.fullmatch("[a-z]{2,}", word)]
    layout = json.loads((ROOT / "layouts/qwerty.json").read_bytes())
    keys = {key["letter"]: complex(key["cx"], key["cy"]) for key in layout["keys"]}
    session = {
        "key": "benchmark",
        "consent": study["consent"],
        "language": "en",
        "layout": layout,
        "pointer": "touch",
        "screen": "phone",
        "sampling_hz": 60,
        "board": {"width": 390, "height": 160, "position": "full"},
    }
    rng = random.Random(1)

    def create_swipe(swipe_index: int) -> dict[str, Any]:
        item, start_ms = rng.choice(ascii_word_indices), 1_800_000_000_000 + 5000 * swipe_index
        return {
            "key": f"{rng.getrandbits(64):016x}",
            "prompt": {"set": version, "items": [item]},
            "word_idx": 0,
            "timestamp": start_ms,
            "orientation": "portrait-primary",
            "data": simulate_swipe(items[item], keys, start_ms, rng),
        }

    def create_upload(receipt: str, first_index: int) -> Upload:
        swipes = [create_swipe(first_index + i) for i in range(swipes_per_upload)]
        body = json.dumps(
            {"version": 1, "session": session, "swipes": swipes}, separators=(",", ":")
        )
        rows = [(receipt, s["key"], json.dumps(s, separators=(",", ":"))) for s in swipes]
        return Upload(receipt, body.encode(), rows)

    return [
        [
            create_upload(f"{donor:032d}", first_index)
            for first_index in range(0, SWIPES_PER_DONOR, swipes_per_upload)
        ]
        for donor in range(DONOR_COUNT)
    ]


def upload_concurrently(
    port: int, uploads_by_donor: Sequence[Sequence[Upload]]
) -> tuple[float, Counter[int]]:
    """Returns the number of swipes stored per second, and the count of each HTTP status."""

    def send_uploads(uploads: Sequence[Upload]) -> list[tuple[int, bytes]]:
        responses = []
        with closing(HTTPConnection("127.0.0.1", port)) as connection:
            for upload in uploads:
                headers = {
                    "Authorization": f"Bearer {upload.receipt}",
                    "Content-Type": "application/json",
                }
                connection.request("POST", "/api/swipes", upload.body, headers)
                response = connection.getresponse()
                responses.append((response.status, response.read()))
        return responses

    start_time = time.perf_counter()
    with ThreadPoolExecutor(DONOR_COUNT) as pool:
        responses = list(chain.from_iterable(pool.map(send_uploads, uploads_by_donor)))
    seconds = time.perf_counter() - start_time
    stored_count = sum(len(json.loads(body).get("stored", [])) for _, body in responses)
    return stored_count / seconds, Counter(status for status, _ in responses)


def measure_sqlite_baseline(
    database_path: Path, uploads_by_donor: Sequence[Sequence[Upload]]
) -> float:
    """Returns swipes per second, with one durable transaction per upload and no validation."""
    with closing(sqlite3.connect(database_path)) as database:
        database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            "CREATE TABLE swipes (session TEXT, key TEXT, row TEXT, UNIQUE (session, key))"
        )
        start_time = time.perf_counter()
        for upload_round in zip(*uploads_by_donor, strict=True):
            for upload in upload_round:
                with database:
                    database.executemany("INSERT INTO swipes VALUES (?, ?, ?)", upload.rows)
        return DONOR_COUNT * SWIPES_PER_DONOR / (time.perf_counter() - start_time)


def time_uploads(directory: Path, swipes_per_upload: int) -> dict[str, Any]:
    with run_server(directory / "limited") as port:
        uploads_by_donor = create_uploads(port, swipes_per_upload)
        _, statuses = upload_concurrently(port, uploads_by_donor)
    with run_server(directory / "unlimited", "--no-limits") as port:
        server_rate, _ = upload_concurrently(port, uploads_by_donor)
    baseline_rate = measure_sqlite_baseline(directory / "bare.sqlite", uploads_by_donor)
    return {
        "swipes_per_upload": swipes_per_upload,
        "refused_with_limits": statuses.total() - statuses[200],
        "server_per_second": round(server_rate),
        "bare_sqlite_per_second": round(baseline_rate),
        "ratio": round(server_rate / baseline_rate, 2),
    }


def measure_command(*command: str | Path) -> dict[str, float]:
    """Runs `command`, and returns its wall-clock time and peak resident memory."""
    start_time = time.perf_counter()
    # VmHWM is polled because ru_maxrss would include this script's memory from before the exec.
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        peak_kilobytes = 0
        while process.poll() is None:
            match = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
            peak_kilobytes = int(match[1]) if match else peak_kilobytes
            time.sleep(0.1)
    if process.returncode != 0:
        sys.exit(f"{command[1:3]} failed with exit status {process.returncode}")
    return {
        "seconds": round(time.perf_counter() - start_time, 1),
        "megabytes": round(peak_kilobytes / 1000),
    }


def time_corpus(directory: Path, row_count: int) -> dict[str, Any]:
    data_directory, output_directory = directory / "data", directory / "export"
    subprocess.run(
        [ROOT / "build/bin/corpus", data_directory, str(row_count)],
        check=True,
        stdout=subprocess.DEVNULL,
    )
    export = measure_command(
        CLI_PATH, "corpus", "export", "--data", data_directory, "--out", output_directory
    )
    files = sorted(output_directory.glob("*.jsonl"))
    return {
        "rows": row_count,
        "gigabytes": round(sum(map(os.path.getsize, files)) / 1e9, 1),
        "export": export,
        "check": measure_command(CLI_PATH, "corpus", "check", *files),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--rows", type=int, default=100_000, help="rows to export (9 GB per million); 0 to skip"
    )
    row_count = parser.parse_args().rows
    results_directory = ROOT / "build/bench"
    results_directory.mkdir(parents=True, exist_ok=True)
    results = []
    for benchmark, size in [(time_uploads, 20), (time_uploads, 1), (time_corpus, row_count)]:
        if size == 0:
            continue
        print(f"{benchmark.__name__.replace('_', ' ')}: {size}…", file=sys.stderr)
        # The system's temporary directory may be a tmpfs, where fsync costs nothing.
        with TemporaryDirectory(dir=results_directory) as directory:
            results.append(benchmark(Path(directory), size))
        print(json.dumps(results[-1]), flush=True)
    (results_directory / "collector.json").write_text(json.dumps(results, indent=2) + "\n")


if __name__ == "__main__":
    main()
