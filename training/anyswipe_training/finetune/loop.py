"""The fine-tuning loop. Distillation from the original encoder limits forgetting, and the weights
with the best dev accuracy are kept."""

import copy
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import anyswipe_native as native
import torch
from torch import Tensor

from anyswipe_training.encoder.configs import SamplingConfig, SwipeMix
from anyswipe_training.encoder.network import Encoder
from anyswipe_training.encoder.optimizer import Optimizer
from anyswipe_training.encoder.train import sample_batch, write_atomically

LEARNING_RATE = 2e-4
# Dev accuracy is evaluated this many times, or more often if the maximum interval requires it.
EVALUATION_COUNT = 10
MAX_UPDATES_PER_EVALUATION = 500
# Flips and rotations are disabled, because they would hide a systematic touch offset.
DONATED_SAMPLING = SamplingConfig(
    steps_per_batch=2048, augmented_fraction=0, mix=SwipeMix(paused_fraction=0.03)
)
REPLAY_SAMPLING = SamplingConfig(
    steps_per_batch=2048,
    mix=SwipeMix(
        warped_fraction=0.6,
        simulated_fraction=0.4,
        smoothed_fraction=0.25,
        constant_speed_fraction=0.1,
        loose_fraction=0.1,
        device_error_fraction=0.3,
    ),
)


def _compute_distillation_loss(
    network: Encoder, original: Encoder, swipes: native.SwipeSource, seed: int
) -> Tensor:
    """Returns the KL divergence from the emissions of `original` to those of `network`, in nats per
    swipe, on synthetic swipes of other words and layouts. Unlike the labels of those swipes, the
    emissions of `original` carry what it learned from recorded swipes."""
    batch = sample_batch(swipes, REPLAY_SAMPLING, network, seed)
    with torch.no_grad():
        original_emissions, _ = original.compute_emissions(batch)
    emissions, lengths = network.compute_emissions(batch)
    divergence = (original_emissions.exp() * (original_emissions - emissions)).sum(-1)
    step_mask = torch.arange(divergence.shape[1]) < lengths[:, None]
    return (divergence * step_mask).sum() / len(lengths)


def run_finetuning(
    network: Encoder,
    swipes: native.SwipeSource,
    compute_dev_accuracy: Callable[[Encoder], float],
    update_count: int,
    checkpoint: Path,
    seed: int,
) -> None:
    """Trains `network`, then restores the weights with the best dev accuracy, which may be the
    initial ones."""
    original = copy.deepcopy(network)
    optimizer = Optimizer(network, LEARNING_RATE, weight_decay=0)
    if checkpoint.exists():
        saved_state = torch.load(checkpoint)
        network.load_state_dict(saved_state["network"])
        optimizer.load_state(saved_state["optimiser"])
        completed_count = saved_state["updates"]
        best_accuracy, best_weights = saved_state["best"], saved_state["best_weights"]
        print(f"resuming {checkpoint} after {completed_count:,} updates", flush=True)
    else:
        completed_count = 0
        best_accuracy, best_weights = compute_dev_accuracy(network), original.state_dict()
        print(f"0 of {update_count:,} updates: dev {best_accuracy:.1%}", flush=True)

    while completed_count < update_count:
        start_time = time.monotonic()
        interval = min(
            -(-update_count // EVALUATION_COUNT),
            MAX_UPDATES_PER_EVALUATION,
            update_count - completed_count,
        )
        total_loss = 0.0
        for update in range(completed_count, completed_count + interval):
            batch_seed = seed << 32 | 2 * update
            loss = network.compute_loss(sample_batch(swipes, DONATED_SAMPLING, network, batch_seed))
            optimizer.step(
                loss + _compute_distillation_loss(network, original, swipes, batch_seed + 1),
                update / update_count,
            )
            total_loss += loss.item()
        completed_count += interval
        accuracy = compute_dev_accuracy(network)
        if accuracy > best_accuracy:
            best_accuracy, best_weights = accuracy, copy.deepcopy(network.state_dict())
        state = {
            "network": network.state_dict(),
            "optimiser": optimizer.get_state(),
            "updates": completed_count,
            "best": best_accuracy,
            "best_weights": best_weights,
        }
        write_atomically(checkpoint, partial(torch.save, state))
        remaining_minutes = (
            (time.monotonic() - start_time) / interval * (update_count - completed_count) / 60
        )
        print(
            f"{completed_count:,} of {update_count:,} updates: "
            f"loss {total_loss / interval:.3f}, dev {accuracy:.1%}, "
            f"best {best_accuracy:.1%}, {remaining_minutes:.0f} minutes remaining",
            flush=True,
        )
    network.load_state_dict(best_weights)
