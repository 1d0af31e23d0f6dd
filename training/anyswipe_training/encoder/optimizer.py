"""The optimizer: Muon for the hidden weight matrices, and AdamW for all other parameters."""

import math
from typing import Any

import torch
from torch import Tensor, nn

# The fractions of a run over which the learning rate rises linearly, and decays linearly to 0.
WARMUP_FRACTION = 0.02
DECAY_FRACTION = 0.6
MOMENTUM = 0.95


def _orthogonalize(matrix: Tensor) -> Tensor:
    """Moves every singular value close to 1, with Muon's five Newton-Schulz iterations.
    torch.optim.Muon uses bfloat16 here, which is 30 times slower on a CPU without bfloat16."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonalize(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = matrix.addmm(
            gram.addmm(gram, gram, beta=-4.775, alpha=2.0315), matrix, beta=3.4445
        )
    return matrix


class Optimizer:
    def __init__(self, network: nn.Module, learning_rate: float, weight_decay: float) -> None:
        trainable = {name: p for name, p in network.named_parameters() if p.requires_grad}
        self._parameters = list(trainable.values())
        self._muon_weights = [
            weight
            for name, weight in trainable.items()
            if weight.dim() > 1 and weight.shape[1] > 1 and "out" not in name.split(".")
        ]
        self._momenta = [torch.zeros_like(weight) for weight in self._muon_weights]
        adam_parameters = [
            p for p in self._parameters if all(p is not weight for weight in self._muon_weights)
        ]
        self._adam = torch.optim.AdamW(
            adam_parameters, learning_rate, (0.9, 0.98), weight_decay=0, fused=True
        )
        self._learning_rate = learning_rate
        self._weight_decay = weight_decay

    def step(self, loss: Tensor, progress: float) -> None:
        """Backpropagates `loss` and updates the parameters. `progress` is the completed fraction
        of the run, from 0 to 1."""
        for parameter in self._parameters:
            parameter.grad = None
        loss.backward()
        nn.utils.clip_grad_norm_(self._parameters, 5.0)
        learning_rate = self._learning_rate * min(
            0.01 + progress / WARMUP_FRACTION, 1, (1 - progress) / DECAY_FRACTION
        )
        self._adam.param_groups[0]["lr"] = learning_rate
        self._adam.step()
        with torch.no_grad():
            for weight, momentum in zip(self._muon_weights, self._momenta, strict=True):
                momentum.lerp_(weight.grad, 1 - MOMENTUM)
                update = _orthogonalize(weight.grad.lerp(momentum, MOMENTUM).flatten(1))
                adam_rms_scale = 0.2 * math.sqrt(max(update.shape))
                weight.mul_(1 - learning_rate * self._weight_decay)
                weight.sub_(update.reshape(weight.shape), alpha=learning_rate * adam_rms_scale)

    def get_state(self) -> dict[str, Any]:
        return {"adam": self._adam.state_dict(), "momenta": self._momenta}

    def load_state(self, state: dict[str, Any]) -> None:
        self._adam.load_state_dict(state["adam"])
        self._momenta = state["momenta"]
