"""Tests the built English word list, and the vocabulary file from which a word list is built."""

import gzip
import json
import lzma
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from anyswipe_training.lexicon.languages import LANGUAGES, ROOT
from anyswipe_training.lexicon.output import format_combined_file
from anyswipe_training.lexicon.vocabulary_file import (
    get_vocabulary_path,
    parse_vocabulary,
    serialize_vocabulary,
)

# The output of `python -m anyswipe_training.lexicon en`, which the build runs.
ENGLISH_WORD_LIST = ROOT / "build/word-lists/en.combined"

type Words = dict[str, str]
"""Maps each spelling to its profanity attributes, in descending order of frequency."""


def parse_words(combined: str) -> Words:
    rows = (line.removeprefix(" word=").split(",") for line in combined.splitlines()[1:])
    return {spelling: ",".join(attributes) for spelling, _, *attributes in rows}


@pytest.fixture(scope="module")
def words() -> Words:
    return parse_words(ENGLISH_WORD_LIST.read_text(encoding="utf-8"))


def test_output_is_identical_across_processes() -> None:
    language = LANGUAGES["en"]
    frequencies = parse_vocabulary(language, get_vocabulary_path(language).read_bytes())
    assert len(frequencies) == language.max_word_count
    expected = format_combined_file(language, frequencies)
    is_same = ENGLISH_WORD_LIST.read_text(encoding="utf-8") == expected
    assert is_same  # Comparing inside the assert would make pytest spend minutes on a diff.


def test_notice_credits_every_source() -> None:
    notice = ENGLISH_WORD_LIST.with_suffix(".NOTICE.txt").read_text(encoding="utf-8")
    for credit in ("CC BY-SA 4.0", "Robyn Speer", "SUBTLEX", "dictionary-en-gb", "Kevin Atkinson"):
        assert credit in notice
    assert "Tatoeba" in notice


def test_lexicon_covers_94_percent_of_dev_words(words: Words) -> None:
    if not (data := os.environ.get("ANYSWIPE_DATA")):
        pytest.skip("needs real data: set ANYSWIPE_DATA to the data directory")
    swiped_forms = {spelling.lower().replace("'", "") for spelling in words}
    with gzip.open(Path(data) / "how-we-swipe" / "dev-words.jsonl.gz") as rows:
        covered = [json.loads(row)["word"].lower() in swiped_forms for row in rows]
    assert sum(covered) / len(covered) >= 0.94


def test_common_misspellings_and_non_words_are_excluded(words: Words) -> None:
    errors = (
        "teh recieve seperate definately definetly occured untill wierd thier wich becuase tommorow"
        " beleive freind goverment suprise truely accomodate neccessary begining alot atleast"
        " dont im ive didnt thats youre sooo b x 2 00 1st u.s"
    )
    assert not set(errors.split()) & {spelling.lower() for spelling in words}


def test_most_common_capitalization_ranks_first(words: Words) -> None:
    most_frequent_spellings: dict[str, str] = {}
    for spelling in words:
        most_frequent_spellings.setdefault(spelling.lower(), spelling)
    expected = "a I I'm I'll Monday London John iPhone NASA EU McGregor O'Brien lol colour us may"
    assert [most_frequent_spellings[word] for word in expected.lower().split()] == expected.split()
    assert {"US", "May", "its", "it's", "café"} <= words.keys()
    assert not {"i", "A", "The", "In", "OR", "london"} & words.keys()


def test_profanity_patterns_match_whole_words_only(words: Words) -> None:
    assert {words[word] for word in ("shit", "fucking", "bitches")} == {"possibly_offensive=true"}
    assert words["faggot"] == "possibly_offensive=true,slur=true"
    for word in (
        "class",
        "assess",
        "cocktail",
        "Scunthorpe",
        "Nigeria",
        "Pakistan",
        "spice",
        "gay",
    ):
        assert not words[word]


def test_profanity_patterns_match_parts_of_elided_and_hyphenated_words() -> None:
    language = replace(LANGUAGES["fr"], swearing="enculés? cul", slurs="bicot")
    offensive = ["l'enculé", "lèche-cul", "cul-terreux", "d'anti-bicot"]
    frequencies = dict.fromkeys([*offensive, "recul", "l'oculaire", "sous-culture"], 50)
    words = parse_words(format_combined_file(language, frequencies))
    assert [word for word, attributes in words.items() if attributes] == offensive
    assert [word for word, attributes in words.items() if "slur" in attributes] == ["d'anti-bicot"]


def test_header_enables_composition_only_where_configured() -> None:
    language = replace(LANGUAGES["fi"], composition=("compounds", "suffixes"))
    assert ",composition=compounds suffixes," in format_combined_file(language, {})
    assert "composition" not in format_combined_file(replace(language, composition=()), {})


def test_vocabulary_file_preserves_spellings_and_frequencies() -> None:
    language = LANGUAGES["tr"]
    zipfs = {"için": 6.9, "İstanbul": 5.5, "ırak": 3, "Irak": 4.5, "ABD": 5, "iPhone": 4}
    zipfs |= {"e-posta": 4.4, "e-postalarımızdan": 1, "Ankara'dakiler": 2.2}
    frequencies = parse_vocabulary(language, serialize_vocabulary(language, zipfs))
    assert frequencies == pytest.approx({s: 27.7 * z - 3.5 for s, z in zipfs.items()}, abs=1.5)


def test_vocabulary_file_is_rejected_if_corrupt_or_for_other_wordfreq_data() -> None:
    contents = serialize_vocabulary(LANGUAGES["ms"], {"saya": 6})
    with pytest.raises(ValueError, match="wordfreq requires"):
        parse_vocabulary(LANGUAGES["id"], contents)
    with pytest.raises(ValueError, match="invalid xz data"):
        parse_vocabulary(LANGUAGES["ms"], contents[:-20])
    with pytest.raises(ValueError):
        parse_vocabulary(LANGUAGES["ms"], lzma.compress(lzma.decompress(contents) + b"x"))


def test_environment_variable_selects_the_languages_to_build(tmp_path: Path) -> None:
    def list_languages(codes: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [sys.executable, "-m", "anyswipe_training.lexicon.inputs", tmp_path],
            env={"PYTHONPATH": str(ROOT / "training"), "ANYSWIPE_LANGUAGES": codes},
            capture_output=True,
            text=True,
        )

    assert list_languages("en fr").stdout.split() == ["en", "fr"]
    assert list_languages("").stdout.split() == list(LANGUAGES)
    result = list_languages("en xx")
    assert result.returncode == 1
    assert "'xx' is not one of" in result.stderr
