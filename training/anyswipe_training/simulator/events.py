"""Converts recorded swipes to the simulator's training examples."""

from dataclasses import dataclass
from pathlib import Path

import anyswipe_native as native
import numpy as np
import torch
from wordfreq import word_frequency

from anyswipe_training.swipes import read_rows


@dataclass(frozen=True)
class Events:
    """One row per event. core/simulation/learned/swipe_state.h defines the events."""

    # The columns are the features, the move's x and y, and 1 for an advance or 0 for a move.
    table: torch.Tensor
    user_indices: torch.Tensor
    user_swipe_counts: torch.Tensor

    @property
    def features(self) -> torch.Tensor:
        return self.table[:, :-3]


def read_events(path: Path) -> Events:
    """Reads English swipes. Each session counts as one user."""
    user_index_by_session: dict[str, int] = {}
    tables, user_indices = [], []
    for row, layout in read_rows(path):
        probability = word_frequency(row.word, "en")
        tables.append(native.extract_swipe_events(layout, row.word, row.points, probability))
        user_indices.append(
            user_index_by_session.setdefault(row.session, len(user_index_by_session))
        )
    if not any(len(table) for table in tables):
        raise ValueError(f"{path} has no swipe of a word that its layout can spell")
    return Events(
        torch.from_numpy(np.concatenate(tables)),
        torch.from_numpy(np.repeat(user_indices, [len(table) for table in tables])),
        torch.from_numpy(np.bincount(user_indices)),
    )
