"""The stages that produce a model file: the encoder, then the ranker and the score weights."""

from pathlib import Path

import torch

from anyswipe_training.data import DataDirectory, load_lexicon
from anyswipe_training.encoder.configs import TrainingConfig
from anyswipe_training.encoder.export import export_encoder
from anyswipe_training.encoder.train import train_network
from anyswipe_training.model_file import ModelFile
from anyswipe_training.ranker.examples import create_example_batches
from anyswipe_training.ranker.train import train_ranker
from anyswipe_training.ranker.tune import tune_weights
from anyswipe_training.swipes import load_swipe_source
from anyswipe_training.vocabulary import sample_multilingual_vocabulary

RANKER_GENERATED_SWIPE_COUNT = 200_000
RANKER_EPOCH_COUNT = 12


def train_encoder(
    config: TrainingConfig, data: DataDirectory, checkpoint: Path, seed: int
) -> ModelFile:
    """Resumes from `checkpoint`. The model has no ranker yet."""
    flagged_paths = [data.get_swipes_path("train-flagged")] if config.include_flagged else []
    swipes = load_swipe_source([data.get_swipes_path("train")], flagged_paths)
    if config.mix.warped_fraction or config.mix.simulated_fraction:
        swipes.set_vocabulary(sample_multilingual_vocabulary(seed))
    dev_swipes = load_swipe_source(
        [data.get_swipes_path("dev-phrases"), data.get_swipes_path("dev-words")]
    )
    torch.manual_seed(seed)
    network = config.create_network()
    train_network(network, config, swipes, dev_swipes, checkpoint, seed)
    return export_encoder(network)


def add_ranker(model: ModelFile, data: DataDirectory, seed: int) -> ModelFile:
    """Trains a ranker for the model's encoder, and fits the score weights."""
    swipes = load_swipe_source(
        [data.get_swipes_path("train")], [data.get_swipes_path("train-flagged")]
    )
    examples = create_example_batches(
        model, swipes, load_lexicon("en"), RANKER_GENERATED_SWIPE_COUNT, seed
    )
    ranker = train_ranker(examples, RANKER_EPOCH_COUNT, seed)
    return tune_weights(model.copy_with_settings(ranker=ranker.to_settings()), data)
