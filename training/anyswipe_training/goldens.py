"""Golden swipes: PyTorch's outputs at export, which the decoder must reproduce at model load."""

from collections.abc import Callable

import anyswipe_native as native
import torch
from torch import Tensor

from anyswipe_training.encoder.batch import Batch
from anyswipe_training.model_file import Settings, to_rounded_list

# Golden swipes are simulated, so that a model file contains no recorded swipe.
GOLDEN_WORDS = ("hello", "keyboards")


def record_goldens(
    layout: native.Layout,
    words: tuple[str, ...],
    feature_set: str,
    run_network: Callable[[Batch], tuple[Tensor, Tensor]],
) -> list[Settings]:
    """`run_network` maps a batch of one swipe to the graph's output and the emissions."""
    goldens = []
    for seed, word in enumerate(words):
        points = native.simulate_swipe(layout, word, native.Random(seed)).points.round(4)
        with torch.no_grad():
            output, emissions = run_network(Batch.from_swipe(layout, points, feature_set))
        peaks = emissions[0, :, 1:].amax(-1).exp()
        goldens.append(
            {
                "points": points.tolist(),
                "output": to_rounded_list(output),
                "peaks": to_rounded_list(peaks),
            }
        )
    return goldens
