"""Extracts the decoder's N-best lists for labeled swipes, and batches them as tensors."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum

import anyswipe_native as native
import numpy as np
import numpy.typing as npt
import torch
from torch import Tensor

from anyswipe_training.model_file import ModelFile, OnnxRunner
from anyswipe_training.swipes import Swipe


class ScoreTerm(IntEnum):
    """The columns of `NBestList::terms` in training/bindings/nbest_extractor.h."""

    LOG_PROBABILITY = 0
    LENGTH = 1
    DOUBLED = 2
    FREQUENCY = 3
    ACRONYM = 4
    CONTEXT = 5
    IS_TARGET = 6


@dataclass
class NBestList:
    swipe: Swipe
    terms: npt.NDArray[np.float32]  # [words, terms]
    ranker_features: npt.NDArray[np.float32]  # [aligned keys of all words, ranker features]

    def has_target(self) -> bool:
        return bool(self.terms[:, ScoreTerm.IS_TARGET].any())


def create_extractor(
    model: ModelFile, lexicon: native.Lexicon, context_model: bytes | None
) -> native.NBestExtractor:
    # With weight 1 and a cap that is never reached, the context term is the raw log ratio.
    unweighted = model.copy_with_settings(weights={"context": 1, "context_cap": 100}, ranker=None)
    return native.NBestExtractor(unweighted.to_bytes(), lexicon, context_model)


def extract_nbest_lists(
    model: ModelFile,
    lexicon: native.Lexicon,
    swipes: Iterable[Swipe],
    context_model: bytes | None = None,
) -> Iterator[NBestList]:
    extractor = create_extractor(model, lexicon, context_model)
    run_encoder = OnnxRunner(model)
    for swipe in swipes:
        output = run_encoder(extractor.prepare(swipe.layout, swipe.points))
        _, terms, ranker_features = extractor.finish(output, swipe.word, swipe.context)
        yield NBestList(swipe, terms, ranker_features.astype(np.float16))


@dataclass
class NBestBatch:
    """N-best lists, padded to the same word count. Padding words have length 0."""

    terms: Tensor  # [terms, swipes, words]
    ranker_features: Tensor  # [aligned keys, ranker features]
    word_indices: Tensor  # for each aligned key, the flat index of its word in [swipes, words]

    @staticmethod
    def from_lists(lists: list[NBestList]) -> "NBestBatch":
        max_word_count = max(len(nbest_list.terms) for nbest_list in lists)
        terms = np.zeros((len(lists), max_word_count, len(ScoreTerm)), np.float32)
        for row, nbest_list in zip(terms, lists, strict=True):
            row[: len(nbest_list.terms)] = nbest_list.terms
        key_counts = torch.from_numpy(terms[..., ScoreTerm.LENGTH]).long().flatten()
        ranker_features = torch.from_numpy(
            np.concatenate([nbest_list.ranker_features for nbest_list in lists])
        )
        return NBestBatch(
            torch.from_numpy(terms).permute(2, 0, 1).contiguous(),
            ranker_features,
            torch.repeat_interleave(key_counts).int(),
        )

    def sum_by_word(self, per_key: Tensor) -> Tensor:
        """Sums the values of each word's aligned keys: [aligned keys] to [swipes, words]."""
        shape = self.terms[0].shape
        return torch.zeros(shape.numel()).index_add(0, self.word_indices, per_key).view(shape)

    def compute_target_log_probabilities(self, scores: Tensor) -> Tensor:
        """Returns ln P(target) for each swipe, under the softmax of `scores`."""
        scores = scores.masked_fill(self.terms[ScoreTerm.LENGTH] == 0, -1e4)
        targets = scores.masked_fill(self.terms[ScoreTerm.IS_TARGET] == 0, -1e4)
        return targets.logsumexp(-1) - scores.logsumexp(-1)

    def check_top1(self, scores: Tensor) -> Tensor:
        """Returns for each swipe 1 if the word with the highest score is the target, and else 0."""
        scores = scores.masked_fill(self.terms[ScoreTerm.LENGTH] == 0, -1e4)
        top_indices = scores.argmax(-1, keepdim=True)
        return self.terms[ScoreTerm.IS_TARGET].gather(-1, top_indices)[:, 0]
