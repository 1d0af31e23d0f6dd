"""The device errors of the robustness benchmark. Training does not use them: it draws its own, of
random strength, from training/bindings/device_errors.cpp."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import numpy.typing as npt

from anyswipe_training.swipes import Swipe

type Corruption = Callable[[Swipe, np.random.Generator], Swipe]

FRAME_MS = 1000 / 60


def _replace_times(swipe: Swipe, times: npt.NDArray[np.float64]) -> Swipe:
    return replace(swipe, points=np.column_stack([swipe.points[:, :2], times]))


def insert_pause(swipe: Swipe, rng: np.random.Generator, duration_ms: float) -> Swipe:
    """The finger rests at a random sample, and the screen reports nothing."""
    times = swipe.points[:, 2].copy()
    times[rng.integers(1, len(times)) :] += duration_ms
    return _replace_times(swipe, times)


def insert_trembling_pause(swipe: Swipe, rng: np.random.Generator, duration_ms: float) -> Swipe:
    """The finger rests at a random sample, and each frame reports a tremor of 0.02 key pitches."""
    before, after = np.split(swipe.points, [rng.integers(1, len(swipe.points))])
    delays = np.arange(FRAME_MS, duration_ms, FRAME_MS)
    tremor = rng.normal(0, 0.02, (len(delays), 2)) * swipe.layout.pitch
    pause = before[-1] + np.column_stack([tremor, delays])
    return replace(
        swipe, points=np.concatenate([before, pause, np.add(after, [0, 0, duration_ms])])
    )


def insert_stall(swipe: Swipe, rng: np.random.Generator, duration_ms: float) -> Swipe:
    """The events of a random period all get the timestamp of its end."""
    times = swipe.points[:, 2]
    start_ms = rng.choice(times[:-1])
    is_delayed = (times > start_ms) & (times < start_ms + duration_ms)
    return _replace_times(swipe, np.where(is_delayed, start_ms + duration_ms, times))


def round_clock(swipe: Swipe, rng: np.random.Generator, resolution_ms: float) -> Swipe:
    ticks = np.floor(swipe.points[:, 2] / resolution_ms + rng.random())
    return _replace_times(swipe, ticks * resolution_ms)


def remove_clock(swipe: Swipe, _rng: np.random.Generator) -> Swipe:
    return _replace_times(swipe, np.zeros(len(swipe.points)))


def add_jitter(swipe: Swipe, rng: np.random.Generator, std_dev: float) -> Swipe:
    """Adds independent normal noise to each coordinate. `std_dev` is in key pitches."""
    noise = rng.normal(0, std_dev, swipe.points.shape) * [*swipe.layout.pitch, 0]
    return replace(swipe, points=swipe.points + noise)
