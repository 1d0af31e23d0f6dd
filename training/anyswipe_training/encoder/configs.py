"""The named training configurations: those of the two bundled models, and their variants."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from anyswipe_training.encoder.motion import MotionEncoder
from anyswipe_training.encoder.network import Encoder
from anyswipe_training.encoder.paper import PaperEncoder


@dataclass(frozen=True, kw_only=True)
class SwipeMix:
    """The composition of a batch, as defined in training/bindings/swipe_source.h."""

    warped_fraction: float = 0
    simulated_fraction: float = 0
    smoothed_fraction: float = 0
    paused_fraction: float = 0
    constant_speed_fraction: float = 0
    loose_fraction: float = 0
    looped_fraction: float = 0
    device_error_fraction: float = 0
    balance_words: bool = False


@dataclass(frozen=True, kw_only=True)
class SamplingConfig:
    steps_per_batch: int
    augmented_fraction: float = 1
    mix: SwipeMix = SwipeMix()


@dataclass(frozen=True, kw_only=True)
class TrainingConfig(SamplingConfig):
    create_network: Callable[[], Encoder]
    update_count: int
    learning_rate: float
    weight_decay: float
    # Whether to also train on flagged swipes that are within MAX_FLAGGED_DEVIATION of their word.
    include_flagged: bool = False


_ANYSWIPE = TrainingConfig(
    create_network=MotionEncoder,
    update_count=40_000,
    steps_per_batch=6144,
    learning_rate=2e-3,
    weight_decay=0.05,
    include_flagged=True,
    augmented_fraction=0.6,
    mix=SwipeMix(
        warped_fraction=0.48,
        simulated_fraction=0.12,
        smoothed_fraction=0.15,
        paused_fraction=0.01,
        constant_speed_fraction=0.07,
        loose_fraction=0.12,
        looped_fraction=0.08,
        device_error_fraction=0.5,
        balance_words=True,
    ),
)
_PAPER = TrainingConfig(
    create_network=PaperEncoder,
    update_count=15_000,
    steps_per_batch=4096,
    learning_rate=1.5e-3,
    weight_decay=0.1,
)

TRAINING_CONFIGS = {
    "anyswipe": _ANYSWIPE,
    "recorded-only": replace(_ANYSWIPE, mix=SwipeMix(paused_fraction=0.03)),
    "paper": _PAPER,
    "paper-unaugmented": replace(_PAPER, augmented_fraction=0),
}
