"""Reads corpus files, as lists of swipes or into a native SwipeSource that samples from them."""

import gzip
import io
import math
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import anyswipe_native as native
import numpy as np
import numpy.typing as npt

ROOT = Path(__file__).resolve().parents[2]

# A swipe that failed its study's geometric check ("flagged") is still usable, as imprecise but
# complete, if it stays within this many key pitches of its word's key path.
MAX_FLAGGED_DEVIATION = 2.0

# No encoder or ranker is trained on these layouts. Dev swipes warped onto them are used to tune
# the transfer to other layouts.
HELD_OUT_LAYOUTS = ("dvorak", "colemak", "clearflow", "kasroz")


@dataclass(frozen=True)
class Swipe:
    layout: native.Layout
    points: npt.NDArray[np.float64]
    word: str
    context: str | None = None

    @staticmethod
    def from_native(swipe: native.LabeledSwipe) -> "Swipe":
        return Swipe(swipe.layout, swipe.points, swipe.word)

    def is_near_board(self) -> bool:
        """The decoder rejects a swipe that is far off the board, as a warp onto one row can be."""
        return bool(abs(self.points[:, :2] - 0.5).max() < 1.5)


@cache
def load_layout(name: str, base_directory: Path = ROOT) -> native.Layout:
    """Loads `base_directory`/layouts/`name`.json, or else the built-in layout of that name."""
    for directory in (base_directory, ROOT):
        if (path := directory / "layouts" / f"{name}.json").is_file():
            return native.Layout(path.read_bytes())
    raise ValueError(f'the layout "{name}" is neither in {base_directory / "layouts"} nor built in')


def load_swipe_source(
    paths: Iterable[Path], flagged_paths: Iterable[Path] = ()
) -> native.SwipeSource:
    """Loads all swipes of `paths`, and those of `flagged_paths` that are near their key path."""
    source = native.SwipeSource()
    for path in paths:
        _add_file(source, path, math.inf)
    for path in flagged_paths:
        _add_file(source, path, MAX_FLAGGED_DEVIATION)
    return source


def open_binary(path: Path) -> io.BufferedIOBase:
    return gzip.open(path) if path.suffix == ".gz" else path.open("rb")


def read_rows(path: Path) -> Iterator[tuple[native.Row, native.Layout]]:
    """Yields each labeled row with its layout. Other rows are reported to stderr and skipped."""
    with open_binary(path) as lines:
        for line_number, line in enumerate(lines, 1):
            if line.isspace():
                continue
            row = native.read_row(line)
            if error_message := row.error or ("" if row.word else 'the row has no "word"'):
                print(f"{path}:{line_number}: skipped: {error_message}", file=sys.stderr)
            else:
                yield row, load_layout(row.layout or "qwerty", path.parent)


def _add_file(source: native.SwipeSource, path: Path, max_deviation: float) -> None:
    added_count = row_count = 0
    for row, layout in read_rows(path):
        row_count += 1
        try:
            added_count += source.add_recorded(layout, row.word, row.points, max_deviation)
        except native.Error as error:
            print(f'{path}: skipped a swipe of "{row.word}": {error}', file=sys.stderr)
    print(f"{path.name}: {added_count:,} of {row_count:,} swipes", flush=True)


def read_swipes(path: Path) -> list[Swipe]:
    return [Swipe(layout, row.points, row.word, row.context) for row, layout in read_rows(path)]


def warp_swipes(path: Path, layouts: Sequence[str]) -> list[Swipe]:
    """Warps swipe i of `path` onto layouts[i % len(layouts)], omitting those that cannot be."""
    source = load_swipe_source([path])
    warped = (
        source.warp_recorded(i, load_layout(layouts[i % len(layouts)])) for i in range(len(source))
    )
    return [Swipe.from_native(swipe) for swipe in warped if swipe is not None]
