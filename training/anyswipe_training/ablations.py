"""Trains the ablation models of the manual. `./run bench accuracy` reports those that exist."""

from dataclasses import replace
from pathlib import Path

from anyswipe_training.data import DataDirectory, load_lexicon
from anyswipe_training.encoder.configs import TRAINING_CONFIGS
from anyswipe_training.fixed_layout.train import DEFAULT_UPDATE_COUNT, fit_fixed_layout
from anyswipe_training.model_file import ModelFile
from anyswipe_training.pipeline import train_encoder
from anyswipe_training.ranker.tune import tune_weights
from anyswipe_training.swipes import ROOT, read_swipes

# The update count of each short run. They differ only in their training data.
SHORT_RUN_UPDATE_COUNTS = {
    "paper": 1500,
    "paper-unaugmented": 1500,
}


def train_ablations(data: DataDirectory, work_directory: Path, seed: int) -> None:
    """Writes the models to `work_directory`/ablations, skipping those that already exist."""
    anyswipe_model = ModelFile.load(ROOT / "models/anyswipe.onnx")
    paper_model = ModelFile.load(ROOT / "models/paper.onnx")

    def get_path_if_missing(name: str) -> Path | None:
        path = work_directory / f"ablations/{name}.onnx"
        return None if path.exists() else path

    if path := get_path_if_missing("no-ranker"):
        tune_weights(anyswipe_model.copy_with_settings(ranker=None), data).save(path)
    if path := get_path_if_missing("no-floor"):
        anyswipe_model.copy_with_settings(weights={"frequency_floor": 0}).save(path)
    if path := get_path_if_missing("narrow-search"):
        anyswipe_model.copy_with_settings(search={"beam": 32, "shortlist": 10}).save(path)
    if path := get_path_if_missing("paper-retuned"):
        # These weights were the best of a small grid search on the dev split.
        paper_model.copy_with_settings(weights={"frequency": 0.03, "length": 1.15}).save(path)
    if path := get_path_if_missing("fixed-layout"):
        swipes = read_swipes(data.get_swipes_path("train"))
        lexicon = load_lexicon("en")
        fit_fixed_layout(paper_model, lexicon, swipes, DEFAULT_UPDATE_COUNT, seed).save(path)
    for name, update_count in SHORT_RUN_UPDATE_COUNTS.items():
        if path := get_path_if_missing(f"short-{name}"):
            config = replace(TRAINING_CONFIGS[name], update_count=update_count)
            checkpoint = work_directory / f"{name}-{update_count}-{seed}.pt"
            train_encoder(config, data, checkpoint, seed).save(path)
