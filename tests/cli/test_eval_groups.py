"""eval --by."""

import json
from pathlib import Path

import pytest

from tests.support.evaluation import evaluate_rows
from tests.support.program import make_row

ROWS = [
    make_row("hello", session="b", layout="qwerty", language="en"),
    make_row("hello", word="help", session="a", layout="qwerty", language="fr"),
    make_row("world", "dvorak", session="a", layout="dvorak", language="en"),
    make_row("zebra", "dvorak", session="b", layout="dvorak", language="fr"),
    make_row("world", session="c", layout="missing", language="en"),
]


@pytest.mark.parametrize("field", ["layout", "language", "session"])
def test_each_group_equals_evaluation_of_its_rows(field: str) -> None:
    options = ("--json", "--against", "template")
    [report] = evaluate_rows(ROWS, *options, "--by", field).json_lines
    assert report.pop("by") == field
    groups = report.pop("groups")
    assert [report] == evaluate_rows(ROWS, *options).json_lines
    assert [group["name"] for group in groups] == sorted({json.loads(row)[field] for row in ROWS})
    for group in groups:
        name = group.pop("name")
        rows = [row for row in ROWS if json.loads(row)[field] == name]
        [expected] = evaluate_rows(rows, *options).json_lines
        for key in ("version", "file", "added_targets", "unlabelled"):
            del expected[key]
        assert group == expected


@pytest.mark.parametrize(
    ("options", "expected_name"),
    [
        (("--by", "layout"), "qwerty"),
        (("--by", "layout", "--layout", "dvorak"), "dvorak"),
        (("--by", "language"), "en"),
        (("--by", "session"), None),
    ],
)
def test_row_without_field_is_in_default_group(
    options: tuple[str, ...], expected_name: str | None
) -> None:
    [report] = evaluate_rows([make_row("hello")], "--json", *options).json_lines
    assert [group["name"] for group in report["groups"]] == [expected_name]


def test_default_language_is_that_of_first_lexicon() -> None:
    Path("words.txt").write_text("dictionary=main:fr,locale=fr\n word=merci,f=100\n")
    [report] = evaluate_rows([make_row("merci")], "--json", "--by", "language").json_lines
    assert [group["name"] for group in report["groups"]] == ["fr"]


def test_table_appends_a_line_for_each_group() -> None:
    plain_table = evaluate_rows(ROWS).stdout
    table = evaluate_rows(ROWS, "--by", "layout").stdout
    assert table.startswith(plain_table)
    assert [line.split() for line in table.removeprefix(plain_table).splitlines()[1:-1]] == [
        ["dvorak", "50.0", "9.5", "to", "90.5", "2", "2", "50.0", "50.0", "0"],
        ["missing", "0.0", "0.0", "to", "79.3", "1", "1", "0.0", "0.0", "1"],
        ["qwerty", "50.0", "9.5", "to", "90.5", "2", "2", "100.0", "100.0", "0"],
    ]


def test_table_escapes_control_characters_in_names() -> None:
    rows = [make_row("hello", session=name) for name in ("a\n\x1b[2J", "Zoë")]
    table = evaluate_rows(rows, "--by", "session").stdout
    assert '  "a\\n\\x1b[2J" ' in table
    assert "  Zoë " in table
