"""Generates the inflected forms that wordfreq and the text lack, by analogy with known words.

Every word is split into a stem and an ending in all possible ways. The stems that have one ending
show how often they have each other ending. That predicts the frequency of a stem's missing forms.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import batched

import numpy as np

from anyswipe_training.lexicon.train.dictionary import Dictionary
from anyswipe_training.lexicon.train.spelling import compute_skeleton

MIN_STEM_LENGTH = 3
MAX_ENDING_LENGTH = 7
ENDING_COUNT = 800
# The number of stems from which the statistics of the endings are estimated.
SAMPLE_STEM_COUNT = 30_000
BATCH_STEM_COUNT = 2000
# The numbers of candidates that are checked by Hunspell, and in a list of full forms.
HUNSPELL_CANDIDATE_COUNT = 500_000
LIST_CANDIDATE_COUNT = 2_000_000
# A form that no source has is rare, whatever its stem. This is its maximum frequency, relative to
# that of wordfreq's rarest token.
MAX_RELATIVE_FREQUENCY = 0.15
MIN_RELATIVE_FREQUENCY = 0.01
MIN_RELATIVE_SCORE = 0.004

type Paradigm = dict[int, float]
"""Maps the index of each ending of a stem to the form's score: the square root of its frequency
relative to the cutoff. The root keeps a stem's most frequent form from dominating."""


def generate_inflections(
    frequencies: Mapping[str, float], dictionary: Dictionary, cutoff: float
) -> dict[str, float]:
    """Returns the frequencies of valid lower-case words that are not in `frequencies`. `cutoff` is
    the frequency of wordfreq's rarest token."""
    # A list of full forms is searched without accents, because inflection can move an accent.
    listed_forms: dict[str, list[str]] = defaultdict(list)
    for form in dictionary.full_forms:
        listed_forms[compute_skeleton(form)].append(form)
    scores = {
        compute_skeleton(word) if listed_forms else word: (frequency / cutoff) ** 0.5
        for word, frequency in sorted(frequencies.items(), key=lambda pair: pair[1])
        if frequency and dictionary.find_spellings(word)[:1] == (word,)
    }
    count = LIST_CANDIDATE_COUNT if listed_forms else HUNSPELL_CANDIDATE_COUNT
    candidates: dict[str, float] = defaultdict(float)
    for candidate, score in _predict_forms(scores, count):
        for word in listed_forms.get(candidate, ()) if listed_forms else (candidate,):
            candidates[word] += score
    return {
        word: cutoff * (MIN_RELATIVE_FREQUENCY + 1 / (1 / MAX_RELATIVE_FREQUENCY + 2 / score))
        for word, score in candidates.items()
        if word not in frequencies and (listed_forms or dictionary.is_valid(word))
    }


def _predict_forms(scores: Mapping[str, float], count: int) -> Iterator[tuple[str, float]]:
    """Yields the `count` best combinations of a stem with an ending that it lacks in `scores`."""
    endings, paradigms = _collect_paradigms(scores)
    if not paradigms:
        return
    transitions = _estimate_transitions(list(paradigms.values()), len(endings))
    batch_indices, batch_scores = [], []
    for number, batch in enumerate(batched(paradigms.values(), BATCH_STEM_COUNT)):
        predicted = np.zeros((len(batch), len(endings)), np.float32)
        for row, paradigm in zip(predicted, batch, strict=True):
            for column, score in paradigm.items():
                row += score * transitions[column]
            row[list(paradigm)] = 0
        indices = np.flatnonzero(predicted > MIN_RELATIVE_SCORE)
        batch_indices.append(indices + number * BATCH_STEM_COUNT * len(endings))
        batch_scores.append(predicted.ravel()[indices])
    all_scores = np.concatenate(batch_scores)
    best = np.argsort(-all_scores, kind="stable")[:count]
    stems = list(paradigms)
    best_indices = np.concatenate(batch_indices)[best].tolist()
    for index, score in zip(best_indices, all_scores[best].tolist(), strict=True):
        yield stems[index // len(endings)] + endings[index % len(endings)], score


def _collect_paradigms(scores: Mapping[str, float]) -> tuple[list[str], dict[str, Paradigm]]:
    """Returns the most common endings, and the paradigm of each stem that has any of them."""
    splits: dict[str, dict[str, float]] = defaultdict(dict)
    for word, score in scores.items():
        for index in range(max(MIN_STEM_LENGTH, len(word) - MAX_ENDING_LENGTH), len(word) + 1):
            splits[word[:index]][word[index:]] = score
    # A stem whose endings all start with the same letter duplicates a longer stem.
    branching = {stem for stem, forms in splits.items() if len({e[:1] for e in forms}) > 1}
    counts = Counter(ending for stem in sorted(branching) for ending in splits[stem])
    columns = {ending: index for index, (ending, _) in enumerate(counts.most_common(ENDING_COUNT))}
    paradigms = {
        stem: {columns[ending]: score for ending, score in forms.items() if ending in columns}
        for stem, forms in splits.items()
        if stem in branching or len(forms) == 1
    }
    return list(columns), {stem: paradigm for stem, paradigm in paradigms.items() if paradigm}


def _estimate_transitions(paradigms: Sequence[Paradigm], ending_count: int) -> np.ndarray:
    """Returns a matrix with one row per ending: the distribution of its stems' other endings."""
    sample = sorted(paradigms, key=len, reverse=True)[:SAMPLE_STEM_COUNT]
    shares = np.zeros((len(sample), ending_count), np.float32)
    for row, paradigm in zip(shares, sample, strict=True):
        row[list(paradigm)] = list(paradigm.values())
    shares /= shares.sum(axis=1, keepdims=True)
    transitions: np.ndarray = shares.T @ shares
    # The diagonal counts the stems with few other forms, so it stays in the denominator.
    transitions /= np.maximum(transitions.sum(axis=1, keepdims=True), 1e-12)
    return transitions
