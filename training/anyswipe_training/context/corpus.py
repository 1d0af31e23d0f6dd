"""Reads a language's running text: the files that SOURCES.tsv lists in a text directory."""

import csv
import lzma
import re
from dataclasses import dataclass
from pathlib import Path

import anyswipe_native as native

# The weight of a sentence, by the name of its source. Any other source has the weight 1.
SOURCE_WEIGHTS = {
    # Dialogues about bookings, and commands to a voice assistant, repeat a few phrases.
    "massive": 0.4,
    "multi3woz": 0.2,
    "multiwoz": 0.25,
    "sgd": 0.2,
    "taskmaster4": 0.3,
    "synthetic-persona-chat": 0.4,
    # Old novels and plays, and parliamentary debates.
    "cv-europarl": 0.6,
    "cv-ukrlib": 0.6,
    "dracor": 0.6,
    "eltec": 0.5,
    "libretheatre": 0.6,
}
LOWERCASE_SOURCES = {"massive"}

# A model-written pattern for the placeholder names of Tatoeba's sentences, with their endings.
STOCK_NAME_PATTERN = re.compile(
    r"(Tom|Mary|Mari|Marie|Maria|Marija|María|Sami|Layla|Fadil|Ziri|Yanni|Mennad|Rima|Boston)"
    r"('\w+|s|a|as|e|em|i|ia|in|ille|o|ovi|owi|ui|ą|nak|mal|ot)?"
    r"|(Том|Мэри|Мері|Мери|Бостон)(а|у|е|і|ом|ові)?|Τομ|Μαίρης?"
    r"|[ولب]?(توم|سامي|ليلى|ماري|فاضل)|تام|ٹام|[ולשמ]?(תום|טום|מרי)|टॉम|मैरी|টম(ের|কে)?|মেরি"
)

# Code points that these languages' sources use in place of the standard ones.
LETTER_REPLACEMENTS = {
    "fa": {"ي": "ی", "ك": "ک", "ـ": ""},
    "ur": {"ي": "ی", "ك": "ک", "ـ": ""},
    "ar": {"ی": "ي", "ک": "ك", "ـ": ""},
    "ro": {"ş": "ș", "ţ": "ț", "Ş": "Ș", "Ţ": "Ț"},
}

MIN_NEAR_DUPLICATE_WORD_COUNT = 5


@dataclass(frozen=True)
class Source:
    """One file, LANGUAGE.NAME.txt.xz, with a sentence on each line."""

    path: Path
    language: str
    name: str
    license: str
    credit: str

    @property
    def weight(self) -> float:
        return SOURCE_WEIGHTS.get(self.name, 1)

    @property
    def is_cased(self) -> bool:
        return self.name not in LOWERCASE_SOURCES


@dataclass(frozen=True)
class WordCount:
    count: int
    """Includes the occurrences whose case is unknown, if this is the word's usual spelling."""
    cased_count: int
    """The occurrences that are evidence of case: not sentence-initial, and not in a heading."""


def list_sources(text_directory: Path) -> dict[str, list[Source]]:
    """Returns the sources of each language."""
    sources: dict[str, list[Source]] = {}
    with (text_directory / "SOURCES.tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            language, name = row["file"].split(".")[:2]
            sources.setdefault(language, []).append(
                Source(text_directory / row["file"], language, name, row["licence"], row["credit"])
            )
    return sources


def remove_near_duplicates(sentences: list[str]) -> list[str]:
    """Drops each long sentence that differs from an earlier one only in its first or last word."""
    seen: set[str] = set()
    distinct = []
    for sentence in sentences:
        if sentence.count(" ") + 1 >= MIN_NEAR_DUPLICATE_WORD_COUNT:
            head, tail = sentence.rpartition(" ")[0], sentence[sentence.index(" ") :]
            if head in seen or tail in seen:
                continue
            seen.update((head, tail))
        distinct.append(sentence)
    return distinct


def read_sentences(source: Source) -> list[str]:
    text = lzma.decompress(source.path.read_bytes()).decode()
    for letter, replacement in LETTER_REPLACEMENTS.get(source.language, {}).items():
        text = text.replace(letter, replacement)
    return remove_near_duplicates(text.split("\n"))


def is_stock_name(spelling: str) -> bool:
    """Whether Tatoeba uses `spelling` far more often than real text does."""
    return STOCK_NAME_PATTERN.fullmatch(spelling) is not None


def count_words(source: Source) -> dict[str, WordCount]:
    """Counts each exact spelling. The counts are not multiplied by the source's weight."""
    text = "\n".join(read_sentences(source))
    corpus = native.TextCorpus([(text, 1, source.is_cased)], source.language)
    return {spelling: WordCount(*counts) for spelling, *counts in corpus.list_words()}


def format_credits(sources: list[Source]) -> str:
    """Returns one line for each distinct credit and license."""
    return "".join(
        sorted({f"- {source.credit}. License: {source.license}.\n" for source in sources})
    )
