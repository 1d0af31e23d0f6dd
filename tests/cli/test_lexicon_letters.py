"""Tests the commands that compare a lexicon's letters with a layout's keys."""

import json
import subprocess
import sys
from pathlib import Path

from tests.support.program import ROOT, run_cli


def test_each_required_letter_is_listed_with_its_fallbacks() -> None:
    Path("list.txt").write_text("bør 9\nb2b 9\n")
    [line] = run_cli("lexicon", "letters", "list.txt").json_lines
    assert line == {"version": 1, "lexicon": "list.txt", "letters": ["b", "r", "øöo"]}


def test_score_reports_unswipeable_words_on_standard_error() -> None:
    Path("list.txt").write_text("hello 90\nworld 80\nπ-meson 20\nда 50\n")
    result = run_cli("layout", "score", "qwerty", "--lexicon", "list.txt", "--swipes", "10")
    assert (result.status, len(result.json_lines)) == (0, 1)
    assert "2 of 4 words" in result.stderr
    assert "да (да), π-meson (π)" in result.stderr


def test_decode_reports_unswipeable_words_on_standard_error() -> None:
    Path("list.txt").write_text("hello 90\nда 50\n")
    result = run_cli("decode", "--layout", "qwerty", "--lexicon", "list.txt", "-")
    assert result.stdout == ""
    assert "1 of 2 words in list.txt cannot be swiped" in result.stderr


def test_most_imported_layouts_can_spell_a_language(data_directory: Path) -> None:
    script = ROOT / "bench/spellable_layouts.py"
    output = subprocess.check_output([sys.executable, script, data_directory / "layout-files"])
    assert int(output.split()[0]) >= 190


def test_starter_sentences_have_no_letter_without_a_key() -> None:
    for code, language in json.loads((ROOT / "languages.json").read_bytes()).items():
        sentences = (ROOT / f"collector/data/prompts/{code}.txt").read_text().splitlines()[1:]
        words = {word for line in sentences if line[:1] != "#" for word in line.split()}
        header = f"dictionary=main:{code},locale={code}\n"
        Path("list.combined").write_text(header + "".join(f" word={w},f=99\n" for w in words))
        options = ("--lexicon", "list.combined", "--swipes", "1")
        result = run_cli("layout", "score", language["layout"], *options)
        assert result.status == 0, code
        assert "cannot be swiped" not in result.stderr, code
