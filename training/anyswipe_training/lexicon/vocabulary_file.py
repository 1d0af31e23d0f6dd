"""Reads and writes CODE.words.xz, which stores a vocabulary as its difference from wordfreq.

The file is xz-compressed UTF-8 text in five sections, separated by form feeds:

  header          SIGNATURE, the number of wordfreq tokens used, and their CRC-32
  token codes     one line per token, in wordfreq's order, with one code per spelling: a letter for
                  the case (l, c or u), and the spelling's level minus the token's, as in "l0 c-9"
  prefix lengths  this and the following sections have one character or line per other spelling, in
                  sorted order: the number of leading characters shared with the previous spelling
  suffixes        the rest of the spelling
  levels          its level

A level is a frequency on AOSP's scale, divided by FREQUENCY_STEP.
"""

import lzma
import os
import re
import unicodedata
import zlib
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path

import wordfreq

from anyswipe_training.lexicon.languages import ROOT, Language

VOCABULARY_DIRECTORY = ROOT / "models" / "languages"
SIGNATURE = "anyswipe-words-1"
# The least-squares line from Zipf frequency to AOSP's 0-255 frequency scale, fitted on the 88,747
# words that are in both wordfreq and AOSP's English list.
AOSP_FREQUENCY_SLOPE = 27.7
AOSP_FREQUENCY_INTERCEPT = -3.5
# A quarter of a nat. Fewer distinct frequencies compress better, here and in the lexicon.
FREQUENCY_STEP = 3
# Added to a number that is stored as one character, to avoid the separators.
CHARACTER_OFFSET = 32
MIN_TIE_FREQUENCY = 120
ACCENT_PATTERN = re.compile("[\u0300-\u036f]")


def get_vocabulary_path(language: Language, directory: Path = VOCABULARY_DIRECTORY) -> Path:
    return directory / f"{language.code}.words.xz"


def get_license_path(language: Language, directory: Path = VOCABULARY_DIRECTORY) -> Path:
    return directory / f"{language.code}.words.LICENSE.txt"


def load_tokens(language: Language) -> tuple[list[str], list[float]]:
    """Returns wordfreq's tokens in descending order of frequency, and their Zipf frequencies."""
    tokens: list[str] = []
    zipfs: list[float] = []
    for centibels, bucket in enumerate(wordfreq.get_frequency_list(language.code)):
        tokens += bucket
        zipfs += [9 - centibels / 100] * len(bucket)
    del tokens[language.max_token_count :], zipfs[language.max_token_count :]
    if language.code == "el":  # Case folding replaces the final sigma.
        tokens = [token[:-1] + "ς" if token.endswith("σ") else token for token in tokens]
    return tokens, zipfs


def _compute_level(zipf: float) -> int:
    return max(1, round((AOSP_FREQUENCY_INTERCEPT + AOSP_FREQUENCY_SLOPE * zipf) / FREQUENCY_STEP))


def _get_case_functions(language: Language) -> dict[str, Callable[[str], str]]:
    return {"l": str, "c": language.capitalize, "u": language.upper}


def _format_header(tokens: list[str]) -> str:
    return f"{SIGNATURE} {len(tokens)} {zlib.crc32(' '.join(tokens).encode())}"


def serialize_vocabulary(language: Language, zipfs: Mapping[str, float]) -> bytes:
    """`zipfs` maps each spelling to its Zipf frequency."""
    levels = {spelling: _compute_level(zipf) for spelling, zipf in zipfs.items()}
    tokens, token_zipfs = load_tokens(language)
    case_functions = _get_case_functions(language).items()
    token_codes = [
        " ".join(
            f"{case}{level - _compute_level(zipf)}"
            for case, apply_case in case_functions
            if (level := levels.pop(apply_case(token), 0))
        )
        for token, zipf in zip(tokens, token_zipfs, strict=True)
    ]
    spellings = sorted(levels)
    lengths = [len(os.path.commonprefix(p)) for p in zip(spellings, ["", *spellings], strict=False)]
    sections = (
        _format_header(tokens),
        "\n".join(token_codes),
        "".join(chr(CHARACTER_OFFSET + length) for length in lengths),
        "\n".join(spelling[length:] for spelling, length in zip(spellings, lengths, strict=True)),
        "".join(chr(CHARACTER_OFFSET + levels[spelling]) for spelling in spellings),
    )
    filters = [{"id": lzma.FILTER_LZMA2, "preset": 6, "lc": 4, "pb": 0}]
    return lzma.compress("\f".join(sections).encode(), filters=filters)


def parse_vocabulary(language: Language, contents: bytes) -> dict[str, int]:
    """Maps each spelling to its frequency on AOSP's scale. Raises ValueError if `contents` is
    corrupt, or was trained with other wordfreq data."""
    try:
        sections = lzma.decompress(contents).decode().split("\f")
    except lzma.LZMAError as error:
        raise ValueError(f"invalid xz data: {error}") from error
    tokens, token_zipfs = load_tokens(language)
    if sections[0] != (expected := _format_header(tokens)):
        raise ValueError(f"the header is {sections[0][:60]!r}, but wordfreq requires {expected!r}")
    _, token_codes, lengths, suffixes, levels = sections
    case_functions = _get_case_functions(language)

    @cache
    def parse_codes(line: str, zipf: float) -> list[tuple[Callable[[str], str], int]]:
        return [
            (case_functions[code[0]], (_compute_level(zipf) + int(code[1:])) * FREQUENCY_STEP)
            for code in line.split()
        ]

    frequencies = {
        apply_case(token): frequency
        for token, zipf, line in zip(tokens, token_zipfs, token_codes.split("\n"), strict=True)
        if line
        for apply_case, frequency in parse_codes(line, zipf)
    }
    spelling = ""
    for length, suffix, level in zip(lengths, suffixes.splitlines(), levels, strict=True):
        spelling = spelling[: ord(length) - CHARACTER_OFFSET] + suffix
        frequencies[spelling] = (ord(level) - CHARACTER_OFFSET) * FREQUENCY_STEP
    _break_ties(frequencies)
    return frequencies


def _break_ties(frequencies: dict[str, int]) -> None:
    """Ranks a frequent word below its unaccented form if both were rounded to the same level."""
    for spelling, frequency in frequencies.items():
        if frequency >= MIN_TIE_FREQUENCY:
            unaccented = ACCENT_PATTERN.sub("", unicodedata.normalize("NFD", spelling))
            if unaccented != spelling and frequencies.get(unaccented) == frequency:
                frequencies[spelling] -= 1
