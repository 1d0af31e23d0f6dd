import gzip
import lzma
from pathlib import Path

import pytest

from anyswipe_training.context.__main__ import DEFAULT_OUTPUT_DIRECTORY
from anyswipe_training.context.corpus import (
    WordCount,
    count_words,
    is_stock_name,
    list_sources,
    remove_near_duplicates,
)
from anyswipe_training.context.model import get_max_compressed_bytes, write_context_model


@pytest.fixture
def text_directory(tmp_path: Path) -> Path:
    directory = tmp_path / "text"
    directory.mkdir()
    texts = {"ro.novel.txt.xz": "Ana şi Ion.\nŞi Ana ştie.\n", "ro.massive.txt.xz": "sună ana\n"}
    for name, text in texts.items():
        (directory / name).write_bytes(lzma.compress(text.encode()))
    (directory / "SOURCES.tsv").write_text(
        "file\tlicence\tcredit\n" + "".join(f"{name}\tCC0\tAuthor of {name}\n" for name in texts)
    )
    return directory


def test_counts_standard_spellings_with_their_case_evidence(text_directory: Path) -> None:
    novel, commands = list_sources(text_directory)["ro"]
    counts = count_words(novel)
    assert counts["Ana"] == WordCount(count=2, cased_count=1)
    assert counts["și"] == WordCount(count=2, cased_count=1)
    assert count_words(commands)["ana"] == WordCount(count=1, cased_count=0)


def test_removes_long_sentences_that_differ_in_the_first_or_last_word() -> None:
    distinct = ["He has a red car.", "He ran.", "She ran."]
    assert (
        remove_near_duplicates([*distinct, "She has a red car.", "He has a red hat."]) == distinct
    )


def test_stock_names_match_inflections_but_not_other_words() -> None:
    assert all(map(is_stock_name, ["Tom", "Tom's", "Tomovi", "Тома"]))
    assert not any(map(is_stock_name, ["tom", "Tomorrow", "March"]))


def test_license_credits_every_source(text_directory: Path, tmp_path: Path) -> None:
    size = write_context_model("ro", list_sources(text_directory)["ro"], tmp_path)
    assert size == len(gzip.compress((tmp_path / "ro.context").read_bytes()))
    license_text = (tmp_path / "ro.context.LICENSE.txt").read_text()
    assert "Author of ro.novel.txt.xz" in license_text
    assert "Author of ro.massive.txt.xz" in license_text


def test_built_in_models_are_within_their_size_limits_and_have_licenses() -> None:
    paths = list(DEFAULT_OUTPUT_DIRECTORY.glob("*.context"))
    assert len(paths) == 34
    for path in paths:
        assert len(gzip.compress(path.read_bytes())) <= get_max_compressed_bytes(path.stem)
        assert path.with_suffix(".context.LICENSE.txt").is_file()
