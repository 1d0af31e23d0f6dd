"""eval --report: the file and its limits. tests/web/report/ checks the page in a browser."""

import os
import random
import re
import subprocess
from pathlib import Path

import pytest

from tests.support.evaluation import FAST_OPTIONS, evaluate_rows
from tests.support.program import CLI_PATH, make_row, run_cli

ROWS = [make_row("hello", id=1), make_row("hello", id=2, word="help")]


def test_report_does_not_change_standard_output() -> None:
    Path("report.html").write_text("an earlier report")
    assert evaluate_rows(ROWS, "--report", "report.html") == evaluate_rows(ROWS)
    assert Path("report.html").read_text().endswith("</html>\n")


def test_file_without_labeled_rows_gives_a_page() -> None:
    assert evaluate_rows([], "--report", "report.html").status == 0
    assert "No results" in Path("report.html").read_text()


@pytest.mark.parametrize(
    ("report_path", "expected_error"),
    [
        ("rows.jsonl", "would overwrite the input rows.jsonl"),
        ("link.html", "would overwrite the input rows.jsonl"),
        ("./words.txt", "would overwrite the input words.txt"),
        ("theirs.html", "would overwrite the input theirs.html.partial"),
        ("other.jsonl", "not HTML"),
        ("missing/report.html", "No such file or directory"),
        (".", "Is a directory"),
        ("-", "needs a file name"),
        ("", "empty"),
    ],
)
def test_invalid_path_is_rejected_before_decoding(report_path: str, expected_error: str) -> None:
    for name in ("rows.jsonl", "other.jsonl", "theirs.html.partial"):
        Path(name).write_bytes(b"".join(ROWS))
    Path("link.html").symlink_to("rows.jsonl")
    files = {path: path.read_bytes() for path in Path().iterdir()}
    result = evaluate_rows(ROWS, "--predictions", "theirs.html.partial", "--report", report_path)
    assert (result.status, result.stdout) == (2, "")
    assert expected_error in result.stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == files


def test_redirected_standard_input_is_not_overwritten() -> None:
    Path("rows.html").write_bytes(ROWS[0])
    with Path("rows.html").open("rb") as stdin:
        process = subprocess.run([CLI_PATH, "eval", "--report", "rows.html", "-"], stdin=stdin)
    assert (process.returncode, Path("rows.html").read_bytes()) == (2, ROWS[0])


def test_failed_run_leaves_earlier_report_unchanged() -> None:
    Path("report.html").write_text("an earlier report")
    options = ("--report", "report.html", "--predictions", "-")
    assert evaluate_rows(ROWS, *options, stdin=b'{"id": 1, "words": []}').status == 2
    assert [path.read_text() for path in Path().glob("report*")] == ["an earlier report"]


def test_page_size_is_bounded_for_many_sessions_layouts_and_confusions() -> None:
    # Each row is a miss, with its own session, layout name and target.
    row = make_row("he", word="wordINDEX", session="sessionINDEX", layout="layoutINDEX")
    rows = [row.replace(b"INDEX", b"%d" % index) for index in range(20_100)]
    long_text_row = make_row("world", word="w" * 100_000, session="s" * 100_000, id="i" * 100_000)
    frequent_row = make_row("hello", word="help")
    rows = [*[long_text_row] * 5, *[frequent_row] * 7, *rows]
    assert evaluate_rows(rows, "--layout", "qwerty", "--report", "report.html").status == 0

    page = Path("report.html").read_text()
    assert len(page.encode()) < 600_000
    confusions, gallery = page.split('id="confusions"')[1].split('class="gallery"')
    assert re.findall(r'class="count">(.*?)<', confusions)[:3] == ["7", "5", "≥ 1"]
    assert "sample of 200 of the 20,112 misses" in page
    assert "the first 10,000" in page
    line_numbers = [int(number) for number in re.findall(r"line <bdi>(\d+)", gallery)]
    assert (len(line_numbers), line_numbers) == (200, sorted(line_numbers))
    assert 70 < sum(number > len(rows) / 2 for number in line_numbers) < 130


def test_all_options_give_same_bytes_on_one_core_and_on_all() -> None:
    generator = random.Random(1)
    words = ["hello", "world", "help", "would"]
    rows = [
        make_row(
            generator.choice(words),
            id=index,
            word=words[index % 4],
            sentence=" ".join(words),
            word_idx=index % 4,
            session=index // 16,
        )
        for index in range(400)
    ]
    Path("rows.jsonl").write_bytes(b"".join(rows))
    arguments = (*FAST_OPTIONS, "--revise", "rows.jsonl")
    Path("theirs.jsonl").write_text(run_cli("decode", *arguments).stdout)
    options = ("--by", "session", "--predictions", "theirs.jsonl", "--report", "report.html")

    def evaluate_on(cores: set[int]) -> tuple[bytes, str]:
        output = subprocess.check_output(
            [CLI_PATH, "eval", *options, *arguments],
            preexec_fn=lambda: os.sched_setaffinity(0, cores),
        )
        return output, Path("report.html").read_text()

    all_cores = os.sched_getaffinity(0)
    output, page = evaluate_on(all_cores)
    assert (output, page) == evaluate_on({min(all_cores)})
    assert output.count(b"(0 won, 0 lost)") == 1 + 25
    assert "A random sample" in page
