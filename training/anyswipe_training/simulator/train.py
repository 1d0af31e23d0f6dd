"""The simulator's training loop."""

from pathlib import Path

import torch

from anyswipe_training.encoder.optimizer import Optimizer
from anyswipe_training.simulator.events import Events
from anyswipe_training.simulator.network import SwipeNetwork

DEFAULT_UPDATE_COUNT = 70_000
BATCH_SIZE = 1024
LEARNING_RATE = 3e-3
WEIGHT_DECAY = 0.01
CHECKPOINT_INTERVAL = 5000


def train_simulator(events: Events, update_count: int, checkpoint: Path, seed: int) -> bytes:
    """Returns the weights file. Resumes from `checkpoint` if it exists, with the same result."""
    # Unused mixture components have denormal gradients, which are many times slower.
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    network = SwipeNetwork(events)
    optimizer = Optimizer(network, LEARNING_RATE, WEIGHT_DECAY)
    completed_count = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        optimizer.load_state(saved["optimizer"])
        torch.set_rng_state(saved["random"])
        completed_count = saved["completed_count"]

    losses = []
    for update in range(completed_count + 1, update_count + 1):
        indices = torch.randint(len(events.table), (BATCH_SIZE,))
        loss = network.compute_loss(
            events.table.index_select(0, indices), events.user_indices[indices]
        )
        optimizer.step(loss, (update - 1) / update_count)
        losses.append(loss.item())
        if update % CHECKPOINT_INTERVAL == 0 or update == update_count:
            mean_loss = sum(losses) / len(losses)
            print(f"update {update:,} of {update_count:,}: loss {mean_loss:.4f}", flush=True)
            losses.clear()
            state = {
                "network": network.state_dict(),
                "optimizer": optimizer.get_state(),
                "random": torch.get_rng_state(),
                "completed_count": update,
            }
            checkpoint.parent.mkdir(parents=True, exist_ok=True)
            torch.save(state, checkpoint.with_suffix(".tmp"))
            checkpoint.with_suffix(".tmp").replace(checkpoint)
    weights_file: bytes = network.serialize(events.user_swipe_counts)
    return weights_file
