"""Fine-tunes a model file on an exported corpus, and reports the change in accuracy."""

import hashlib
from contextlib import suppress
from pathlib import Path

import anyswipe_native as native
import numpy as np
import torch

from anyswipe_training.encoder.export import export_encoder
from anyswipe_training.encoder.motion import ARCHITECTURE, VERSION_1_ARCHITECTURE, MotionEncoder
from anyswipe_training.encoder.network import Encoder
from anyswipe_training.finetune.accuracy import check_top1, format_comparison, subsample_swipes
from anyswipe_training.finetune.corpus import MIN_TRAIN_SWIPE_COUNT, Corpus, DonatedSwipe
from anyswipe_training.finetune.lexicons import Lexicons
from anyswipe_training.finetune.loop import run_finetuning
from anyswipe_training.model_file import ModelFile, OnnxRunner
from anyswipe_training.swipes import MAX_FLAGGED_DEVIATION
from anyswipe_training.vocabulary import sample_multilingual_vocabulary

MAX_DEV_SWIPE_COUNT = 3_000
MAX_TEST_SWIPE_COUNT = 30_000


def get_default_update_count(swipe_count: int) -> int:
    """Returns about ten epochs' worth of updates, clamped to between 100 and 10,000."""
    return min(max(swipe_count // 4, 100), 10_000)


def load_encoder(model: ModelFile) -> Encoder:
    """Loads a MotionEncoder's parameters from the graph's initializers of the same names."""
    is_version_1 = model.settings["features"] == "motion"
    network = MotionEncoder(VERSION_1_ARCHITECTURE if is_version_1 else ARCHITECTURE)
    initializers = model.get_initializers()
    shapes = {name: weight.shape for name, weight in network.state_dict().items()}
    if any(
        name not in initializers or initializers[name].shape != shape
        for name, shape in shapes.items()
    ):
        raise ValueError("--from: expected the encoder architecture of models/anyswipe.onnx")
    network.load_state_dict({name: initializers[name] for name in shapes})
    return network


def _create_swipe_source(swipes: list[DonatedSwipe], seed: int) -> native.SwipeSource:
    source = native.SwipeSource()
    for swipe in swipes:
        with suppress(native.Error):
            source.add_recorded(swipe.layout, swipe.word, swipe.points, MAX_FLAGGED_DEVIATION)
    summary = (
        f"{len(source):,} of {len(swipes):,} training swipes are within "
        f"{MAX_FLAGGED_DEVIATION:g} key pitches of their word"
    )
    if len(source) < MIN_TRAIN_SWIPE_COUNT:
        raise ValueError(f"only {summary}; at least {MIN_TRAIN_SWIPE_COUNT} are required")
    print(summary, flush=True)
    source.set_vocabulary(sample_multilingual_vocabulary(seed))
    return source


def _compute_fingerprint(model: bytes, corpus: Corpus, lexicons: Lexicons) -> str:
    """Hashes the inputs for the checkpoint's file name, so that a checkpoint trained on swipes that
    have since been withdrawn is never resumed."""
    digest = hashlib.sha256(model)
    for lexicon in lexicons.values():
        digest.update(lexicon.to_bytes())
    for swipe in corpus.train + corpus.dev:
        digest.update(f"{swipe.layout_name} {swipe.word}".encode() + swipe.points.tobytes())
    return digest.hexdigest()[:16]


def finetune(
    model: ModelFile,
    corpus: Corpus,
    lexicons: Lexicons,
    update_count: int | None,
    work_directory: Path,
    seed: int,
) -> ModelFile:
    """Changes only the encoder; the ranker and the score weights are copied from `model`.
    If `update_count` is None, it is derived from the size of the corpus."""
    network = load_encoder(model)
    source = _create_swipe_source(corpus.train, seed)
    update_count = update_count or get_default_update_count(len(source))
    dev = subsample_swipes(corpus.dev, MAX_DEV_SWIPE_COUNT)
    test = subsample_swipes(corpus.test, MAX_TEST_SWIPE_COUNT)
    model_bytes = model.to_bytes()

    def compute_dev_accuracy(encoder: Encoder) -> float:
        with torch.no_grad():
            is_correct = check_top1(
                model_bytes, lambda x: encoder(torch.from_numpy(x)).numpy(), lexicons, dev
            )
        return float(np.mean(is_correct))

    def evaluate_model(file: ModelFile, swipes: list[DonatedSwipe]) -> list[bool]:
        return check_top1(file.to_bytes(), OnnxRunner(file), lexicons, swipes)

    fingerprint = _compute_fingerprint(model_bytes, corpus, lexicons)
    checkpoint = work_directory / f"finetune-{fingerprint}-{update_count}-{seed}.pt"
    run_finetuning(network, source, compute_dev_accuracy, update_count, checkpoint, seed)
    exported = export_encoder(network)
    updated_settings = {field: exported.settings[field] for field in ("layout", "goldens")}
    tuned_model = ModelFile(exported.proto, model.settings | updated_settings)

    # The exported file is evaluated rather than `network`, because export rounds the weights.
    before, after = evaluate_model(model, dev), evaluate_model(tuned_model, dev)
    if sum(after) <= sum(before):
        print("dev accuracy did not improve, so the initial model is written unchanged")
        tuned_model, after = model, before
    print(f"\ntop-1 on dev, used for model selection:\n{format_comparison(dev, before, after)}")
    table = format_comparison(test, evaluate_model(model, test), evaluate_model(tuned_model, test))
    print(f"\ntop-1 on test, held out:\n{table}\n", flush=True)
    return tuned_model
