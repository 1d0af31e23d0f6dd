"""Normalizes spellings, and defines which strings are words of a language."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from heapq import nlargest

from anyswipe_training.lexicon.languages import ROOT, Language

JOINERS = "-'\u200c·״׳"
JOINER_PATTERN = re.compile(f"[{JOINERS}]")
# Hebrew points, the tatweel, and the Arabic vowel marks except fathatan, which is usually written.
OPTIONAL_MARKS = [*range(0x591, 0x5BE), 0x5BF, 0x5C1, 0x5C2, 0x640, *range(0x64C, 0x653), 0x670]
SKELETON_TABLE = str.maketrans(
    {"ł": "l", "ı": "i", "đ": "d", "œ": "oe", "ß": "ss", "ς": "σ"}
    | dict.fromkeys("ء\u064b\u0653\u0654\u0655", "")  # hamza, fathatan and madda
    | dict.fromkeys(JOINERS, "")
    | dict.fromkeys(map(chr, range(0x300, 0x370)), "")
)
# The minimum frequency of a letter among all letters, with and without a key on the layout.
MIN_KEY_LETTER_FRACTION = 5e-7
MIN_OTHER_LETTER_FRACTION = 3e-4
ALPHABET_SAMPLE_SIZE = 50_000
MAX_WORD_LENGTH = 40


def create_normalization_table(language: Language) -> dict[int, str]:
    """Returns a table for `str.translate` that gives a word its standard characters."""
    table = dict.fromkeys(OPTIONAL_MARKS, "") | {ord("’"): "'", ord("ʼ"): "'"}
    for old, new in language.replacements.items():
        table |= {ord(old.upper()): new.upper(), ord(old): new}
    return table


def compute_skeleton(word: str) -> str:
    """Returns the lower-case `word` without the accents and joiners that typists often omit."""
    if word.isascii() and word.isalpha():
        return word
    return unicodedata.normalize("NFD", word).translate(SKELETON_TABLE)


def create_word_pattern(language: Language, frequencies: Mapping[str, float]) -> re.Pattern[str]:
    """Returns a pattern for lower-case words in the alphabet of the words in `frequencies`."""
    keys = json.loads((ROOT / "layouts" / f"{language.layout}.json").read_bytes())["keys"]
    key_letters = "".join(key.get("letter", "") + key.get("also", "") for key in keys)
    key_skeletons = set(compute_skeleton(key_letters))
    scripts = Counter(map(_get_script, key_letters))
    ((script, _),) = scripts.most_common(1)
    letter_frequencies: dict[str, float] = {}
    for word in nlargest(ALPHABET_SAMPLE_SIZE, frequencies, key=frequencies.__getitem__):
        for letter in word:
            letter_frequencies[letter] = letter_frequencies.get(letter, 0) + frequencies[word]
    total = sum(letter_frequencies.values())
    letters = {letter for letter in key_letters if letter.isalpha()}
    for letter, frequency in letter_frequencies.items():
        category = unicodedata.category(letter)[0]
        if _get_script(letter) == script and category in "LM":
            has_key = category == "M" or key_skeletons.issuperset(compute_skeleton(letter))
            if frequency > total * (
                MIN_KEY_LETTER_FRACTION if has_key else MIN_OTHER_LETTER_FRACTION
            ):
                letters.add(letter)
    alphabet = "가-힣" if script == "HANGUL" else "".join(sorted(letters))
    marks = "".join(sorted(letter for letter in letters if not letter.isalpha()))
    start = f"(?![{marks}])" if marks else ""
    return re.compile(
        f"{start}(?!.{{{MAX_WORD_LENGTH + 1}}})[{alphabet}]+(?:[{JOINERS}][{alphabet}]+){{0,3}}"
    )


def _get_script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]
