"""The Anyswipe encoder. Its input is motion only, without absolute positions, and it predicts the
position of the intended key relative to the finger."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from anyswipe_training.encoder.batch import Batch
from anyswipe_training.encoder.network import Encoder, TimeConvolution, apply_gate

HIDDEN_CHANNEL_COUNT = 64
INITIAL_OUTPUT_BIASES = (-1.5, 0, 0, 0.8, 0, 0.8, -6)


@dataclass(frozen=True, kw_only=True)
class Architecture:
    feature_set: str
    channel_count: int
    # The hidden layers run once per this many steps. Every swipe has a multiple of 4 steps.
    stride: int
    # For each residual block, the dilations of its two convolutions.
    dilations: tuple[tuple[int, int], ...]


ARCHITECTURE = Architecture(
    feature_set="repaired_motion",
    channel_count=20,
    stride=2,
    dilations=((1, 2), (2, 1), (2, 2), (1, 1)),
)
VERSION_1_ARCHITECTURE = Architecture(
    feature_set="motion", channel_count=16, stride=1, dilations=((1, 2), (4, 1), (2, 4), (1, 2))
)


class _ResidualBlock(nn.Module):
    def __init__(self, dilations: tuple[int, int]) -> None:
        super().__init__()
        self.first = TimeConvolution(HIDDEN_CHANNEL_COUNT, HIDDEN_CHANNEL_COUNT, 3, dilations[0])
        self.second = TimeConvolution(HIDDEN_CHANNEL_COUNT, HIDDEN_CHANNEL_COUNT, 3, dilations[1])
        nn.init.zeros_(self.second.weight)

    def forward(self, x: Tensor, mask: Tensor | None) -> Tensor:
        return x + _apply_mask(self.second(_apply_mask(self.first(x), mask).relu()), mask)


def _apply_mask(x: Tensor, mask: Tensor | None) -> Tensor:
    """Zeroes the gaps between the swipes of a batch, like the zero padding of a single swipe."""
    return x if mask is None else x * mask


class MotionEncoder(Encoder):
    """Uses dense convolutions, because in WebAssembly a few large operators are faster than many
    small ones with fewer multiplications in total.

    The output channels are the gate, the offset of the field's center from the finger, the three
    entries of a triangular matrix that maps an offset to a distance, and the log weight of the
    field's heavy-tail component. core/decoder/model/field.cpp interprets them in the same way."""

    head = "relative"
    gap_step_count = 4

    def __init__(self, architecture: Architecture = ARCHITECTURE) -> None:
        super().__init__()
        self.feature_set = architecture.feature_set
        self.channel_count = architecture.channel_count
        self.stride = stride = architecture.stride
        self.stem = nn.Conv2d(
            self.channel_count, HIDDEN_CHANNEL_COUNT, (1, 4 + stride), (1, stride), (0, 2)
        )
        self.blocks = nn.ModuleList(map(_ResidualBlock, architecture.dilations))
        # A transposed convolution restores the input's step count.
        output_layer = nn.ConvTranspose2d if stride > 1 else nn.Conv2d
        self.out = output_layer(
            HIDDEN_CHANNEL_COUNT, len(INITIAL_OUTPUT_BIASES), (1, stride), (1, stride)
        )
        self.out.load_state_dict(
            {
                "weight": torch.zeros_like(self.out.weight),
                "bias": torch.tensor(INITIAL_OUTPUT_BIASES),
            }
        )

    def forward(self, features: Tensor, mask: Tensor | None = None) -> Tensor:
        x = _apply_mask(self.stem(features.unsqueeze(2)), mask).relu()
        for block in self.blocks:
            x = block(x, mask)
        with torch.autocast(x.device.type, enabled=False):
            return self.out(x.float()).squeeze(2)

    def compute_emissions(self, batch: Batch) -> tuple[Tensor, Tensor]:
        output = self(batch.features.T.unsqueeze(0), batch.step_mask[:: self.stride])[0].T
        gate, dx, dy, xx, xy, yy, log_tail_weight = output.split(1, -1)
        keys = batch.keys.permute(2, 0, 1).index_select(1, batch.swipe_indices)
        x = keys[0] - (batch.finger_positions[:, :1] + dx)
        y = keys[1] - (batch.finger_positions[:, 1:] + dy)
        falloff = 1 / (1 + (xx * x + xy * y).square() + (yy * y).square())
        falloff_squared = falloff * falloff
        field = (
            falloff_squared
            * (falloff_squared * falloff_squared * falloff_squared + log_tail_weight.exp())
            + 1e-30
        )
        return batch.split_by_swipe(apply_gate(gate, field.log())), batch.lengths
