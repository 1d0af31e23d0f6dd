"""Predicts the case of a word that is rare or absent in the text, by logistic regression."""

import math
from collections.abc import Mapping, Sequence
from enum import IntEnum

import numpy as np

from anyswipe_training.lexicon.train.dictionary import Dictionary
from anyswipe_training.lexicon.train.spelling import compute_skeleton

ITERATION_COUNT = 60
LEARNING_RATE = 0.5
L2_PENALTY = 1.0
MAX_EXAMPLE_COUNT = 50_000
MIN_PART_LENGTH = 4
VOWELS = frozenset("aeiouyæøаеиоуыэюяієъαεηιουω")


class Case(IntEnum):
    LOWER = 0
    CAPITALIZED = 1
    UPPER = 2


def get_case(spelling: str) -> Case:
    if spelling.islower():
        return Case.LOWER
    return Case.UPPER if spelling.isupper() and len(spelling) > 1 else Case.CAPITALIZED


class CaseModel:
    def __init__(
        self,
        dictionary: Dictionary,
        name_dictionary: Dictionary,
        known_cases: Mapping[str, Case],
        foreign_ratios: Mapping[str, float],
    ) -> None:
        """`known_cases` has the usual case of the words that can be parts of others.
        `foreign_ratios` has the ratio of a word's frequency in another language to that in this
        one, which is near 1 for international names."""
        self._dictionary = dictionary
        self._name_dictionary = name_dictionary
        self._known_cases = known_cases
        self._foreign_ratios = foreign_ratios

    def predict(
        self, words: Sequence[str], examples: Mapping[str, Mapping[str, float]]
    ) -> list[list[float]]:
        """Returns each word's probability of each `Case`. `examples` maps some of `words` to the
        counts of their spellings. Without examples, the dictionaries decide."""
        feature_ids: dict[object, int] = {}
        features = np.array(
            [
                [feature_ids.setdefault(key, len(feature_ids)) for key in self._get_features(word)]
                for word in words
            ]
        )
        initial_logits = np.array([self._get_initial_logits(word) for word in words])
        rows = [row for row, word in enumerate(words) if word in examples]
        rows = rows[:: len(rows) // MAX_EXAMPLE_COUNT + 1]
        targets = np.zeros((len(rows), len(Case)))
        for index, row in enumerate(rows):
            for spelling, count in examples[words[row]].items():
                targets[index, get_case(spelling)] += count
        targets /= targets.sum(axis=1, keepdims=True)
        weights = np.zeros((len(feature_ids), len(Case)))
        if rows:
            used_ids, example_features = np.unique(features[rows], return_inverse=True)
            weights[used_ids] = _fit_weights(example_features, initial_logits[rows], targets)
        probabilities: list[list[float]] = _compute_probabilities(
            weights, features, initial_logits
        ).tolist()
        return probabilities

    def _get_initial_logits(self, word: str) -> list[float]:
        logits = [0.0] * len(Case)
        if spellings := self._dictionary.find_spellings(word):
            logits[get_case(spellings[0])] = 3
        elif (names := self._find_names(word)) and self._get_ratio(word) > -3:
            logits[get_case(names[0])] = 2
        elif VOWELS.isdisjoint(compute_skeleton(word)):
            logits[Case.UPPER] = 2
        else:
            is_name = self._dictionary.is_complete and -3 < self._get_ratio(word) < 3
            logits[Case.CAPITALIZED if is_name else Case.LOWER] = 2
        return logits

    def _find_names(self, word: str) -> tuple[str, ...]:
        return self._name_dictionary.find_spellings(word) if word in self._foreign_ratios else ()

    def _get_ratio(self, word: str) -> int:
        ratio = self._foreign_ratios.get(word)
        return max(min(round(math.log(ratio)), 3), -4) if ratio else -5

    def _get_features(self, word: str) -> list[object]:
        cases = tuple(map(get_case, self._dictionary.find_spellings(word)))
        name_cases = tuple(map(get_case, self._find_names(word)))
        known, is_valid = self._known_cases, bool(cases)
        lengths = range(len(word) - 1, MIN_PART_LENGTH - 1, -1)
        head = next((word[:length] for length in lengths if word[:length] in known), "")
        tail = next((word[-length:] for length in lengths[1:] if word[-length:] in known), "")
        head_case, tail_case = known.get(head), known.get(tail)
        return [
            ("dictionaries", cases, name_cases),
            ("ratio", is_valid, self._get_ratio(word)),
            ("length", is_valid, min(len(word), 12)),
            (
                "vowels",
                is_valid,
                len(word) < 7 and tuple(c in VOWELS for c in compute_skeleton(word)),
            ),
            ("head", is_valid, head_case, min(len(word) - len(head), 5)),
            ("tail", is_valid, tail_case, min(len(tail), 7)),
            ("parts", head_case, tail_case, len(head) + len(tail) >= len(word) - 1),
            ("last part", tail),
            f"{word[:3]}-",
            *(f"{length}{word[-length:]}" for length in (1, 2, 3, 4)),
        ]


def _compute_probabilities(
    weights: np.ndarray, features: np.ndarray, initial_logits: np.ndarray
) -> np.ndarray:
    odds = np.exp(initial_logits + sum(weights.take(column, axis=0) for column in features.T))
    probabilities: np.ndarray = odds / odds.sum(axis=1, keepdims=True)
    return probabilities


def _fit_weights(
    features: np.ndarray, initial_logits: np.ndarray, targets: np.ndarray
) -> np.ndarray:
    """Minimizes the regularized cross-entropy by full-batch AdaGrad."""
    weights = np.zeros((features.max() + 1, len(Case)))
    squared_gradients = np.ones_like(weights)
    for _ in range(ITERATION_COUNT):
        errors = _compute_probabilities(weights, features, initial_logits) - targets
        gradients = L2_PENALTY * weights
        for case in Case:
            gradients[:, case] += np.bincount(
                features.ravel(), errors[:, case].repeat(features.shape[1])
            )
        squared_gradients += gradients**2
        weights -= LEARNING_RATE * gradients / np.sqrt(squared_gradients)
    return weights
