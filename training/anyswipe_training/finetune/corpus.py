"""Reads the output directory of `anyswipe corpus export` into train, dev and test splits."""

import hashlib
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import anyswipe_native as native
import numpy as np
import numpy.typing as npt

from anyswipe_training.swipes import read_rows

MIN_TRAIN_SWIPE_COUNT = 50
MIN_HELD_OUT_SWIPE_COUNT = 20
HELD_OUT_FRACTION = 0.1


@dataclass(frozen=True, slots=True, eq=False)
class DonatedSwipe:
    session: str
    language: str
    layout_name: str
    layout: native.Layout
    word: str
    points: npt.NDArray[np.float64]


@dataclass
class Corpus:
    train: list[DonatedSwipe]
    dev: list[DonatedSwipe]
    test: list[DonatedSwipe]

    def describe_sizes(self) -> str:
        return "; ".join(
            f"{name}: {len(swipes):,} swipes, {len({s.session for s in swipes}):,} sessions"
            for name, swipes in vars(self).items()
        )

    def is_large_enough(self) -> bool:
        held_out_count = min(len(self.dev), len(self.test))
        return (
            len(self.train) >= MIN_TRAIN_SWIPE_COUNT and held_out_count >= MIN_HELD_OUT_SWIPE_COUNT
        )


def get_base_language(tag: str) -> str:
    """Returns the primary language subtag: "pt" for "pt-BR", and "en" for an empty tag."""
    return re.split("[-_]", tag.lower())[0] or "en"


def read_export(directory: Path) -> Corpus:
    """Returns the exported splits if all are large enough, and otherwise re-splits by session."""
    paths = [_find_split_file(directory, name) for name in ("train", "dev", "test")]
    if not any(paths):
        raise ValueError(
            f"{directory} contains no train.jsonl, dev.jsonl or test.jsonl; "
            "expected the output directory of `anyswipe corpus export`"
        )
    exported = Corpus(*(_read_split(path) if path else [] for path in paths))
    if exported.is_large_enough():
        return exported

    all_swipes = exported.train + exported.dev + exported.test
    # The exported dev and test swipes are re-split only if the train split alone is too small.
    for initial_splits, source_name in (
        (exported, "train"),
        (Corpus(all_swipes, [], []), "all three"),
    ):
        if (corpus := _fill_held_out_splits(initial_splits)).is_large_enough():
            print(f"the export's splits are too small ({exported.describe_sizes()}),")
            print(
                f"so whole sessions of {source_name} are held out, by a hash of their ids",
                flush=True,
            )
            return corpus
    raise ValueError(
        f"{directory} is too small ({exported.describe_sizes()}): "
        f"at least {MIN_TRAIN_SWIPE_COUNT} train swipes and {MIN_HELD_OUT_SWIPE_COUNT} each for "
        "dev and test are required, from disjoint sessions"
    )


def _find_split_file(directory: Path, name: str) -> Path | None:
    paths = (directory / f"{name}.jsonl", directory / f"{name}.jsonl.gz")
    return next((path for path in paths if path.is_file()), None)


def _read_split(path: Path) -> list[DonatedSwipe]:
    return [
        DonatedSwipe(
            row.session,
            get_base_language(row.language),
            row.layout or "qwerty",
            layout,
            row.word,
            row.points,
        )
        for row, layout in read_rows(path)
    ]


def _fill_held_out_splits(corpus: Corpus) -> Corpus:
    """Moves whole sessions from train to test and dev, if those have too few swipes."""
    by_session = defaultdict(list)
    for swipe in corpus.train:
        by_session[swipe.session].append(swipe)
    sessions = sorted(by_session, key=lambda session: hashlib.sha256(session.encode()).digest())
    target_count = max(MIN_HELD_OUT_SWIPE_COUNT, HELD_OUT_FRACTION * len(corpus.train))
    # The largest session stays in train, because it may be most of a small corpus.
    movable_sessions = [by_session[session] for session in sessions]
    largest_session = (
        movable_sessions.pop(movable_sessions.index(max(movable_sessions, key=len)))
        if movable_sessions
        else []
    )

    dev, test = list(corpus.dev), list(corpus.test)
    small_splits = [split for split in (test, dev) if len(split) < MIN_HELD_OUT_SWIPE_COUNT]
    for min_count in (MIN_HELD_OUT_SWIPE_COUNT, target_count):
        for split in small_splits:
            while movable_sessions and len(split) < min_count:
                split += movable_sessions.pop(0)
    return Corpus(
        largest_session + [swipe for session in movable_sessions for swipe in session], dev, test
    )
