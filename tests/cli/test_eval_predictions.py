"""eval --predictions."""

import gzip
import json
import math
from collections.abc import Callable
from pathlib import Path

import pytest

from tests.support.evaluation import FAST_OPTIONS, evaluate_rows
from tests.support.program import CliResult, make_row, run_cli


def make_prediction(row_id: object, *words: str) -> bytes:
    return json.dumps({"id": row_id, "words": words}).encode() + b"\n"


# Only Anyswipe is correct for rows 1 and 2, and only the other decoder for row 3.
ROWS = [
    make_row("hello", id=1, session="a"),
    make_row("world", id=2, session="a"),
    make_row("hello", id=3, session="b", word="help"),
    make_row("its", id=4, session="b", word="It's,"),
]
PREDICTIONS = [
    make_prediction(1, "help", "Hello"),
    make_prediction(2),
    make_prediction(3, "help"),
    make_prediction(4, "its"),
]


def evaluate_predictions(lines: list[bytes], *options: str, rows: list[bytes] = ROWS) -> CliResult:
    Path("theirs.jsonl").write_bytes(b"".join(lines))
    return evaluate_rows(rows, "--predictions", "theirs.jsonl", *options)


def test_reports_accuracy_and_paired_difference() -> None:
    result = evaluate_predictions(PREDICTIONS, "--json", "--by", "session")
    assert (result.status, result.stderr.count("note:")) == (0, 0)
    [report] = result.json_lines
    theirs = report["predictions"]
    assert (theirs["top1"]["value"], theirs["top3"]["value"]) == (0.5, 0.75)
    assert (theirs["only_ours"], theirs["only_theirs"]) == (2, 1)
    # The differences are 1, 1, -1 and 0.
    margin = 1.96 * math.sqrt((3 / 4 - 1 / 16) / 4)
    assert theirs["difference"] == pytest.approx(
        {"value": 0.25, "low": 0.25 - margin, "high": 1}, abs=1e-5
    )
    assert [group["predictions"]["difference"]["value"] for group in report["groups"]] == [1, -0.5]
    assert "+25.0  -56.3 to +100.0  (2 won, 1 lost)" in evaluate_predictions(PREDICTIONS).stdout


def test_decode_output_of_several_files_with_invalid_rows_has_zero_difference() -> None:
    Path("a.jsonl").write_bytes(b"".join(ROWS) + b"\n{truncated\n")
    Path("b.jsonl").write_bytes(make_row("help", id=5, word=None) + make_row("help", id=6, data=[]))
    arguments = (*FAST_OPTIONS, "a.jsonl", "b.jsonl")
    decoded = run_cli("decode", *arguments).stdout.encode()
    options = ("--json", "--predictions", "-", "--against", "template")
    result = run_cli("eval", *options, *arguments, stdin=decoded)
    assert (result.status, len(result.json_lines)) == (1, 2)
    for report in result.json_lines:
        for key in ("top1", "top3", "top10", "by_length"):
            assert report["predictions"][key] == report[key]
        assert report["predictions"]["difference"] == report["against"]["difference"]
        assert report["predictions"]["difference"]["value"] == 0


@pytest.mark.parametrize(
    "transform",
    [
        lambda text: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n \r\n"),
        lambda text: text.rstrip(),
        lambda text: text.replace(b'"id": 1', b'"id": "1"').replace(b'"id": 2', b'"id": 2.0'),
        gzip.compress,
    ],
    ids=["BOM, CRLF and blank lines", "no final newline", "ID notation", "gzip"],
)
def test_equivalent_file_gives_same_result(transform: Callable[[bytes], bytes]) -> None:
    result = evaluate_predictions([transform(b"".join(PREDICTIONS))])
    assert (result.status, result.stdout) == (0, evaluate_predictions(PREDICTIONS).stdout)


@pytest.mark.parametrize(
    ("line_indices", "expected_error"),
    [
        (
            [0, 2, 3],
            'theirs.jsonl, line 2: expected the prediction for the row with "id": 2 '
            '(rows.jsonl, line 2), but the line has "id": 3',
        ),
        ([0, 1, 3, 2], "theirs.jsonl, line 3: expected"),
        ([0, 0, 1, 2, 3], "theirs.jsonl, line 2: expected"),
        ([0, 1, 2, 3, 0], "theirs.jsonl, line 5: an extra prediction"),
        ([0, 1, 2], 'ends after line 3, with no prediction for the row with "id": 4'),
    ],
    ids=["missing", "misordered", "repeated", "extra", "truncated"],
)
def test_misaligned_file_fails_without_output(line_indices: list[int], expected_error: str) -> None:
    result = evaluate_predictions([PREDICTIONS[index] for index in line_indices])
    assert (result.status, result.stdout) == (2, "")
    assert expected_error in result.stderr


@pytest.mark.parametrize(
    ("line", "expected_error"),
    [
        (b'{"id": 2, "words": ["a"', "the line is not valid JSON"),
        (b'{"words": []}', 'expected the prediction for the row with "id": 2'),
        (make_prediction(2, "a" + "\u0301" * 300), '"words": a letter has more accents'),
    ],
    ids=["truncated", "no ID", "invalid word"],
)
def test_invalid_line_is_reported_with_location(line: bytes, expected_error: str) -> None:
    result = evaluate_predictions([PREDICTIONS[0], b"\n", line])
    assert result.status == 2
    assert f"theirs.jsonl, line 3: {expected_error}" in result.stderr


@pytest.mark.parametrize("row_ids", [[None, None, None], [1, 2, 1]])
def test_ambiguous_ids_print_one_note(row_ids: list[int | None]) -> None:
    result = evaluate_predictions(
        [make_prediction(row_id, "hello") for row_id in row_ids],
        rows=[make_row("hello", id=row_id) for row_id in row_ids],
    )
    assert (result.status, result.stderr.count("pairs such rows by position")) == (0, 1)


def test_rows_and_predictions_cannot_share_standard_input() -> None:
    result = run_cli("eval", "--predictions", "-", "-")
    assert (result.status, "standard input" in result.stderr) == (2, True)
