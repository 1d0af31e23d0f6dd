"""Merges words that lack accents, apostrophes or hyphens into their correct spellings."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from unicodedata import normalize

from anyswipe_training.lexicon.languages import Language
from anyswipe_training.lexicon.train.dictionary import Dictionary
from anyswipe_training.lexicon.train.spelling import JOINER_PATTERN, compute_skeleton

# A valid word with less than this fraction of an unknown word's frequency is a different word.
MIN_CORRECT_FREQUENCY_RATIO = 0.04
# The next three are ratios of an unknown word's count in the text to another spelling's. An unknown
# word with more accents, such as café, is correct from this ratio up.
MIN_MARKED_RATIO = 0.03
# A word that only lacks a hyphen or an apostrophe, such as "tshirt", is an error below this ratio.
MAX_CLOSED_UP_RATIO = 0.25
# If no dictionary has either spelling, an error must be below this ratio, and below this fraction
# of the count that wordfreq predicts.
MAX_ERROR_RATIO = 0.003
MAX_EXPECTED_COUNT_FRACTION = 0.15
# The German text and dictionary include Swiss and pre-1996 spellings, such as "gross" and "daß".
# Spellings with ß and ss are different words, as Maße and Masse are, from this count ratio up.
MIN_SHARP_S_VARIANT_RATIO = 0.2
# The weight of the mixed frequencies, as a count, against the text's choice among spellings.
SHARE_PSEUDOCOUNT = 20.0
# The minimum fraction of its frequency that a valid spelling keeps if the text avoids it.
MIN_SHARE_FACTOR = 0.1
# The number of distinct words that must start with a prefix such as "l'" for it to be productive.
MIN_PREFIX_WORD_COUNT = 100


def find_elided_prefixes(words: Iterable[str]) -> list[str]:
    """Returns the productive prefixes that end with an apostrophe or a non-joiner."""
    prefixes = Counter(
        word[: match.end()]
        for word in words
        if (match := JOINER_PATTERN.search(word)) and match[0] != "-"
    )
    return sorted(prefix for prefix, count in prefixes.items() if count >= MIN_PREFIX_WORD_COUNT)


def _compute_marked_length(word: str) -> int:
    """Counts letters and marks. A ligature counts as two letters and a mark."""
    return len(normalize("NFD", word)) + 2 * (word.count("œ") + word.count("ß"))


class VariantMerger:
    def __init__(
        self, dictionary: Dictionary, priors: Mapping[str, float], counts: Mapping[str, float]
    ) -> None:
        """`priors` are wordfreq's word frequencies, and `counts` are the text's."""
        self._dictionary = dictionary
        self._priors = priors
        self._counts = counts

    def merge(self, language: Language, frequencies: Mapping[str, float]) -> dict[str, float]:
        prefixes = {prefix[:-1]: prefix for prefix in find_elided_prefixes(self._counts)}
        groups: dict[str, dict[str, float]] = defaultdict(dict)
        for word, frequency in frequencies.items():
            repaired = self._restore_joiner(word, prefixes) if prefixes else word
            key = repaired
            for informal, letter in language.equivalents.items():
                key = key.replace(informal, letter)
            group = groups[compute_skeleton(key)]
            group[repaired] = group.get(repaired, 0) + frequency
        merged: dict[str, float] = {}
        for group in groups.values():
            merged |= self._merge_group(group) if len(group) > 1 else group
        return merged

    def _restore_joiner(self, word: str, prefixes: Mapping[str, str]) -> str:
        """Returns "j'hésitais" for "jhésitais", even if no source has the correct word."""
        if word not in self._counts and not self._dictionary.find_spellings(word):
            for letters, prefix in prefixes.items():
                rest = word[len(letters) :] if word.startswith(letters) else ""
                if len(rest) > 3 and self._dictionary.is_valid(prefix + rest):
                    return prefix + rest
        return word

    def _merge_group(self, group: dict[str, float]) -> dict[str, float]:
        """`group` maps words with the same skeleton to their frequencies."""
        counts = {word: self._counts.get(word, 0) for word in group}
        ranked = sorted(group, key=lambda word: (counts[word], group[word]), reverse=True)
        for word in reversed(ranked):
            for other in ranked:
                if other != word and other in group and self._is_error(word, other, group):
                    group[other] += group.pop(word)
                    break
        # Edited text is more reliable than wordfreq on the choice among the remaining spellings.
        total_frequency = sum(group.values())
        total_count = sum(counts[word] for word in group) + SHARE_PSEUDOCOUNT
        return {
            word: max(
                (counts[word] * total_frequency + SHARE_PSEUDOCOUNT * frequency) / total_count,
                MIN_SHARE_FACTOR * frequency,
            )
            for word, frequency in group.items()
        }

    def _is_error(self, word: str, other: str, frequencies: Mapping[str, float]) -> bool:
        """Returns whether `word` is a misspelling of `other`."""
        count, other_count = self._counts.get(word, 0), self._counts.get(other, 0)
        if word.replace("ß", "ss") == other.replace("ß", "ss"):
            return count < MIN_SHARP_S_VARIANT_RATIO * other_count
        if count > other_count or self._dictionary.find_spellings(word):
            return False
        if frequencies[other] < MIN_CORRECT_FREQUENCY_RATIO * frequencies[word]:
            return False
        extra_mark_count = _compute_marked_length(word) - _compute_marked_length(other)
        if extra_mark_count > 0 and (
            "'" in word or count >= max(2, MIN_MARKED_RATIO * other_count)
        ):
            return False
        if self._dictionary.find_spellings(other) and (self._dictionary.is_complete or count < 1):
            return True
        if JOINER_PATTERN.search(other) and not JOINER_PATTERN.search(word) and count < 2:
            return count + 0.5 < MAX_CLOSED_UP_RATIO * other_count
        prior_ratio = min(self._priors.get(word, 0) / (self._priors.get(other) or 1), 1)
        return (
            extra_mark_count < 0
            and count < max(2, MAX_ERROR_RATIO * other_count)
            and count + 1 < MAX_EXPECTED_COUNT_FRACTION * other_count * prior_ratio
        )
