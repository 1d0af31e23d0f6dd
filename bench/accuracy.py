"""Prints the manual's accuracy, robustness and ablation tables, by running `anyswipe eval`.

./run bench accuracy [--split dev]
"""

import argparse
import itertools
import json
import os
import subprocess
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import anyswipe_native as native
import numpy as np
import wordfreq

from anyswipe_training import corruptions
from anyswipe_training.data import DataDirectory
from anyswipe_training.swipes import (
    HELD_OUT_LAYOUTS,
    ROOT,
    Swipe,
    load_layout,
    load_swipe_source,
    read_swipes,
    warp_swipes,
)
from anyswipe_training.vocabulary import sample_words

CLI_PATH = ROOT / "build/bin/anyswipe"
WORK_DIRECTORY = ROOT / "build/bench"
SIMULATED_SWIPE_COUNT = 1000
# bench/languages.py covers the layouts of the other languages.
SIMULATED_LAYOUTS = (
    "azerty",
    "clearflow",
    "colemak",
    "dvorak",
    "jcuken",
    "kasroz",
    "qwerty",
    "qwertz",
)
ANYSWIPE_MODEL = "models/anyswipe.onnx"
PAPER_MODEL = "models/paper.onnx"
TEMPLATE_ENGINE = "template"

# Maps each row's label to a bundled model, or to the name of one from `./run train ablations`.
ABLATIONS = {
    "Ours": ANYSWIPE_MODEL,
    "… without the ranker": "no-ranker",
    "… without the frequency floor": "no-floor",
    "… with a beam of 32": "narrow-search",
    "The paper's": PAPER_MODEL,
    "… with its weights tuned on dev": "paper-retuned",
    "… with the fixed-layout stage": "fixed-layout",
    "The paper's, short run": "short-paper",
    "… without augmentation": "short-paper-unaugmented",
}

CORRUPTIONS: dict[str, corruptions.Corruption] = {
    "A pause of 500 ms": partial(corruptions.insert_pause, duration_ms=500),
    "The same, with tremor": partial(corruptions.insert_trembling_pause, duration_ms=500),
    "A stall of 300 ms": partial(corruptions.insert_stall, duration_ms=300),
    "A clock rounded to 100 ms": partial(corruptions.round_clock, resolution_ms=100),
    "No clock": corruptions.remove_clock,
    "Jitter of 0.1 key": partial(corruptions.add_jitter, std_dev=0.1),
    "Jitter of 0.2 key": partial(corruptions.add_jitter, std_dev=0.2),
}
# QWERTY's columns, from left to right.
ONE_ROW_LETTERS = "qazwsxedcrfvtgbyhnujmikolp"


@dataclass(frozen=True)
class SwipeSet:
    name: str
    # The options and the corpus file for `anyswipe eval`.
    arguments: tuple[str | Path, ...]
    is_qwerty: bool = False


def run_eval(swipe_set: SwipeSet, model: str, baseline: str = "") -> Any:
    print(f"{swipe_set.name}: {model} {baseline}", file=sys.stderr)
    baseline_options = ("--against", baseline) if baseline else ()
    command = (
        CLI_PATH,
        "eval",
        "--json",
        "--model",
        model,
        *baseline_options,
        *swipe_set.arguments,
    )
    return json.loads(subprocess.check_output(command, cwd=ROOT))


def write_rows(kind: str, layout: str, swipes: Iterable[Swipe]) -> Path:
    file = WORK_DIRECTORY / f"{kind}-{layout}.jsonl"
    with file.open("w", encoding="utf-8") as rows:
        for swipe in swipes:
            points = [dict(zip("xyt", p, strict=True)) for p in swipe.points.round(4).tolist()]
            print(json.dumps({"word": swipe.word, "layout": layout, "data": points}), file=rows)
    return file


def get_protocol_options(data: DataDirectory) -> dict[str, tuple[str | Path, ...]]:
    """Returns the `anyswipe eval` options of each evaluation protocol."""
    return {
        "reference": ("--lexicon", data.get_word_list_path("en"), "--add-targets"),
        "product": ("--context",),
    }


def create_futo_sets(data: DataDirectory, split: str) -> list[SwipeSet]:
    """Returns the sample of the paper's corpus under each protocol, if `data` contains it."""
    file = data.root / f"futo-swipes/en-{split}.jsonl.gz"
    if not file.is_file():
        print(f"{file} is missing, so its rows are skipped.", file=sys.stderr)
        return []
    return [
        SwipeSet(f"English swipe.futo.org, {protocol}", (*options, file), True)
        for protocol, options in get_protocol_options(data).items()
    ]


