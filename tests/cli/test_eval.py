from pathlib import Path
from typing import Any

import pytest

from tests.support.program import SMALL_LEXICON_OPTIONS, make_row, run_cli

ROWS = (
    make_row("hello", word="Hello,")
    + make_row("its")
    + make_row("hello", word="help", id=3)
    + make_row("cafe")
    + make_row("zebra")
)


def run_eval(*options: str, rows: bytes = ROWS) -> Any:
    command = ("eval", "--engine", "template", "--json", *SMALL_LEXICON_OPTIONS, *options, "-")
    return run_cli(*command, stdin=rows).json_lines[0]


def test_reports_top_k_accuracy_and_counts_by_length() -> None:
    report = run_eval()
    assert (report["swipes"], report["out_of_lexicon"]) == (5, 2)
    assert report["top1"]["low"] < report["top1"]["value"] == 0.4 < report["top1"]["high"]
    assert report["top3"]["value"] == 0.6
    assert {entry["letters"]: entry["swipes"] for entry in report["by_length"]} == {
        3: 1,
        4: 2,
        5: 2,
    }


def test_fold_and_add_targets_options_raise_accuracy() -> None:
    assert run_eval("--fold", "accents,doubles")["top1"]["value"] == 0.6
    report = run_eval("--add-targets", "--fold", "accents")
    assert (report["added_targets"], report["top1"]["value"]) == (1, 0.8)


def test_add_targets_retains_composition() -> None:
    Path("parts.combined").write_text(
        "dictionary=main,composition=compounds\n word=hand,f=140\n word=work,f=140\n"
    )
    rows = make_row("handwork", word="zebra")
    command = ("eval", "--json", "--misses", "--lexicon", "parts.combined", "--add-targets", "-")
    [report] = run_cli(*command, stdin=rows).json_lines
    assert (report["added_targets"], report["misses"][0]["winner"]["word"]) == (1, "handwork")


def test_matching_uses_language_specific_case_folding() -> None:
    for language, layout, keys, word in (
        ("tr", "turkish", "ışık", "Işık"),
        ("tr", "turkish", "instagram", "instagram"),
        ("el", "greek", "λογος", "ΛΌΓΟΣ"),
    ):
        rows = make_row(keys, layout, word=word, layout=layout, language=language)
        assert run_cli("eval", "--json", "-", stdin=rows).json_lines[0]["top1"]["value"] == 1


def test_invalid_word_is_reported_and_other_rows_are_evaluated() -> None:
    rows = make_row("hello") + make_row("hello", word="a" + "\u0301" * 300) + make_row("world")
    for options in ((), ("--add-targets",)):
        result = run_cli("eval", "--json", *SMALL_LEXICON_OPTIONS, *options, "-", stdin=rows)
        assert (result.status, result.json_lines[0]["swipes"]) == (1, 2)
        assert 'line 2: "word": a letter has more accents' in result.stderr


def test_lists_misses_with_their_scores() -> None:
    outranked, _, unknown = run_eval("--misses")["misses"]
    assert (outranked["id"], outranked["rank"], outranked["winner"]["word"]) == (3, 2, "hello")
    assert outranked["winner"]["geometry"] > outranked["target"]["geometry"]
    assert (unknown["word"], unknown["in_lexicon"], unknown["target"]) == ("zebra", False, None)


def test_paired_difference_against_same_engine_is_zero() -> None:
    report = run_eval("--against", "template")
    assert report["against"]["top1"] == report["top1"]
    assert report["against"]["difference"] == {"value": 0, "low": 0, "high": 0}


def test_invalid_row_is_a_miss_and_unlabeled_row_is_excluded() -> None:
    rows = make_row("hello") + make_row("world", data=[]) + make_row("help", word=None)
    report = run_eval(rows=rows)
    assert (report["top1"]["value"], report["undecodable"], report["unlabelled"]) == (0.5, 1, 1)
    assert run_cli("eval", *SMALL_LEXICON_OPTIONS, "-", stdin=rows).status == 1


def test_prints_a_table_for_each_file() -> None:
    Path("a.jsonl").write_bytes(ROWS)
    Path("b.jsonl").write_bytes(make_row("world"))
    result = run_cli(
        "eval", "--engine", "template", *SMALL_LEXICON_OPTIONS, "--misses", "a.jsonl", "b.jsonl"
    )
    percentages = [
        line.split()[1] for line in result.stdout.splitlines() if line.startswith("  top-3")
    ]
    assert (result.status, percentages) == (0, ["60.0", "100.0"])
    assert "zebra, not in the lexicon" in result.stdout


@pytest.mark.parametrize(
    ("corpus_name", "min_neural_top1", "min_template_top1"),
    [("dev-phrases", 0.915, 0.82), ("dev-words", 0.84, 0.625)],
)
def test_accuracy_on_real_swipes(
    data_directory: Path, corpus_name: str, min_neural_top1: float, min_template_top1: float
) -> None:
    lexicon_options = (
        "--lexicon",
        data_directory / "aosp/en_wordlist.combined.gz",
        "--add-targets",
    )
    rows = data_directory / f"how-we-swipe/{corpus_name}.jsonl.gz"
    result = run_cli("eval", *lexicon_options, "--against", "template", "--json", rows)
    assert result.status == 0
    report = result.json_lines[0]
    assert report["top1"]["value"] >= min_neural_top1
    assert report["against"]["top1"]["value"] >= min_template_top1
    assert report["against"]["difference"]["low"] > 0
