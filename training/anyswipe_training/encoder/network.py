"""The interface of an encoder, and the layers and the loss that the encoders share."""

from typing import ClassVar

import torch
from torch import Tensor, nn
from torch.nn import functional

from anyswipe_training.encoder.batch import Batch


class Encoder(nn.Module):
    """`forward` is the exported graph. Its input and output have the shape [1, channels, steps].

    Attribute names of submodules and parameters are stored, as ONNX initializer names and as
    checkpoint keys. Fine-tuning loads a model file by them, so they must not be renamed."""

    feature_set: str
    channel_count: int
    head: ClassVar[str]
    # The number of empty steps between the swipes of a batch.
    gap_step_count: int = 0

    def compute_emissions(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """Returns the log-probabilities of the blank and of each key, as
        [swipes, steps, 1 + keys], and the step count of each swipe."""
        raise NotImplementedError

    def compute_loss(self, batch: Batch) -> Tensor:
        return compute_ctc_loss(*self.compute_emissions(batch), batch)


def apply_gate(gate_logit: Tensor, key_logits: Tensor) -> Tensor:
    """Returns ln P(blank) = ln(1 - gate), followed by ln P(key) = ln(gate * softmax(key_logits))
    for each key, where gate = sigmoid(gate_logit)."""
    keys = functional.logsigmoid(gate_logit) + key_logits.log_softmax(-1)
    return torch.cat([functional.logsigmoid(-gate_logit), keys], -1)


def compute_ctc_loss(emissions: Tensor, lengths: Tensor, batch: Batch) -> Tensor:
    """Returns the mean CTC loss per swipe, in nats."""
    total = functional.ctc_loss(
        emissions.transpose(0, 1),
        batch.targets + 1,
        lengths,
        batch.target_lengths,
        reduction="sum",
        zero_infinity=True,
    )
    return total / len(lengths)


class TimeConvolution(nn.Conv2d):
    """A convolution over time, on [batch, channels, 1, steps]. PyTorch's CPU kernels are several
    times faster on this shape in channels-last memory format than on the shape of Conv1d."""

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: int,
        dilation: int = 1,
        groups: int = 1,
    ) -> None:
        padding = (0, dilation * (kernel_size // 2))
        super().__init__(
            in_channels, out_channels, (1, kernel_size), 1, padding, (1, dilation), groups
        )


def to_convolution_shape(x: Tensor) -> Tensor:
    """Converts [batch, steps, channels] to the [batch, channels, 1, steps] of `TimeConvolution`."""
    return x.unsqueeze(1).permute(0, 3, 1, 2)
