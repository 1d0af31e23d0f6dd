import gzip
import json
from pathlib import Path

import pytest

from tests.support.program import run_cli

STROKE = [{"t": 1, "x": 0.15, "y": 0.17}, {"t": 90, "x": 0.25, "y": 0.16}]
VALID_ROW = {
    "id": 1,
    "session": "anon-session-1",
    "timestamp": 100,
    "word": "we",
    "canvas_width": 390,
    "canvas_height": 162.5,
    "orientation": "portrait-primary",
    "data": STROKE,
    "sentence": "So we go",
    "word_idx": 1,
    "language": "en",
    "dual_finger": 0,
    "layout": "qwerty",
    "distance": 12.5,
}


def run_check(*rows):
    Path("rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return run_cli("corpus", "check", "rows.jsonl")


def test_every_real_row_passes(data_directory):
    result = run_cli("corpus", "check", *sorted((data_directory / "futo-rows").glob("*.jsonl")))
    assert result.status == 0, result.stderr
    assert result.stdout.count(" 0 bad") == 5
    assert "warning for 5 rows" in result.stderr
    assert "lithuanian_qwerty" in result.stderr


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"id": "2"}, '"id" must be an integer'),
        ({"session": None}, 'no "session"'),
        ({"dual_finger": False}, '"dual_finger" must be an integer'),
        ({"word": "go"}, '"word" is not the one'),
        ({"word_idx": 3}, '"word_idx" is outside'),
        ({"canvas_width": 0}, "above 0"),
        ({"data": []}, "no points"),
        ({"data": [{"x": 0.1, "y": 0.1}]}, 'needs "t"'),
        ({"data": [{"t": 0, "x": 120, "y": 40}]}, "not pixels"),
        ({"data": {"L": [STROKE]}}, '"dual_finger" is 0'),
        ({"data": {"L": STROKE}, "dual_finger": 1}, "list of points"),
    ],
)
def test_invalid_row_is_reported_by_line_and_other_rows_are_checked(change, cause):
    result = run_check(VALID_ROW, {**VALID_ROW, "id": 2, **change}, {**VALID_ROW, "id": 3})
    assert result.status == 1
    assert "rows.jsonl, line 2: " in result.stderr
    assert cause in result.stderr
    assert "2 good rows, 1 bad" in result.stdout


def test_two_finger_rows_are_read():
    fingers = [{"L": [STROKE, STROKE], "R": [STROKE]}, {"R": [STROKE]}, {"L": [], "R": [STROKE]}]
    result = run_check(
        *(
            {**VALID_ROW, "id": i, "dual_finger": 1, "data": strokes}
            for i, strokes in enumerate(fingers)
        )
    )
    assert (result.status, result.stderr) == (0, "")
    assert "two-finger 3" in result.stdout


def test_a_repeated_id_is_a_warning():
    result = run_check(VALID_ROW, VALID_ROW)
    assert result.status == 0
    assert "line 2: an earlier row has this id" in result.stderr


def test_summary_ignores_encoding_variants_and_unknown_fields():
    canonical = VALID_ROW | {"word": "café", "sentence": "A café"}
    expected = run_check(canonical, canonical | {"id": 2})
    variant = canonical | {"id": 2, "word": "cafe\u0301", "language": "EN", "pressure": [1]}
    text = f"\ufeff{json.dumps(canonical)}\r\n \r\n{json.dumps(variant, ensure_ascii=False)}"
    Path("rows.jsonl").write_bytes(gzip.compress(text.encode()))
    assert run_cli("corpus", "check", "rows.jsonl") == expected
    assert expected.status == 0
