"""Exports a trained encoder as a model file."""

import json

import torch
from torch import Tensor

from anyswipe_training.encoder.batch import Batch
from anyswipe_training.encoder.network import Encoder
from anyswipe_training.goldens import GOLDEN_WORDS, record_goldens
from anyswipe_training.model_file import ModelFile, Settings, export_graph
from anyswipe_training.swipes import load_layout

# Decoder settings by head. The "relative" weights are initial values, which
# ranker/tune.py replaces with fitted ones.
DECODER_SETTINGS: dict[str, Settings] = {
    "relative": {
        "search": {
            "rules": "visits",
            "beam": 96,
            "margin": 11.5,
            "look_ahead": 0.06,
            "length_bonus": 2.9,
            "shortlist": 32,
            "shortlist_margin": 8,
            "context_margin": 7,
        },
        "weights": {
            "network": 1,
            "length_power": 0,
            "geometry": 0,
            "length": 2.0,
            "doubled": 0,
            "frequency": 0.05,
            "frequency_floor": 0,
            "frequency_in_text": 0.02,
            "acronym": -1,
            "context": 1,
            "context_cap": 6,
        },
    },
    # The paper's beam width and score weights. The pruning settings approximate its score for a
    # five-letter word. The paper has no context model, so that weight is ours, scaled to match.
    "cosine": {
        "search": {
            "rules": "paper",
            "beam": 100,
            "margin": 60,
            "look_ahead": 0.035,
            "length_bonus": 1.9,
            "shortlist": 100,
            "shortlist_margin": 1000,
        },
        "weights": {
            "network": 1,
            "length_power": 0.41,
            "geometry": 0,
            "length": 0.99,
            "doubled": 0,
            "frequency": 0.018,
            "frequency_floor": 0,
            "frequency_in_text": 0,
            "acronym": 0,
            "context": 0.3,
            "context_cap": 5,
        },
    },
}


def export_encoder(network: Encoder) -> ModelFile:
    layout = load_layout("qwerty")
    is_motion_encoder = network.feature_set != "paper"
    example_input = torch.zeros(1, network.channel_count, 64)
    proto = export_graph(network, example_input, dynamic_step_count=is_motion_encoder)

    def run_network(batch: Batch) -> tuple[Tensor, Tensor]:
        return network(batch.features.T.unsqueeze(0)), network.compute_emissions(batch)[0]

    settings = DECODER_SETTINGS[network.head] | {
        "features": network.feature_set,
        "head": network.head,
        "layout": json.loads(layout.to_json()),
        "goldens": record_goldens(layout, GOLDEN_WORDS, network.feature_set, run_network),
    }
    return ModelFile(proto, settings)
