"""The ranker's training examples: N-best lists of recorded swipes, and of synthetic swipes on
random layouts in eight languages."""

import itertools
import math
import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

import anyswipe_native as native
import torch
from torch import Tensor

from anyswipe_training.model_file import ModelFile
from anyswipe_training.ranker.nbest import NBestBatch, NBestList, ScoreTerm, extract_nbest_lists
from anyswipe_training.swipes import Swipe
from anyswipe_training.vocabulary import (
    VOCABULARY_LANGUAGES,
    WORDS_PER_LANGUAGE,
    find_doubled_letter_pairs,
    load_ascii_words,
    sample_words,
)

BATCH_SIZE = 256
RECORDED_WEIGHT = 15.0


class ExampleSource(IntEnum):
    """The origin of an example. The ranker's training fits a separate word prior to each."""

    RECORDED = 0
    RECORDED_DEGRADED = 1
    WARPED = 2
    SIMULATED = 3
    DOUBLE_LETTER_PAIRS = 4
    # Warped with more error than the study's check accepted, as in real typing.
    LOOSE = 5
    CONSTANT_SPEED = 6


# The loss weight of a generated example. Their sum is below that of the recorded examples, because
# higher weights lower the accuracy on real swipes.
GENERATED_WEIGHTS = {
    ExampleSource.RECORDED_DEGRADED: 1.3,
    ExampleSource.WARPED: 1.5,
    ExampleSource.SIMULATED: 1.0,
    ExampleSource.DOUBLE_LETTER_PAIRS: 1.8,
    ExampleSource.LOOSE: 0.8,
    ExampleSource.CONSTANT_SPEED: 1.5,
}
# For each source of generated swipes: its fraction of them, and the arguments of its `SwipeMix`.
GENERATED_SOURCES: dict[ExampleSource, tuple[float, dict[str, float]]] = {
    ExampleSource.RECORDED_DEGRADED: (
        0.2,
        {"smoothed_fraction": 0.3, "device_error_fraction": 0.9, "balance_words": True},
    ),
    ExampleSource.WARPED: (
        0.25,
        {"warped_fraction": 1, "smoothed_fraction": 0.25, "device_error_fraction": 0.6},
    ),
    ExampleSource.SIMULATED: (0.1, {"simulated_fraction": 1, "device_error_fraction": 0.4}),
    ExampleSource.DOUBLE_LETTER_PAIRS: (
        0.16,
        {
            "warped_fraction": 0.3,
            "simulated_fraction": 0.7,
            "looped_fraction": 0.5,
            "device_error_fraction": 0.2,
        },
    ),
    ExampleSource.LOOSE: (
        0.2,
        {"warped_fraction": 1, "loose_fraction": 1, "device_error_fraction": 0.2},
    ),
    ExampleSource.CONSTANT_SPEED: (
        0.09,
        {"warped_fraction": 0.7, "simulated_fraction": 0.3, "constant_speed_fraction": 1},
    ),
}


@dataclass
class ExampleBatch:
    nbest: NBestBatch
    sources: Tensor  # [swipes]
    weights: Tensor  # [swipes]


type _Example = tuple[NBestList, ExampleSource, float]


def create_example_batches(
    model: ModelFile,
    swipes: native.SwipeSource,
    english_lexicon: native.Lexicon,
    generated_count: int,
    seed: int,
) -> list[ExampleBatch]:
    """Returns batches made from all recorded swipes and about `generated_count` generated ones."""
    rng = random.Random(seed)
    sampled_examples: list[_Example] = []
    examples = itertools.chain(
        _generate_recorded_examples(model, swipes, english_lexicon),
        _generate_examples(model, swipes, english_lexicon, generated_count, seed),
    )
    for count, (nbest_list, source, weight) in enumerate(examples, 1):
        if count % 50_000 == 0:
            print(f"{count:,} N-best lists extracted for the ranker", flush=True)
        if not nbest_list.has_target():
            continue
        keep_probability = _get_keep_probability(nbest_list)
        if rng.random() < keep_probability:
            sampled_examples.append((nbest_list, source, weight / keep_probability))
    rng.shuffle(sampled_examples)
    batches = []
    while len(sampled_examples) >= BATCH_SIZE:
        lists, sources, weights = zip(
            *(sampled_examples.pop() for _ in range(BATCH_SIZE)), strict=True
        )
        batches.append(
            ExampleBatch(
                NBestBatch.from_lists(list(lists)), torch.tensor(sources), torch.tensor(weights)
            )
        )
    return batches


def _get_keep_probability(nbest_list: NBestList) -> float:
    """Subsamples easy examples, where the target leads by a wide margin. Most are easy, and
    keeping 20% of them at five times the weight trains the ranker equally well."""
    terms = nbest_list.terms.T
    scores = (
        terms[ScoreTerm.LOG_PROBABILITY]
        + 2.7 * terms[ScoreTerm.LENGTH]
        + 0.045 * terms[ScoreTerm.FREQUENCY]
    )
    is_target = terms[ScoreTerm.IS_TARGET] > 0
    margin = scores[is_target].max() - scores[~is_target].max(initial=-math.inf)
    return 1.0 if margin < 5 else 0.2


def _generate_recorded_examples(
    model: ModelFile, swipes: native.SwipeSource, english_lexicon: native.Lexicon
) -> Iterator[_Example]:
    # Prompts repeat, so a word that occurs n times gets the weight min(1, 2/√n). Otherwise the
    # ranker would memorize the shapes of the prompt words, and thus leak the prompts' text.
    word_counts = Counter(swipes.get_recorded(index).word for index in range(len(swipes)))
    recorded = (Swipe.from_native(swipes.get_recorded(index)) for index in range(len(swipes)))
    for nbest_list in extract_nbest_lists(model, english_lexicon, recorded):
        weight = RECORDED_WEIGHT * min(1, 2 / math.sqrt(word_counts[nbest_list.swipe.word]))
        yield nbest_list, ExampleSource.RECORDED, weight


def _generate_examples(
    model: ModelFile,
    swipes: native.SwipeSource,
    english_lexicon: native.Lexicon,
    count: int,
    seed: int,
) -> Iterator[_Example]:
    rng = native.Random(seed)
    for language in VOCABULARY_LANGUAGES:
        words = load_ascii_words(language, WORDS_PER_LANGUAGE)
        language_lexicon = native.Lexicon(
            "".join(f"{word} {round(frequency * 1e10)}\n" for word, frequency in words.items())
        )
        word_sample = sample_words(words, 50_000, seed)
        pair_sample = sample_words(find_doubled_letter_pairs(words), 10_000, seed)
        for source, (fraction, mix_arguments) in GENERATED_SOURCES.items():
            is_pairs = source == ExampleSource.DOUBLE_LETTER_PAIRS
            swipes.set_vocabulary(pair_sample if is_pairs else word_sample)
            is_recorded = source == ExampleSource.RECORDED_DEGRADED
            lexicon = english_lexicon if is_recorded else language_lexicon
            mix = native.SwipeMix(**mix_arguments)
            swipe_count = round(count * fraction / len(VOCABULARY_LANGUAGES))
            generated = (Swipe.from_native(swipes.sample(mix, rng)) for _ in range(swipe_count))
            for nbest_list in extract_nbest_lists(
                model, lexicon, filter(Swipe.is_near_board, generated)
            ):
                yield nbest_list, source, GENERATED_WEIGHTS[source]