def create_recorded_sets(data: DataDirectory, split: str) -> dict[str, SwipeSet]:
    """Returns the How We Swipe sets, the French set, and the sets warped onto other layouts."""
    protocols = get_protocol_options(data)
    reference_options = protocols["reference"]
    sets = {
        f"{protocol} {kind}": SwipeSet(
            f"English {kind}, {protocol}", (*options, data.get_swipes_path(f"{split}-{kind}")), True
        )
        for protocol, options in protocols.items()
        for kind in ("phrases", "words")
    }
    french_options = (
        "--layout",
        data.get_path("okboard/layout.json"),
        "--lexicon",
        data.get_word_list_path("fr"),
    )
    sets["French"] = SwipeSet(
        "French AZERTY",
        (*french_options, "--fold", "accents,doubles", data.get_path("okboard/french.jsonl")),
    )
    for layout in HELD_OUT_LAYOUTS:
        rows = write_rows(
            "warped", layout, warp_swipes(data.get_swipes_path(f"{split}-words"), [layout])
        )
        sets[layout] = SwipeSet(
            f"Warped: words on {get_layout_title(layout)}", (*reference_options, rows)
        )
    return sets


def get_layout_title(layout: str) -> str:
    return str(json.loads(load_layout(layout).to_json())["title"])


def create_simulated_set(name: str) -> SwipeSet:
    layout = load_layout(name)
    language = "ru" if json.loads(layout.to_json()).get("language") == "ru" else "en"
    frequent_words = dict(itertools.islice(wordfreq.get_frequency_dict(language).items(), 20_000))
    rng = native.Random(1)
    simulated_swipes = (
        native.simulate_swipe(layout, word, rng) for word in sample_words(frequent_words, 2000, 1)
    )
    swipes = itertools.islice(
        (Swipe.from_native(swipe) for swipe in simulated_swipes if swipe), SIMULATED_SWIPE_COUNT
    )
    rows = write_rows("simulated", name, swipes)
    return SwipeSet(
        f"Simulated: {get_layout_title(name)}", ("--lexicon", language, "--add-targets", rows)
    )


def format_percent(estimate: dict[str, float]) -> str:
    return f"{100 * estimate['value']:.1f}"


def format_with_interval(estimate: dict[str, float], sign: str = "") -> str:
    value, low, high = (100 * estimate[key] for key in ("value", "low", "high"))
    return f"{value:{sign}.1f} ({low:.1f} to {high:.1f})"


def print_table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    for cells in (heading, ["---"] * len(heading), *rows):
        print(f"| {' | '.join(cells)} |")
    print(flush=True)


def compute_comparison_row(swipe_set: SwipeSet) -> list[str]:
    result = run_eval(swipe_set, ANYSWIPE_MODEL, TEMPLATE_ENGINE)
    template_result = result["against"]
    paper_top1 = run_eval(swipe_set, PAPER_MODEL)["top1"]
    error_reduction = 1 - (1 - result["top1"]["value"]) / (1 - paper_top1["value"])
    return [
        swipe_set.name,
        f"{result['swipes']:,}",
        format_percent(template_result["top1"]),
        format_percent(paper_top1),
        format_with_interval(result["top1"]),
        format_percent(result["top3"]),
        format_with_interval(template_result["difference"], "+"),
        f"{error_reduction:.0%}",
    ]


def measure_top1(*arguments: str | Path) -> float:
    """Returns our model's top-1 accuracy in percent. The last argument is the corpus file."""
    swipe_set = SwipeSet(Path(arguments[-1]).name, arguments)
    return float(100 * run_eval(swipe_set, ANYSWIPE_MODEL)["top1"]["value"])


def format_change_row(label: str, before: float, after: float) -> list[str]:
    return [label, f"{before:.1f}", f"{after:.1f}", f"{after - before:+.1f}"]


def write_one_row_layout() -> Path:
    width = 1 / len(ONE_ROW_LETTERS)
    keys = [
        {"letter": letter, "cx": (index + 0.5) * width, "cy": 0.5, "rx": width / 2, "ry": 0.5}
        for index, letter in enumerate(ONE_ROW_LETTERS)
    ]
    file = WORK_DIRECTORY / "one-row.json"
    file.write_text(json.dumps({"name": "one-row", "aspect": 10, "keys": keys}))
    return file


