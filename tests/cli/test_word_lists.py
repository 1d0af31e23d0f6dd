"""Tests word lists in the formats that other programs export."""

import zipfile
from pathlib import Path

import pytest

from tests.support.program import make_row, run_cli, run_cli_with_limits

GBOARD_DICTIONARY = "# Gboard Dictionary version:1\nbx\tblixen\t\n\tWrozzle\t\n"


def write_zip(files: dict[str, str]) -> str:
    with zipfile.ZipFile("list.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return "list.zip"


@pytest.mark.parametrize("name", ["ok.csv", "rank-alphabetical.csv", "word-pos-count.tsv"])
def test_multi_column_lists_rank_most_frequent_word_first(data_directory: Path, name: str) -> None:
    directory = data_directory / "regressions"
    result = run_cli("decode", "--lexicon", directory / name, directory / "to.jsonl")
    assert (result.status, result.top_words) == (0, ["to"])
    assert "the commonest words are to, too" in result.stderr


def test_unquoted_thousands_separators_are_rejected(data_directory: Path) -> None:
    directory = data_directory / "regressions"
    result = run_cli("decode", "--lexicon", directory / "thousands-unquoted.csv", "-")
    assert result.status == 2
    assert "line 1 of the word list: a count seems to be split" in result.stderr


@pytest.mark.parametrize("name", ["gboard.txt", "gboard-loses-first-word.txt"])
def test_gboard_exports_keep_every_word(data_directory: Path, name: str) -> None:
    swipes = make_row("zorblat") + make_row("quillon") + make_row("flumpet")
    result = run_cli(
        "decode", "--lexicon", data_directory / "regressions" / name, "-", stdin=swipes
    )
    assert result.top_words == ["zorblat", "Quillon", "flumpet"]


def test_a_zipped_gboard_export_is_read() -> None:
    archive = write_zip({"dictionary.txt": GBOARD_DICTIONARY, "__MACOSX/._dictionary.txt": "x"})
    result = run_cli(
        "decode", "--lexicon", archive, "-", stdin=make_row("blixen") + make_row("wrozzle")
    )
    assert result.top_words == ["blixen", "Wrozzle"]


def test_an_unusable_zip_archive_is_rejected_with_its_cause() -> None:
    def get_build_error() -> str:
        result = run_cli_with_limits("lexicon", "build", "list.zip", "--out", "out.lexicon")
        assert result.status == 2
        return result.stderr

    write_zip({"a.txt": GBOARD_DICTIONARY, "b.txt": GBOARD_DICTIONARY})
    assert "list.zip: the zip archive contains 2 files" in get_build_error()
    Path("list.zip").write_bytes(Path("list.zip").read_bytes()[:60])
    assert "the zip archive cannot be read" in get_build_error()
    write_zip({"large.txt": "a" * 256_000_001})
    assert "limit of 256 MB" in get_build_error()


def test_zero_frequency_word_is_a_candidate_only_with_add_targets() -> None:
    Path("list.combined").write_text(" word=hello,f=0\n word=help,f=90\n")
    Path("rows.jsonl").write_bytes(make_row("hello"))
    options = ("--lexicon", "list.combined", "rows.jsonl")
    assert run_cli("decode", *options).json_lines[0]["words"] == ["help"]
    report = run_cli("eval", "--add-targets", "--json", *options).json_lines[0]
    assert (report["added_targets"], report["top1"]["value"]) == (1, 1)
