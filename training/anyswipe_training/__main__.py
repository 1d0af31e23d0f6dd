"""./run train: trains the networks and writes their model files."""

import argparse
import os
import sys
from dataclasses import replace
from pathlib import Path

import torch

from anyswipe_training.ablations import train_ablations
from anyswipe_training.data import DataDirectory, load_lexicon
from anyswipe_training.encoder.configs import TRAINING_CONFIGS
from anyswipe_training.finetune.corpus import read_export
from anyswipe_training.finetune.lexicons import choose_lexicons
from anyswipe_training.finetune.pipeline import finetune
from anyswipe_training.fixed_layout.train import DEFAULT_UPDATE_COUNT, fit_fixed_layout
from anyswipe_training.model_file import ModelFile
from anyswipe_training.pipeline import add_ranker, train_encoder
from anyswipe_training.ranker.tune import tune_weights
from anyswipe_training.simulator import train as simulator_training
from anyswipe_training.simulator.events import read_events
from anyswipe_training.swipes import ROOT, read_swipes

WORK_DIRECTORY = ROOT / "build/training"


def _parse_positive_integer(text: str) -> int:
    if (number := int(text)) < 1:
        raise argparse.ArgumentTypeError(f"must be at least 1, got {number}")
    return number


def _create_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="./run train", description="See docs/guide/training.md.")
    subparsers = parser.add_subparsers(dest="subcommand", required=True)
    for name in TRAINING_CONFIGS:
        subparser = subparsers.add_parser(
            name, help="train this model, or resume from its checkpoint"
        )
        subparser.add_argument(
            "--updates", type=_parse_positive_integer, default=TRAINING_CONFIGS[name].update_count
        )
        subparser.add_argument("--out", type=Path, default=WORK_DIRECTORY / f"{name}.onnx")
    subparsers.add_parser("ablations", help="train the models that ./run bench accuracy compares")
    simulator_parser = subparsers.add_parser(
        "simulator", help="train the learned swipe simulator, or resume from its checkpoint"
    )
    simulator_parser.add_argument(
        "--updates", type=_parse_positive_integer, default=simulator_training.DEFAULT_UPDATE_COUNT
    )
    simulator_parser.add_argument("--out", type=Path, default=WORK_DIRECTORY / "simulator.weights")
    tune_parser = subparsers.add_parser(
        "tune", help="refit a model's score weights to the built-in lexicon and context model"
    )
    tune_parser.add_argument(
        "--from", dest="model", type=Path, default=ROOT / "models/anyswipe.onnx"
    )
    tune_parser.add_argument("--out", type=Path, default=WORK_DIRECTORY / "tuned.onnx")
    for subparser in subparsers.choices.values():
        subparser.add_argument(
            "--data", default=os.environ.get("ANYSWIPE_DATA"), metavar="DIRECTORY"
        )

    finetune_parser = subparsers.add_parser(
        "finetune", help="fine-tune the Anyswipe model on an exported corpus"
    )
    finetune_parser.add_argument("export", type=Path, help="the output of `anyswipe corpus export`")
    finetune_parser.add_argument(
        "--from", dest="model", type=Path, default=ROOT / "models/anyswipe.onnx"
    )
    finetune_parser.add_argument(
        "--lexicon", action="append", default=[], metavar="[LANGUAGE=]FILE"
    )
    finetune_parser.add_argument("--updates", type=_parse_positive_integer)
    finetune_parser.add_argument("--out", type=Path, default=WORK_DIRECTORY / "finetuned.onnx")

    fixed_layout_parser = subparsers.add_parser(
        "fixed-layout", help="fit the paper's second stage to one layout"
    )
    fixed_layout_parser.add_argument("corpus", type=Path, nargs="+", help="swipe.futo.org rows")
    fixed_layout_parser.add_argument("--model", type=Path, default=ROOT / "models/paper.onnx")
    fixed_layout_parser.add_argument("--lexicon", default="en", metavar="LANGUAGE|FILE")
    fixed_layout_parser.add_argument(
        "--updates", type=_parse_positive_integer, default=DEFAULT_UPDATE_COUNT
    )
    fixed_layout_parser.add_argument(
        "--out", type=Path, default=WORK_DIRECTORY / "fixed-layout.onnx"
    )
    for subparser in subparsers.choices.values():
        subparser.add_argument("--seed", type=_parse_positive_integer, default=1)
    return parser


def _run_subcommand(options: argparse.Namespace) -> None:
    if options.subcommand == "finetune":
        model, corpus = ModelFile.load(options.model), read_export(options.export)
        print(corpus.describe_sizes(), flush=True)
        lexicons = choose_lexicons(corpus, options.lexicon)
        tuned_model = finetune(
            model, corpus, lexicons, options.updates, WORK_DIRECTORY, options.seed
        )
        tuned_model.save(options.out)
        return
    if options.subcommand == "fixed-layout":
        model, lexicon = ModelFile.load(options.model), load_lexicon(options.lexicon)
        swipes = [swipe for file in options.corpus for swipe in read_swipes(file)]
        fit_fixed_layout(model, lexicon, swipes, options.updates, options.seed).save(options.out)
        return
    if not options.data:
        raise ValueError("no data directory: pass --data or set ANYSWIPE_DATA")
    data = DataDirectory(Path(options.data))
    if options.subcommand == "ablations":
        train_ablations(data, WORK_DIRECTORY, options.seed)
        return
    if options.subcommand == "tune":
        tune_weights(ModelFile.load(options.model), data).save(options.out)
        return
    checkpoint = WORK_DIRECTORY / f"{options.subcommand}-{options.updates}-{options.seed}.pt"
    if options.subcommand == "simulator":
        events = read_events(data.get_swipes_path("train"))
        options.out.write_bytes(
            simulator_training.train_simulator(events, options.updates, checkpoint, options.seed)
        )
        return
    config = replace(TRAINING_CONFIGS[options.subcommand], update_count=options.updates)
    model = train_encoder(config, data, checkpoint, options.seed)
    if model.settings["features"] != "paper":
        model = add_ranker(model, data, options.seed)
    model.save(options.out)


def main(arguments: list[str]) -> None:
    # These networks are too small to benefit from more threads, and a single thread makes the order
    # of floating-point sums reproducible.
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    try:
        _run_subcommand(_create_parser().parse_args(arguments))
    except (ValueError, OSError) as error:
        print(f"train: {error}", file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    main(sys.argv[1:])
