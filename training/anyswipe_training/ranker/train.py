"""Trains the ranker to give the target the highest score in its N-best list."""

import random
from collections.abc import Sequence

import anyswipe_native as native
import torch
from torch import Tensor, nn

from anyswipe_training.encoder.optimizer import Optimizer
from anyswipe_training.model_file import Settings, to_rounded_list
from anyswipe_training.ranker.examples import ExampleBatch, ExampleSource
from anyswipe_training.ranker.nbest import NBestBatch, ScoreTerm

# The decoder's MultilayerPerceptron requires hidden sizes that are multiples of 32.
HIDDEN_SIZES = (96, 32)
# The priors are stored in these units, so that they converge before the ranker adapts to them.
PRIOR_SCALE = 10


class Ranker(nn.Module):
    """An MLP that scores each aligned key independently. A word's score is the sum for its keys."""

    def __init__(self, sample_features: Tensor, hidden_sizes: Sequence[int] = HIDDEN_SIZES) -> None:
        """`sample_features` provides the mean and standard deviation that normalize the input."""
        super().__init__()
        self.mean = sample_features.float().mean(0)
        self.std = sample_features.float().std(0)
        sizes = (native.RANKER_FEATURE_COUNT, *hidden_sizes)
        self.hidden = nn.ModuleList(map(nn.Linear, sizes, sizes[1:]))
        self.out = nn.Linear(sizes[-1], 1)

    def forward(self, nbest: NBestBatch) -> Tensor:
        x = (nbest.ranker_features - self.mean) / self.std
        for layer in self.hidden:
            x = layer(x).relu()
        return nbest.sum_by_word(self.out(x)[:, 0])

    def load_settings(self, layers: list[Settings]) -> None:
        """The inverse of `to_settings`."""
        with torch.no_grad():
            for layer, settings in zip((*self.hidden, self.out), layers, strict=True):
                layer.weight.copy_(torch.tensor(settings["weights"]).view(layer.in_features, -1).T)
                layer.bias.copy_(torch.tensor(settings["biases"]))
            self.hidden[0].bias += self.hidden[0].weight @ self.mean
            self.hidden[0].weight *= self.std

    def to_settings(self) -> list[Settings]:
        """Returns the layers for the model file, with the normalization folded into the first."""
        layers = [
            (layer.weight.detach(), layer.bias.detach()) for layer in (*self.hidden, self.out)
        ]
        weight, bias = layers[0]
        layers[0] = (weight / self.std, bias - weight @ (self.mean / self.std))
        return [{"weights": to_rounded_list(w.T), "biases": to_rounded_list(b)} for w, b in layers]


class _Scorer(nn.Module):
    """The full score during training: the ranker, the encoder's log-probability and a word prior.
    Each example source has its own word distribution, so each has its own prior parameters. They
    are not exported; they only keep the ranker from learning word frequency instead of geometry."""

    def __init__(self, ranker: Ranker) -> None:
        super().__init__()
        self.ranker = ranker
        self.network_weight = nn.Parameter(torch.tensor(0.65))
        initial_prior = torch.tensor([1.0, 0, 2, 0, -1]) / PRIOR_SCALE
        self.priors = nn.Parameter(initial_prior.repeat(len(ExampleSource)))

    def forward(self, examples: ExampleBatch) -> Tensor:
        terms = examples.nbest.terms
        frequency = terms[ScoreTerm.FREQUENCY] / 50
        prior_terms = torch.stack(
            [
                terms[ScoreTerm.LENGTH],
                terms[ScoreTerm.DOUBLED],
                frequency,
                frequency**2 / 4,
                terms[ScoreTerm.ACRONYM],
            ]
        )
        prior = (
            self.priors.view(len(ExampleSource), -1)[examples.sources].T[..., None] * prior_terms
        )
        return (
            self.network_weight * terms[ScoreTerm.LOG_PROBABILITY]
            + PRIOR_SCALE * prior.sum(0)
            + self.ranker(examples.nbest)
        )


def train_ranker(batches: list[ExampleBatch], epoch_count: int, seed: int) -> Ranker:
    torch.manual_seed(seed)
    scorer = _Scorer(Ranker(torch.cat([batch.nbest.ranker_features for batch in batches[:8]])))
    optimizer = Optimizer(scorer, learning_rate=4e-3, weight_decay=0.1)
    rng = random.Random(seed)
    for epoch in range(epoch_count):
        mean_loss = 0.0
        for index, batch in enumerate(rng.sample(batches, len(batches))):
            # Some labels are wrong. Adding a constant to the probability bounds their gradients.
            probabilities = batch.nbest.compute_target_log_probabilities(scorer(batch)).exp() + 2e-3
            loss = -(probabilities.log() * batch.weights).mean()
            optimizer.step(loss, (epoch + index / len(batches)) / epoch_count)
            mean_loss += loss.item() / len(batches)
        print(f"ranker, epoch {epoch + 1} of {epoch_count}: loss {mean_loss:.4f}", flush=True)
    return scorer.ranker
