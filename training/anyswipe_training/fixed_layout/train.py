"""Trains the fixed-layout stage on one layout's corpus, and appends it to the encoder's graph."""

import json
import random
from dataclasses import dataclass

import anyswipe_native as native
import onnx
import torch
from torch import Tensor
from torch.nn import functional

from anyswipe_training.encoder.batch import Batch
from anyswipe_training.encoder.optimizer import Optimizer
from anyswipe_training.fixed_layout.network import FixedLayoutStage, compute_fixed_layout_emissions
from anyswipe_training.goldens import record_goldens
from anyswipe_training.model_file import ModelFile, OnnxRunner, export_graph
from anyswipe_training.ranker.nbest import ScoreTerm
from anyswipe_training.swipes import Swipe

DEFAULT_UPDATE_COUNT = 1500
BATCH_SIZE = 64
HARD_NEGATIVE_COUNT = 3
RANKING_WEIGHT = 1.0
CONSISTENCY_WEIGHT = 0.1


@dataclass
class _Example:
    encoder_output: Tensor
    # Key sequences: the target's first, then the hard negatives that the encoder ranks highest.
    key_sequences: list[list[int]]


def _create_examples(
    model: ModelFile, lexicon: native.Lexicon, swipes: list[Swipe]
) -> list[_Example]:
    extractor = native.NBestExtractor(
        model.copy_with_settings(search={"beam": 32, "shortlist": 32}).to_bytes(), lexicon, None
    )
    run_encoder = OnnxRunner(model)
    examples = []
    for count, swipe in enumerate(swipes, 1):
        if count % 10_000 == 0:
            print(f"{count:,} of {len(swipes):,} swipes encoded", flush=True)
        output = run_encoder(extractor.prepare(swipe.layout, swipe.points))
        words, terms, _ = extractor.finish(output, swipe.word, None)
        ranked_words = (words[i] for i in (-terms[:, ScoreTerm.LOG_PROBABILITY]).argsort())
        target = native.compute_key_sequence(swipe.layout, swipe.word)
        key_sequences = (native.compute_key_sequence(swipe.layout, word) for word in ranked_words)
        negatives = [keys for keys in key_sequences if keys and keys != target]
        hard_negatives = negatives[:HARD_NEGATIVE_COUNT]
        if target and len(hard_negatives) == HARD_NEGATIVE_COUNT:
            examples.append(_Example(torch.from_numpy(output[0]), [target, *hard_negatives]))
    return examples


def _compute_loss(stage: FixedLayoutStage, examples: list[_Example]) -> Tensor:
    encoder_output = torch.stack([example.encoder_output for example in examples])
    # The consistency loss is the symmetric KL divergence of two passes with different dropout.
    first, second = compute_fixed_layout_emissions(stage(encoder_output.repeat(2, 1, 1))).chunk(2)
    consistency_loss = ((first.exp() - second.exp()) * (first - second)).sum() / len(examples)

    words = [word for example in examples for word in example.key_sequences]
    lengths = torch.tensor([len(word) for word in words])
    ctc_losses = functional.ctc_loss(
        first.repeat_interleave(1 + HARD_NEGATIVE_COUNT, 0).transpose(0, 1),
        torch.tensor([key + 1 for word in words for key in word]),
        torch.full_like(lengths, first.shape[1]),
        lengths,
        reduction="none",
        zero_infinity=True,
    )
    scores = (2 * lengths - ctc_losses).view(len(examples), -1)
    ranking_loss = -scores.log_softmax(-1)[:, 0].mean()
    return (
        ctc_losses[:: 1 + HARD_NEGATIVE_COUNT].mean()
        + RANKING_WEIGHT * ranking_loss
        + CONSISTENCY_WEIGHT * consistency_loss
    )


def fit_fixed_layout(
    model: ModelFile, lexicon: native.Lexicon, swipes: list[Swipe], update_count: int, seed: int
) -> ModelFile:
    if (head := model.settings["head"]) != "cosine":
        raise ValueError(
            f'--model: expected the head "cosine" of the paper\'s encoder, got "{head}"'
        )
    if len(layouts := {swipe.layout for swipe in swipes}) != 1:
        raise ValueError(f"all swipes must be on one layout, got {len(layouts)} layouts")
    (layout,) = layouts
    examples = _create_examples(model, lexicon, swipes)
    if len(examples) < BATCH_SIZE:
        raise ValueError(
            f"only {len(examples)} swipes are usable; at least {BATCH_SIZE} are required"
        )

    torch.manual_seed(seed)
    rng = random.Random(seed)
    stage = FixedLayoutStage(torch.from_numpy(layout.key_centers))
    optimizer = Optimizer(stage, learning_rate=1e-3, weight_decay=0.1)
    for update in range(update_count):
        loss = _compute_loss(stage, rng.sample(examples, BATCH_SIZE))
        optimizer.step(loss, update / update_count)
        if (update + 1) % 100 == 0:
            print(f"{update + 1:,} of {update_count:,} updates: loss {loss.item():.3f}", flush=True)
    return _append_stage(
        model, stage, layout, examples[0].encoder_output, _choose_golden_words(swipes, layout)
    )


def _choose_golden_words(swipes: list[Swipe], layout: native.Layout) -> tuple[str, ...]:
    words = (swipe.word.lower() for swipe in swipes)
    return (next(word for word in words if native.simulate_swipe(layout, word, native.Random(0))),)


def _append_stage(
    model: ModelFile,
    stage: FixedLayoutStage,
    layout: native.Layout,
    example_input: Tensor,
    golden_words: tuple[str, ...],
) -> ModelFile:
    encoder = onnx.compose.add_prefix(model.proto, "encoder.", rename_inputs=False)
    stage_graph = onnx.compose.add_prefix(
        export_graph(stage, example_input.unsqueeze(0), dynamic_step_count=False),
        "stage.",
        rename_outputs=False,
    )
    proto = onnx.compose.merge_models(encoder, stage_graph, [("encoder.output", "stage.features")])
    run_encoder = OnnxRunner(model)

    def run_network(batch: Batch) -> tuple[Tensor, Tensor]:
        output = stage(torch.from_numpy(run_encoder(batch.features.T.unsqueeze(0).numpy())))
        return output, compute_fixed_layout_emissions(output)

    return ModelFile(
        proto,
        model.settings
        | {
            "head": "fixed",
            "layout": json.loads(layout.to_json()),
            "goldens": record_goldens(layout, golden_words, "paper", run_network),
        },
    )
