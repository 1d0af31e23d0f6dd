"""The encoder of *FUTO Swipe* (Miller and Kostarevas), reimplemented from its description."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

from anyswipe_training.encoder.batch import PADDING_COORDINATE, Batch
from anyswipe_training.encoder.network import (
    Encoder,
    TimeConvolution,
    apply_gate,
    compute_ctc_loss,
    to_convolution_shape,
)

HIDDEN_CHANNEL_COUNT = 128
STEP_COUNT = 64
# The number of cosine frequencies along each axis of the keyboard.
COSINE_ORDER_COUNT = 8
# The weight of the loss term on the difference between the emitted and the true letter count.
LETTER_COUNT_LOSS_WEIGHT = 0.05


class _ResidualBlock(nn.Module):
    """A residual block. Its input and output have the shape [batch, steps, channels]."""

    def __init__(self, dilation: int) -> None:
        super().__init__()
        self.depthwise = TimeConvolution(
            HIDDEN_CHANNEL_COUNT, HIDDEN_CHANNEL_COUNT, 7, dilation, groups=HIDDEN_CHANNEL_COUNT
        )
        self.norm = nn.BatchNorm2d(HIDDEN_CHANNEL_COUNT)
        self.expand = nn.Linear(HIDDEN_CHANNEL_COUNT, 4 * HIDDEN_CHANNEL_COUNT)
        self.response_gain = nn.Parameter(torch.zeros(2 * HIDDEN_CHANNEL_COUNT))
        self.response_bias = nn.Parameter(torch.zeros(2 * HIDDEN_CHANNEL_COUNT))
        self.project = nn.Linear(2 * HIDDEN_CHANNEL_COUNT, HIDDEN_CHANNEL_COUNT)
        self.squeeze = nn.Linear(HIDDEN_CHANNEL_COUNT, HIDDEN_CHANNEL_COUNT // 4)
        self.excite = nn.Linear(HIDDEN_CHANNEL_COUNT // 4, HIDDEN_CHANNEL_COUNT)

    def forward(self, x: Tensor) -> Tensor:
        y = (
            self._apply_folded_depthwise(x)
            if self.training
            else self.depthwise(to_convolution_shape(x))
        )
        y = functional.glu(self.expand(self.norm(y).squeeze(2).transpose(1, 2)))
        response = ((y * y).sum(1, keepdim=True) + 1e-6).sqrt()
        gain = 1 + self.response_gain * response / response.mean(-1, keepdim=True)
        y = self.project(y * gain.to(y.dtype) + self.response_bias.to(y.dtype))
        y = y * self.excite(self.squeeze(y.mean(1, keepdim=True)).relu()).sigmoid()
        return x + (_apply_dropout(y) if self.training else y)

    def _apply_folded_depthwise(self, x: Tensor) -> Tensor:
        """Equivalent to `depthwise`, whose backward pass is slow with dilation. Reshaping the steps
        into rows of length `dilation` turns it into an undilated convolution along the columns."""
        dilation = self.depthwise.dilation[1]
        folded = functional.pad(x, (0, 0, 0, -STEP_COUNT % dilation)).unflatten(1, (-1, dilation))
        kernel, bias = self.depthwise.weight.transpose(2, 3), self.depthwise.bias
        y = functional.conv2d(
            folded.permute(0, 3, 1, 2), kernel, bias, padding=(3, 0), groups=HIDDEN_CHANNEL_COUNT
        )
        return to_convolution_shape(
            y.permute(0, 2, 3, 1).flatten(1, 2)[:, :STEP_COUNT].contiguous()
        )


def _apply_dropout(x: Tensor) -> Tensor:
    """Dropout with p = 26/256, about 0.1, from one random byte per element. PyTorch's dropout
    samples a float per element, which takes 10% of the time of an update."""
    random_words = x.new_empty(x.numel() // 8, dtype=torch.int64).random_(-(2**63), None)
    random_bytes = random_words.view(torch.uint8)
    return x * (random_bytes.view(x.shape) >= 26).to(x.dtype).mul_(256 / 230)


class PaperEncoder(Encoder):
    """The output channels are the gate and the 64 coefficients of a cosine field."""

    feature_set = "paper"
    channel_count = 8
    head = "cosine"

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(
            TimeConvolution(self.channel_count, HIDDEN_CHANNEL_COUNT, 7),
            nn.BatchNorm2d(HIDDEN_CHANNEL_COUNT),
            nn.Hardswish(),
        )
        self.blocks = nn.Sequential(*(_ResidualBlock(dilation) for dilation in (1, 2, 3, 5, 8)))
        self.adapter = nn.Linear(
            2 * HIDDEN_CHANNEL_COUNT, 2 * HIDDEN_CHANNEL_COUNT
        )  # a convolution of kernel 2 and stride 2
        self.out = nn.Linear(2 * HIDDEN_CHANNEL_COUNT, 1 + COSINE_ORDER_COUNT**2)

    def forward(self, features: Tensor) -> Tensor:
        x = self.blocks(self.stem(features.unsqueeze(2)).squeeze(2).transpose(1, 2))
        x = functional.hardswish(
            self.adapter(x.reshape(-1, STEP_COUNT // 2, 2 * HIDDEN_CHANNEL_COUNT))
        )
        with torch.autocast(x.device.type, enabled=False):
            return self.out(x.float()).transpose(1, 2)

    def compute_emissions(self, batch: Batch) -> tuple[Tensor, Tensor]:
        output = self(batch.features.view(len(batch.starts), STEP_COUNT, -1).transpose(1, 2))
        return compute_cosine_emissions(output.transpose(1, 2), batch.keys), batch.lengths // 2

    def compute_loss(self, batch: Batch) -> Tensor:
        emissions, lengths = self.compute_emissions(batch)
        emitted_letter_counts = (1 - emissions[..., 0].exp()).sum(1)
        letter_count_loss = (
            (emitted_letter_counts - batch.target_lengths.to(emissions)).square().mean()
        )
        return (
            compute_ctc_loss(emissions, lengths, batch)
            + LETTER_COUNT_LOSS_WEIGHT * letter_count_loss
        )


def compute_cosine_basis(keys: Tensor) -> Tensor:
    """Evaluates the cosine basis at each key: [..., keys, 2] to [..., keys, coefficients]."""
    x, y = torch.cos(math.pi * keys[..., None] * torch.arange(COSINE_ORDER_COUNT).to(keys)).unbind(
        -2
    )
    return (x[..., :, None] * y[..., None, :]).flatten(-2)


def compute_cosine_emissions(output: Tensor, keys: Tensor) -> Tensor:
    """Evaluates `output`, [swipes, steps, 1 + coefficients], at `keys`, [swipes, keys, 2]."""
    with torch.autocast(output.device.type, enabled=False):
        logits = output[..., 1:] @ compute_cosine_basis(keys).transpose(1, 2)
    return apply_gate(
        output[..., :1], logits.masked_fill(keys[:, None, :, 0] == PADDING_COORDINATE, -1e4)
    )
