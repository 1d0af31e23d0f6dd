"""Tests that the errors of screens and browsers do not change the decoded word."""

import json
from pathlib import Path

import pytest

from tests.support.program import run_cli


@pytest.mark.parametrize(
    ("name", "layout_name"),
    [("pause400", None), ("clock100ms", None), ("batch300", None), ("onerow-pause400", "onerow")],
)
def test_reported_swipes_decode_as_their_words(
    data_directory: Path, name: str, layout_name: str | None
) -> None:
    directory = data_directory / "regressions"
    corpus = directory / f"{name}.jsonl"
    options = ("--layout", directory / f"{layout_name}.json") if layout_name else ()
    expected = [json.loads(line)["word"] for line in corpus.read_text().splitlines()]
    assert run_cli("decode", *options, corpus).top_words == expected
