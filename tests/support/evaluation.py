"""Runs `anyswipe eval` with the template engine and the small lexicon, which load quickly."""

from pathlib import Path

from tests.support.program import SMALL_LEXICON_OPTIONS, CliResult, run_cli

FAST_OPTIONS = ("--engine", "template", *SMALL_LEXICON_OPTIONS)


def evaluate_rows(rows: list[bytes], *options: str, stdin: bytes = b"") -> CliResult:
    """Writes `rows` to rows.jsonl, and evaluates that file."""
    Path("rows.jsonl").write_bytes(b"".join(rows))
    return run_cli("eval", *FAST_OPTIONS, *options, "rows.jsonl", stdin=stdin)
