"""The simulator's mixture density network. core/simulation/learned/swipe_network.cpp runs it."""

import math

import torch
from torch import nn

from anyswipe_training.simulator.events import Events

STYLE_SIZE = 8
STYLE_COUNT = 512
HIDDEN_SIZE = 64
COMPONENT_COUNT = 9
# Each component has a logit, two means, two log standard deviations and a shear.
COMPONENT_PARAMETER_COUNT = 6
# A stationary finger would otherwise have an unbounded likelihood.
MIN_STANDARD_DEVIATION = 0.03
# The weights file holds 16-bit integers, which are the weights times this scale.
FIXED_POINT_SCALE = 1024


class SwipeNetwork(nn.Module):
    """Predicts the next event from a state's features and a learned style vector of its user."""

    feature_mean: torch.Tensor
    feature_scale: torch.Tensor

    def __init__(self, events: Events) -> None:
        super().__init__()
        self.register_buffer("feature_mean", events.features.mean(0))
        self.register_buffer("feature_scale", 1 / events.features.std(0).clamp(min=0.2))
        # Stored flat, so that the optimizer does not treat the table as a layer's weight matrix.
        self.styles = nn.Parameter(0.1 * torch.randn(len(events.user_swipe_counts) * STYLE_SIZE))
        self.input = nn.Linear(events.features.shape[1] + STYLE_SIZE, HIDDEN_SIZE)
        self.hidden = nn.ModuleList(nn.Linear(HIDDEN_SIZE, HIDDEN_SIZE) for _ in range(2))
        self.out = nn.Linear(HIDDEN_SIZE, 1 + COMPONENT_PARAMETER_COUNT * COMPONENT_COUNT)

    def get_styles(self, user_indices: torch.Tensor) -> torch.Tensor:
        return self.styles.view(-1, STYLE_SIZE).index_select(0, user_indices)

    def forward(self, features: torch.Tensor, styles: torch.Tensor) -> torch.Tensor:
        standardized = (features - self.feature_mean) * self.feature_scale
        activations = self.input(torch.cat([standardized, styles], 1)).relu()
        for layer in self.hidden:
            activations = layer(activations).relu()
        outputs: torch.Tensor = self.out(activations)
        return outputs

    def compute_loss(self, table: torch.Tensor, user_indices: torch.Tensor) -> torch.Tensor:
        """Returns the mean negative log-likelihood of the rows of `table`, in nats per event."""
        # With events on the last axis, the operations below are vectorized.
        outputs = self(table[:, :-3], self.get_styles(user_indices)).T.contiguous()
        x, y, is_advance = table[:, -3:].T.contiguous()
        logits, parameters = outputs.split([1 + COMPONENT_COUNT, 5 * COMPONENT_COUNT])
        mean_x, mean_y, log_scale_x, log_scale_y, shear = parameters.chunk(5)
        scale_x = log_scale_x.exp() + MIN_STANDARD_DEVIATION
        scale_y = log_scale_y.exp() + MIN_STANDARD_DEVIATION
        error_x = x - mean_x
        error_y = y - mean_y - shear * error_x
        log_densities = (
            -0.5 * ((error_x / scale_x).square() + (error_y / scale_y).square())
            - (2 * math.pi * scale_x * scale_y).log()
        )
        log_weights = logits.log_softmax(0)
        move_log_likelihood = (log_weights[1:] + log_densities).logsumexp(0)
        return -torch.where(is_advance > 0, log_weights[0], move_log_likelihood).mean()

    @torch.no_grad()
    def serialize(self, user_swipe_counts: torch.Tensor) -> bytes:
        """Returns each layer's weights by input, then its biases, and finally the styles."""
        # The standardization is folded into the input layer.
        feature_count = len(self.feature_mean)
        input_weight = self.input.weight.clone()
        input_weight[:, :feature_count] *= self.feature_scale
        input_weight = (input_weight * FIXED_POINT_SCALE).round() / FIXED_POINT_SCALE
        input_bias = self.input.bias - input_weight[:, :feature_count] @ self.feature_mean
        tensors = [input_weight.T, input_bias]
        for layer in (*self.hidden, self.out):
            tensors += [layer.weight.T, layer.bias]

        # Systematic sampling represents each user in proportion to their swipes.
        quantiles = (torch.arange(STYLE_COUNT) + 0.5) / STYLE_COUNT
        distribution = user_swipe_counts.cumsum(0) / user_swipe_counts.sum()
        tensors.append(self.get_styles(torch.searchsorted(distribution, quantiles)))

        values = (torch.cat([tensor.flatten() for tensor in tensors]) * FIXED_POINT_SCALE).round()
        if not (largest := values.abs().max().item()) < 2**15:
            raise ValueError(f"the weight {largest / FIXED_POINT_SCALE} does not fit in 16 bits")
        return bytes(values.numpy().astype("<i2").tobytes())
