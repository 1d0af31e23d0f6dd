"""Runs build/bin/anyswipe as a subprocess, and generates corpus rows for it."""

import json
import math
import resource
import subprocess
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[2]
CLI_PATH = ROOT / "build/bin/anyswipe"
SMALL_LEXICON_OPTIONS = ("--lexicon", "words.txt")


@dataclass(frozen=True)
class CliResult:
    status: int
    stdout: str
    stderr: str

    @property
    def json_lines(self) -> list[Any]:
        return [json.loads(line) for line in self.stdout.splitlines()]

    @property
    def top_words(self) -> list[str | None]:
        return [line["words"][0] if line["words"] else None for line in self.json_lines]


def run_cli(*arguments: str | Path, stdin: bytes = b"") -> CliResult:
    # The empty environment verifies that the CLI does not depend on the toolchain's.
    process = subprocess.run([CLI_PATH, *arguments], input=stdin, capture_output=True, env={})
    return CliResult(process.returncode, process.stdout.decode(), process.stderr.decode())


def run_cli_with_limits(
    *arguments: str | Path, megabytes: int = 300, seconds: int = 20
) -> CliResult:
    """Like `run_cli`, with limits on the process's data size and CPU time."""

    def set_limits() -> None:
        resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, megabytes << 20))
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))

    process = subprocess.run(
        [CLI_PATH, *arguments], input=b"", capture_output=True, env={}, preexec_fn=set_limits
    )
    return CliResult(process.returncode, process.stdout.decode(), process.stderr.decode())


def make_row(letters: str, layout_name: str = "qwerty", **fields: object) -> bytes:
    """Returns a JSON line whose swipe decelerates into each key of `letters`."""
    keys = json.loads((ROOT / f"layouts/{layout_name}.json").read_bytes())["keys"]
    centers = {key["letter"]: complex(key["cx"], key["cy"]) for key in keys}
    path = [centers[letters[0]]]
    for start, end in pairwise(centers[letter] for letter in letters):
        path += [start + (end - start) * (1 - math.cos(math.pi * i / 14)) / 2 for i in range(1, 15)]
    points = [{"t": 16 * i, "x": point.real, "y": point.imag} for i, point in enumerate(path)]
    return json.dumps({"id": 0, "word": letters, "data": points, **fields}).encode() + b"\n"
