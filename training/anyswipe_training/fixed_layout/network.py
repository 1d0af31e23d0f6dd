"""The fixed-layout decoder of *FUTO Swipe*, a small DFSMN stack, reimplemented from the paper."""

import torch
from torch import Tensor, nn

from anyswipe_training.encoder.network import TimeConvolution, apply_gate, to_convolution_shape
from anyswipe_training.encoder.paper import COSINE_ORDER_COUNT, compute_cosine_basis

MEMORY_SIZE = 96
HIDDEN_SIZE = 384
# The number of steps on each side that a memory block reads.
MEMORY_RADIUS = 3


class _MemoryBlock(nn.Module):
    """A DFSMN block. Its input and output have the shape [batch, steps, channels]."""

    def __init__(self) -> None:
        super().__init__()
        self.expand = nn.Linear(MEMORY_SIZE, HIDDEN_SIZE)
        self.project = nn.Linear(HIDDEN_SIZE, MEMORY_SIZE)
        self.dropout = nn.Dropout(0.15)
        self.memory = TimeConvolution(
            MEMORY_SIZE, MEMORY_SIZE, 2 * MEMORY_RADIUS + 1, groups=MEMORY_SIZE
        )

    def forward(self, x: Tensor) -> Tensor:
        y = self.dropout(self.project(self.expand(x).relu()))
        memory_output = self.memory(to_convolution_shape(y)).squeeze(2).transpose(1, 2)
        return x + y + memory_output


class FixedLayoutStage(nn.Module):
    """Maps the output of the paper's encoder to a gate and one logit per key, both with the shape
    [batch, channels, steps]. The residual is initialized to zero, so the untrained stage gives the
    encoder's own emissions."""

    def __init__(self, key_centers: Tensor) -> None:
        super().__init__()
        self.basis = nn.Buffer(compute_cosine_basis(key_centers).T.contiguous())
        self.stem = nn.Linear(1 + COSINE_ORDER_COUNT**2 + len(key_centers), MEMORY_SIZE)
        self.blocks = nn.Sequential(*(_MemoryBlock() for _ in range(4)))
        self.out = nn.Linear(MEMORY_SIZE, 1 + len(key_centers))
        nn.init.zeros_(self.out.weight)
        nn.init.zeros_(self.out.bias)

    def forward(self, encoder_output: Tensor) -> Tensor:
        encoder_output = encoder_output.transpose(1, 2)
        keys = (encoder_output[..., 1:] @ self.basis).log_softmax(-1)
        stage_input = torch.cat([encoder_output, keys.clamp(min=-12)], -1) / 4
        residual = self.out(self.blocks(self.stem(stage_input)))
        return (torch.cat([encoder_output[..., :1], keys], -1) + residual).transpose(1, 2)


def compute_fixed_layout_emissions(output: Tensor) -> Tensor:
    by_step = output.transpose(1, 2)
    return apply_gate(by_step[..., :1], by_step[..., 1:])
