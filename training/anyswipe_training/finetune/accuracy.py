"""Top-1 accuracy of the whole decoder on held-out swipes, as defined by `anyswipe eval`."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import anyswipe_native as native
import numpy as np
import numpy.typing as npt

from anyswipe_training.finetune.corpus import DonatedSwipe
from anyswipe_training.finetune.lexicons import Lexicons

type NetworkFunction = Callable[[npt.NDArray[np.float32]], npt.NDArray[np.float32]]


def subsample_swipes(swipes: list[DonatedSwipe], max_count: int) -> list[DonatedSwipe]:
    """Returns at most `max_count` swipes, evenly spaced through the list."""
    count = min(max_count, len(swipes))
    return [swipes[i * len(swipes) // count] for i in range(count)]


def check_top1(
    model: bytes, run_network: NetworkFunction, lexicons: Lexicons, swipes: Sequence[DonatedSwipe]
) -> list[bool]:
    """Returns for each swipe whether its word is the top candidate. `run_network` replaces the
    graph in `model`, so only the model's settings are used."""
    groups = defaultdict(list)
    for index, swipe in enumerate(swipes):
        if swipe.language in lexicons:
            groups[swipe.layout, swipe.language].append(index)
    is_correct = [False] * len(swipes)
    for (layout, language), indices in groups.items():
        decoder = native.Decoder(model, lexicons[language], layout)
        for index in indices:
            try:
                features = decoder.prepare(swipes[index].points)
            except native.Error:
                continue
            is_correct[index] = decoder.is_top_candidate(run_network(features), swipes[index].word)
    return is_correct


def format_comparison(
    swipes: Sequence[DonatedSwipe], before: Sequence[bool], after: Sequence[bool]
) -> str:
    """Formats accuracy before and after as a table: a row for all swipes, and one per layout."""
    by_layout = defaultdict(list)
    for index, swipe in enumerate(swipes):
        by_layout[swipe.layout_name].append(index)
    groups = [("all", list(range(len(swipes)))), *sorted(by_layout.items())]
    width = max(len("layout"), *(len(name) for name, _ in groups))

    lines = [f"{'layout':{width}}  swipes  before   after  gained    lost"]
    for name, indices in groups:
        correct_before_count, correct_after_count = (
            sum(is_correct[i] for i in indices) for is_correct in (before, after)
        )
        gained_count = sum(after[i] and not before[i] for i in indices)
        count, lost_count = len(indices), correct_before_count + gained_count - correct_after_count
        cells = (
            f"{count:8,}{correct_before_count / count:8.1%}{correct_after_count / count:8.1%}"
            f"{gained_count:8,}{lost_count:8,}"
        )
        lines.append(f"{name:{width}}{cells}")
    return "\n".join(lines)
