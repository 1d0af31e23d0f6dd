"""Fits the weights of the terms of a word's score, on the dev split."""

from collections.abc import Iterator
from dataclasses import dataclass

import anyswipe_native as native
import torch
from torch import Tensor

from anyswipe_training.data import DataDirectory, load_lexicon, read_context_model
from anyswipe_training.encoder.export import DECODER_SETTINGS
from anyswipe_training.model_file import ModelFile
from anyswipe_training.ranker.nbest import NBestBatch, ScoreTerm, extract_nbest_lists
from anyswipe_training.ranker.train import Ranker
from anyswipe_training.swipes import (
    HELD_OUT_LAYOUTS,
    Swipe,
    load_swipe_source,
    read_swipes,
    warp_swipes,
)

# The typical magnitude of each weight. Weights are fitted in these units, to share a learning rate.
WEIGHT_SCALES = {
    "network": 1,
    "geometry": 1,
    "length": 2,
    "frequency": 0.05,
    "frequency_floor": 100,
    "acronym": 3,
}
# All languages share these weights, and English dev swipes alone would give them values that the
# others do not tolerate. They keep their values from DECODER_SETTINGS.
FIXED_WEIGHT_NAMES = ("doubled", "frequency_in_text", "context", "context_cap")


@dataclass
class DevSet:
    name: str
    nbest: NBestBatch
    loss_weight: float
    # Whether the swipes are decoded with context, which enables the "frequency_in_text" term.
    in_text: bool = False


def _create_dev_sets(model: ModelFile, data: DataDirectory) -> Iterator[DevSet]:
    """Sentences get three times the loss weight of random words, which undervalue frequency."""

    def extract_batch(
        swipes: list[Swipe], lexicon: native.Lexicon, context: bytes | None
    ) -> NBestBatch:
        return NBestBatch.from_lists(list(extract_nbest_lists(model, lexicon, swipes, context)))

    aosp_lexicon = data.load_reference_lexicon("en")
    english_lexicon = load_lexicon("en")
    corpora = [
        ("phrases", data.get_swipes_path("dev-phrases"), 3),
        ("words", data.get_swipes_path("dev-words"), 1),
    ]
    if (futo_path := data.root / "futo-swipes/en-dev.jsonl.gz").is_file():
        corpora.append(("swipe.futo.org", futo_path, 3))
    else:
        print(f"{futo_path} is missing, so the weights are fitted without it", flush=True)
    for kind, path, loss_weight in corpora:
        swipes = read_swipes(path)
        reference_lexicon = aosp_lexicon.copy_with_targets({swipe.word for swipe in swipes})
        yield DevSet(
            f"reference {kind}", extract_batch(swipes, reference_lexicon, None), loss_weight
        )
        yield DevSet(
            f"product {kind}",
            extract_batch(swipes, english_lexicon, read_context_model("en")),
            loss_weight,
            True,
        )
        if path == futo_path:
            continue
        warped = warp_swipes(path, HELD_OUT_LAYOUTS)
        yield DevSet(f"warped {kind}", extract_batch(warped, reference_lexicon, None), loss_weight)

    # Every swipe in the other sets passed the study's geometric check, so they are more precise
    # than real typing.
    flagged = load_swipe_source([], [data.get_swipes_path("dev-flagged")])
    flagged_swipes = [
        Swipe.from_native(flagged.get_recorded(index)) for index in range(len(flagged))
    ]
    reference_lexicon = aosp_lexicon.copy_with_targets({swipe.word for swipe in flagged_swipes})
    yield DevSet("flagged", extract_batch(flagged_swipes, reference_lexicon, None), 0.2)


def compute_scores(
    dev_set: DevSet, ranker_scores: Tensor, weights: dict[str, Tensor], context_cap: float
) -> Tensor:
    """The formula of core/decoder/ranking/weights.h, without the personal bonus and with
    lengthPower = 0, as in every model whose weights are fitted here. Autograd requires this copy of
    the formula; test_score_parity.py compares it with the decoder."""
    terms = dev_set.nbest.terms
    return (
        weights["network"] * terms[ScoreTerm.LOG_PROBABILITY]
        + weights["geometry"] * ranker_scores
        + weights["length"] * terms[ScoreTerm.LENGTH]
        + weights["doubled"] * terms[ScoreTerm.DOUBLED]
        + weights["frequency"] * terms[ScoreTerm.FREQUENCY].maximum(weights["frequency_floor"])
        + weights["frequency_in_text"] * terms[ScoreTerm.FREQUENCY] * dev_set.in_text
        + weights["acronym"] * terms[ScoreTerm.ACRONYM]
        + weights["context"] * terms[ScoreTerm.CONTEXT].clamp(-context_cap, context_cap)
    )


def _load_ranker(model: ModelFile, sample_features: Tensor) -> Ranker | None:
    if "ranker" not in model.settings:
        return None
    layers = model.settings["ranker"]
    ranker = Ranker(sample_features, [len(layer["biases"]) for layer in layers[:-1]])
    ranker.load_settings(layers)
    return ranker


def tune_weights(model: ModelFile, data: DataDirectory) -> ModelFile:
    if (head := model.settings["head"]) != "relative":
        raise ValueError(f'expected the head "relative" of the Anyswipe encoder, got "{head}"')
    fixed = {name: DECODER_SETTINGS[head]["weights"][name] for name in FIXED_WEIGHT_NAMES}
    context_cap = fixed["context_cap"]
    dev_sets = list(_create_dev_sets(model, data))
    ranker = _load_ranker(model, dev_sets[0].nbest.ranker_features)
    with torch.no_grad():
        all_ranker_scores = [ranker(s.nbest) if ranker else torch.tensor(0.0) for s in dev_sets]
    scaled_weights = torch.full((len(WEIGHT_SCALES),), 0.5, requires_grad=True)

    def get_weights() -> dict[str, Tensor]:
        return {name: torch.tensor(float(value)) for name, value in fixed.items()} | {
            name: scaled_weights[i] * scale for i, (name, scale) in enumerate(WEIGHT_SCALES.items())
        }

    optimizer = torch.optim.Adam([scaled_weights], 0.05)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, total_iters=250)
    for _ in range(250):
        optimizer.zero_grad()
        for dev_set, ranker_scores in zip(dev_sets, all_ranker_scores, strict=True):
            scores = compute_scores(dev_set, ranker_scores, get_weights(), context_cap)
            probabilities = dev_set.nbest.compute_target_log_probabilities(scores).exp()
            # Adding 0.05 makes the loss closer to top-1 accuracy than the plain log-likelihood is.
            (-dev_set.loss_weight * (probabilities + 0.05).log().mean()).backward()
        optimizer.step()
        schedule.step()

    for dev_set, ranker_scores in zip(dev_sets, all_ranker_scores, strict=True):
        scores = compute_scores(dev_set, ranker_scores, get_weights(), context_cap)
        is_correct = dev_set.nbest.check_top1(scores)
        has_target = dev_set.nbest.terms[ScoreTerm.IS_TARGET].amax(-1)
        print(
            f"dev, {dev_set.name}: top-1 {is_correct.mean():.2%}, in N-best {has_target.mean():.2%}"
        )
    weights = {name: round(value.item(), 4) for name, value in get_weights().items()}
    return model.copy_with_settings(weights=weights if ranker else weights | {"geometry": 0})