def compute_robustness_rows(data: DataDirectory, split: str) -> Iterable[list[str]]:
    """Corrupts the recorded phrases, and decodes them under the reference protocol."""
    path = data.get_swipes_path(f"{split}-phrases")
    options = get_protocol_options(data)["reference"]

    def corrupt(swipes: list[Swipe], corruption: corruptions.Corruption) -> Iterable[Swipe]:
        rng = np.random.default_rng(1)
        return (corruption(swipe, rng) for swipe in swipes)

    swipes = read_swipes(path)
    clean_top1 = measure_top1(*options, path)
    for label, corruption in CORRUPTIONS.items():
        rows = write_rows("corrupted", "qwerty", corrupt(swipes, corruption))
        yield format_change_row(label, clean_top1, measure_top1(*options, rows))

    layout_file = write_one_row_layout()
    layout, source = native.Layout(layout_file.read_bytes()), load_swipe_source([path])
    warped = (source.warp_recorded(index, layout) for index in range(len(source)))
    swipes = [Swipe.from_native(swipe) for swipe in warped if swipe is not None]
    swipes = list(filter(Swipe.is_near_board, swipes))
    options = (*options, "--layout", layout_file)
    clean_top1 = measure_top1(*options, write_rows("warped", "one-row", swipes))
    paused = corrupt(swipes, partial(corruptions.insert_pause, duration_ms=400))
    paused_top1 = measure_top1(*options, write_rows("corrupted", "one-row", paused))
    yield format_change_row("A pause of 400 ms, warped onto one row", clean_top1, paused_top1)


def compute_option_rows(data: DataDirectory, split: str) -> Iterable[list[str]]:
    """Measures revision and a second language, under the product protocol."""
    phrases = data.get_swipes_path(f"{split}-phrases")
    yield format_change_row(
        "English phrases, with `--revise`",
        measure_top1("--context", phrases),
        measure_top1("--context", "--revise", phrases),
    )
    spanish = data.root / "futo-swipes/es.jsonl.gz"
    # The Spanish sample has no dev split, and is for reporting only.
    if split == "test" and spanish.is_file():
        layout_file = data.get_path("futo-layouts/spanish.json")
        options = ("--context", "--layout", layout_file, "--lexicon", "es")
        yield format_change_row(
            "Spanish swipe.futo.org, with `en` as a second language",
            measure_top1(*options, spanish),
            measure_top1(*options, "--lexicon", "en", spanish),
        )


def compute_ablation_row(label: str, model: str, sets: list[SwipeSet]) -> list[str]:
    file = (
        model
        if model in (ANYSWIPE_MODEL, PAPER_MODEL)
        else f"build/training/ablations/{model}.onnx"
    )
    if not (ROOT / file).exists():
        return [label, *["not trained"] * len(sets)]
    return [
        label,
        *(
            format_percent(run_eval(swipe_set, file)["top1"])
            if swipe_set.is_qwerty or model != "fixed-layout"
            else ""
            for swipe_set in sets
        ),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run bench accuracy")
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    split = parser.parse_args().split
    WORK_DIRECTORY.mkdir(parents=True, exist_ok=True)
    recorded_sets: dict[str, SwipeSet] = {}
    futo_sets: list[SwipeSet] = []
    if data_path := os.environ.get("ANYSWIPE_DATA"):
        data = DataDirectory(Path(data_path))
        recorded_sets, futo_sets = create_recorded_sets(data, split), create_futo_sets(data, split)
    else:
        print("ANYSWIPE_DATA is not set, so only simulated swipes are used.", file=sys.stderr)
    simulated_sets = [create_simulated_set(name) for name in SIMULATED_LAYOUTS]

    heading = ("swipes", "count", "SHARK²", "paper's", "ours", "ours, top-3", "ours minus SHARK²")
    print_table(
        (*heading, "fewer errors than paper's"),
        map(compute_comparison_row, [*futo_sets, *recorded_sets.values(), *simulated_sets]),
    )
    if recorded_sets:
        print_table(
            ("device error", "without", "with", "change"), compute_robustness_rows(data, split)
        )
        print_table(("option", "without", "with", "change"), compute_option_rows(data, split))
        sets = [
            recorded_sets[name]
            for name in ("reference phrases", "reference words", "clearflow", "French")
        ]
        rows = (compute_ablation_row(label, model, sets) for label, model in ABLATIONS.items())
        print_table(("model", *(swipe_set.name for swipe_set in sets)), rows)


if __name__ == "__main__":
    try:
        main()
    except (ValueError, subprocess.CalledProcessError) as error:
        sys.exit(f"bench: {error}")
