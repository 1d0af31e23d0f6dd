"""A batch of swipes as tensors."""

from dataclasses import dataclass, fields, replace

import anyswipe_native as native
import numpy as np
import numpy.typing as npt
import torch
from torch import Tensor

# The coordinate of the dummy keys that pad every layout in a batch to the same key count.
PADDING_COORDINATE = 1e3


@dataclass
class Batch:
    """Swipes concatenated along the time-step axis, with empty steps between them."""

    features: Tensor  # [steps, channels]
    finger_positions: Tensor  # [steps, 2]
    swipe_indices: Tensor  # [steps]: the swipe that contains the step, or precedes its gap
    step_mask: Tensor  # [steps]: whether the step is part of a swipe, rather than of a gap
    starts: Tensor  # [swipes]
    lengths: Tensor  # [swipes]
    keys: Tensor  # [swipes, max key count, 2]
    targets: Tensor  # the target key indices of all swipes, concatenated
    target_lengths: Tensor  # [swipes]

    @staticmethod
    def from_arrays(*arrays: npt.NDArray[np.generic]) -> "Batch":
        """`arrays` is the tuple that `anyswipe_native.sample_batch` returns."""
        features, finger_positions, sizes, keys, targets = map(torch.from_numpy, arrays)
        starts, lengths, key_counts, target_lengths = sizes.T.contiguous()
        is_real_key = torch.arange(int(key_counts.max())) < key_counts[:, None]
        padded_keys = torch.full((*is_real_key.shape, 2), PADDING_COORDINATE)
        padded_keys[is_real_key] = keys
        steps = torch.arange(len(finger_positions))
        swipe_indices = torch.searchsorted(starts, steps, right=True) - 1
        return Batch(
            features=features,
            finger_positions=finger_positions,
            swipe_indices=swipe_indices,
            step_mask=steps < (starts + lengths)[swipe_indices],
            starts=starts,
            lengths=lengths,
            keys=padded_keys,
            targets=targets[:, 0],
            target_lengths=target_lengths,
        )

    @staticmethod
    def from_swipe(
        layout: native.Layout, points: npt.NDArray[np.float64], feature_set: str
    ) -> "Batch":
        """Creates a batch of one swipe, with no targets."""
        native_feature_set = getattr(native.FeatureSet, feature_set)
        features, finger_positions = native.extract_features(native_feature_set, layout, points)
        keys = (
            layout.key_centers
            if feature_set == "paper"
            else layout.key_centers / np.float32(layout.pitch)
        )
        sizes = np.array([[0, len(finger_positions), len(keys), 0]])
        return Batch.from_arrays(
            features[0].T, finger_positions, sizes, keys, np.zeros((0, 1), np.int64)
        )

    def move_to(self, device: torch.device) -> "Batch":
        """The lengths stay on the CPU, where the CTC loss reads them."""
        names = (field.name for field in fields(self) if not field.name.endswith("lengths"))
        return replace(self, **{name: getattr(self, name).to(device) for name in names})

    def split_by_swipe(self, per_step: Tensor) -> Tensor:
        """Converts [steps, n] to [swipes, max length, n]."""
        rows = self.starts[:, None] + torch.arange(int(self.lengths.max()), device=per_step.device)
        selected = per_step.index_select(0, rows.clamp(max=len(per_step) - 1).flatten())
        return selected.view(*rows.shape, -1)
