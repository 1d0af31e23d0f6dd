"""Combines the word counts of a language's text sources."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from anyswipe_training.lexicon.languages import Language
from anyswipe_training.lexicon.train.spelling import create_normalization_table

SOURCE_DAMPING = 0.25


@dataclass(frozen=True)
class SourceCounts:
    """The occurrences of each spelling in one text file."""

    counts: Mapping[str, float]
    """All occurrences, multiplied by the source's weight."""
    cased_counts: Mapping[str, float]
    """The occurrences that show the word's own case, such as those inside a sentence."""


@dataclass(frozen=True)
class TextCounts:
    words: dict[str, float]
    """The weighted count of each lower-case word."""
    spellings: dict[str, dict[str, float]]
    """For each lower-case word, the evidence for each of its cased spellings."""


def combine_sources(language: Language, sources: Iterable[SourceCounts]) -> TextCounts:
    table = create_normalization_table(language)
    words: dict[str, float] = defaultdict(float)
    spellings: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for source in sources:
        for spelling, count in source.counts.items():
            words[language.lower(spelling.translate(table))] += count
        cased: dict[str, list[tuple[str, float]]] = defaultdict(list)
        for raw_spelling, count in source.cased_counts.items():
            spelling = raw_spelling.translate(table)
            cased[language.lower(spelling)].append((spelling, count))
        for word, pairs in cased.items():
            total = sum(count for _, count in pairs)
            # The exponent keeps one source's conventions or characters from deciding the case.
            for spelling, count in pairs:
                spellings[word][spelling] += count / max(total, 1) ** SOURCE_DAMPING
    return TextCounts(dict(words), dict(spellings))
