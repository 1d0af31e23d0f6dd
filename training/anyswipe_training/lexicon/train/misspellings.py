"""Distinguishes clear misspellings from names and new words that are in no dictionary."""

import re
from collections.abc import Callable, Mapping
from itertools import pairwise
from operator import itemgetter

# Two concatenated words are an error only if both have at least this Zipf frequency: "alot" and
# "atleast" are errors, but "webpage" is not.
MIN_CONCATENATION_ZIPF = 5.3
# The minimum Zipf gap for a known word plus a short ending, so that "influencer" is not taken for a
# misspelling of "influence".
MIN_DERIVED_WORD_GAP = 2.0
MIN_INDEXED_ZIPF = 2.0
DOUBLE_LETTER_PATTERN = re.compile(r"(.)\1")
VOWEL_REMOVAL_TABLE = str.maketrans("", "", "aeiouyáàâãäąéèêëęíîïóôõöúûüаеёиоуыэюяαεηιουω")


def _remove_doubling(word: str) -> str:
    return DOUBLE_LETTER_PATTERN.sub(itemgetter(1), word)


def _compute_undoubled_keys(word: str) -> list[str]:
    return [_remove_doubling(word)]


def _compute_consonant_keys(word: str) -> list[str]:
    return [_remove_doubling(word[0] + word[1:-1].translate(VOWEL_REMOVAL_TABLE)) + word[-1]]


def _compute_deletion_keys(word: str) -> list[str]:
    return [word] + [word[:index] + word[index + 1 :] for index in range(1, len(word))]


def _compute_transposition_keys(word: str) -> list[str]:
    return [
        f"{word[:index]}({a + b if a < b else b + a}){word[index + 2 :]}"
        for index, (a, b) in enumerate(pairwise(word[1:]), start=1)
    ]


# A word is a misspelling if a function gives it a key in common with a much more frequent correct
# word. Each pair is a minimum word length, and the Zipf gap by which the correct word must be more
# frequent. Short words need a larger gap, because they often resemble others by chance.
TYPO_CLASSES: dict[Callable[[str], list[str]], tuple[tuple[int, float], ...]] = {
    _compute_undoubled_keys: ((6, 0.9), (4, 2.5)),  # occured, verry
    _compute_consonant_keys: ((8, 1.8),),  # definetly
    _compute_deletion_keys: ((8, 1.0), (6, 2.0), (4, 3.2)),  # seperate, foward, wich
    _compute_transposition_keys: ((5, 1.0), (3, 3.0)),  # wierd, teh
}


class MisspellingDetector:
    def __init__(self, known_zipfs: Mapping[str, float]) -> None:
        """`known_zipfs` maps each correctly spelled lower-case word to its Zipf frequency."""
        self._known_zipfs = known_zipfs
        self._very_frequent_words = {
            word for word, zipf in known_zipfs.items() if zipf >= MIN_CONCATENATION_ZIPF
        }
        ascending = sorted(
            (zipf, word) for word, zipf in known_zipfs.items() if zipf >= MIN_INDEXED_ZIPF
        )
        self._max_zipfs_by_key = {
            compute_keys: {key: zipf for zipf, word in ascending for key in compute_keys(word)}
            for compute_keys in TYPO_CLASSES
        }

    def is_misspelling(self, word: str, zipf: float) -> bool:
        """Classifies a `word` that is in no dictionary."""
        is_derived = word[:-1] in self._known_zipfs and word[-1] != word[-2]
        for compute_keys, gaps in TYPO_CLASSES.items():
            if gap := next((gap for min_length, gap in gaps if len(word) >= min_length), None):
                required_zipf = zipf + max(gap, MIN_DERIVED_WORD_GAP if is_derived else 0)
                max_zipfs = self._max_zipfs_by_key[compute_keys]
                if any(max_zipfs.get(key, 0) >= required_zipf for key in compute_keys(word)):
                    return True
        # In the scripts without case, pronouns and particles are correctly joined to words.
        return (
            len(word) > 3
            and word.islower()
            and any(
                word[index:] in self._very_frequent_words
                for index in range(1, len(word) - 1)
                if word[:index] in self._very_frequent_words
            )
        )
