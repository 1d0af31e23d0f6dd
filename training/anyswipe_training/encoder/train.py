"""The training loop. An interrupted run resumes from its checkpoint, and sees the same batches as
an uninterrupted one."""

import os
import time
from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path

import anyswipe_native as native
import torch
from torch.utils.data import DataLoader

from anyswipe_training.encoder.batch import Batch
from anyswipe_training.encoder.configs import SamplingConfig, TrainingConfig
from anyswipe_training.encoder.network import Encoder
from anyswipe_training.encoder.optimizer import Optimizer

UPDATES_PER_CHECKPOINT = 500
DEV_BATCH_COUNT = 12


def sample_batch(
    source: native.SwipeSource, config: SamplingConfig, network: Encoder, seed: int
) -> Batch:
    arrays = native.sample_batch(
        source,
        native.SwipeMix(**asdict(config.mix)),
        native.Random(seed),
        getattr(native.FeatureSet, network.feature_set),
        config.steps_per_batch,
        network.gap_step_count,
        config.augmented_fraction,
    )
    return Batch.from_arrays(*arrays)


def _load_batches(
    create_batch: Callable[[int], Batch], seeds: range, device: torch.device
) -> Iterator[Batch]:
    """While a GPU trains, the other CPU cores create its batches."""
    worker_count = 0 if device.type == "cpu" else len(os.sched_getaffinity(0)) - 1
    loader = DataLoader(
        seeds,
        batch_size=None,
        collate_fn=create_batch,
        num_workers=worker_count,
        multiprocessing_context="fork" if worker_count else None,
    )
    return (batch.move_to(device) for batch in loader)


def train_network(
    network: Encoder,
    config: TrainingConfig,
    swipes: native.SwipeSource,
    dev_swipes: native.SwipeSource,
    checkpoint: Path,
    seed: int,
) -> None:
    """Trains on a GPU if there is one, and leaves `network` on the CPU."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    network.to(device)
    optimizer = Optimizer(network, config.learning_rate, config.weight_decay)
    completed_count = 0
    if checkpoint.exists():
        saved_state = torch.load(checkpoint, map_location=device)
        network.load_state_dict(saved_state["network"])
        optimizer.load_state(saved_state["optimiser"])
        completed_count = saved_state["updates"]
        print(f"resuming {checkpoint} after {completed_count:,} updates", flush=True)

    unaugmented = SamplingConfig(steps_per_batch=config.steps_per_batch, augmented_fraction=0)
    dev_batches = [
        sample_batch(dev_swipes, unaugmented, network, i).move_to(device)
        for i in range(DEV_BATCH_COUNT)
    ]
    # bfloat16 autocast is slower than float32 on a CPU without bfloat16 instructions.
    use_bfloat16 = device.type == "cuda" or torch.cpu._is_avx512_bf16_supported()
    autocast_context = partial(torch.autocast, device.type, torch.bfloat16, use_bfloat16)
    seeds = range(seed << 32, (seed << 32) + config.update_count)
    create_batch = partial(sample_batch, swipes, config, network)
    batches = _load_batches(create_batch, seeds[completed_count:], device)
    while completed_count < config.update_count:
        start_time = time.monotonic()
        network.train()
        losses = []
        end = min(completed_count + UPDATES_PER_CHECKPOINT, config.update_count)
        for update in range(completed_count, end):
            batch = next(batches)
            torch.default_generator.manual_seed(seeds[update])
            with autocast_context():
                loss = network.compute_loss(batch)
            optimizer.step(loss, update / config.update_count)
            losses.append(loss.detach())
        completed_count = end
        state = {
            "network": network.state_dict(),
            "optimiser": optimizer.get_state(),
            "updates": completed_count,
        }
        write_atomically(checkpoint, partial(torch.save, state))

        network.eval()
        with torch.no_grad(), autocast_context():
            dev_losses = [network.compute_loss(batch) for batch in dev_batches]
        seconds_per_update = (time.monotonic() - start_time) / len(losses)
        remaining_minutes = seconds_per_update * (config.update_count - completed_count) / 60
        print(
            f"{completed_count:,} of {config.update_count:,} updates: "
            f"loss {torch.stack(losses).mean():.3f}, dev {torch.stack(dev_losses).mean():.3f}, "
            f"{remaining_minutes:.1f} minutes remaining",
            flush=True,
        )
    network.cpu().eval()


def write_atomically(path: Path, write: Callable[[Path], None]) -> None:
    """Calls `write` on a temporary path and renames it, so an interruption leaves `path` intact."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary_path = path.with_suffix(".partial")
    write(temporary_path)
    temporary_path.replace(path)
