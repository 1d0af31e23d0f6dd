"""Runs each training command for a few updates on synthetic swipes, and decodes with the result.

The CLI replays a model file's golden swipes when it loads the file, so a successful decode also
shows that PyTorch, the exported graph and the core compute the same emissions.
"""

import gzip
import math
from pathlib import Path

import pytest

pytest.importorskip("torch", reason="needs PyTorch: run `./run test training`")

import torch

from anyswipe_training import __main__ as train_command
from anyswipe_training import pipeline, vocabulary
from anyswipe_training.encoder import train as encoder_training
from anyswipe_training.encoder.export import export_encoder
from anyswipe_training.finetune.pipeline import load_encoder
from anyswipe_training.model_file import ModelFile
from anyswipe_training.ranker import examples as ranker_examples
from anyswipe_training.swipes import ROOT
from tests.support.program import make_row, run_cli

RELEASED_MODEL = ROOT / "models/anyswipe.onnx"
WORDS = ("hello", "world", "planet", "water", "number", "station", "morning", "people")
ROWS = b"".join(make_row(word) for word in WORDS)


@pytest.fixture(autouse=True)
def shrink_training(tmp_path, monkeypatch):
    """Reduces the sizes that have no command-line option, and redirects checkpoints."""
    monkeypatch.setattr(train_command, "WORK_DIRECTORY", tmp_path / "checkpoints")
    monkeypatch.setattr(encoder_training, "DEV_BATCH_COUNT", 1)
    monkeypatch.setattr(pipeline, "RANKER_GENERATED_SWIPE_COUNT", 100)
    monkeypatch.setattr(ranker_examples, "BATCH_SIZE", 8)
    for module in (vocabulary, ranker_examples):
        monkeypatch.setattr(module, "VOCABULARY_LANGUAGES", ("en",))
        monkeypatch.setattr(module, "WORDS_PER_LANGUAGE", 5000)


@pytest.fixture
def data_directory(tmp_path):
    """A substitute for ANYSWIPE_DATA in which every split contains `ROWS`."""
    splits = ("train", "train-flagged", "dev-phrases", "dev-words", "dev-flagged")
    files = {f"how-we-swipe/{split}.jsonl.gz": ROWS for split in splits}
    word_lines = "".join(f" word={word},f=100\n" for word in WORDS)
    files["aosp/en_wordlist.combined.gz"] = f"dictionary=main:en,locale=en\n{word_lines}".encode()
    for name, contents in files.items():
        file = tmp_path / "data" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(gzip.compress(contents))
    return tmp_path / "data"


def run_training(*arguments: str | Path) -> None:
    train_command.main([str(argument) for argument in arguments])


def decode_rows(model: Path) -> list[dict]:
    """Decodes `ROWS` with the CLI, and checks that each gets candidates with finite scores."""
    result = run_cli("decode", "--model", model, "-", stdin=ROWS)
    assert result.status == 0, result.stderr
    assert len(result.json_lines) == len(WORDS)
    for line in result.json_lines:
        assert line["words"]
        assert all(map(math.isfinite, line["scores"]))
    return result.json_lines


def get_top_words(lines: list[dict]) -> tuple[str, ...]:
    return tuple(line["words"][0] for line in lines)


def test_anyswipe_model_trains_exports_and_decodes(data_directory, tmp_path):
    model = tmp_path / "model.onnx"
    run_training("anyswipe", "--updates", "20", "--data", data_directory, "--out", model)
    assert ModelFile.load(model).settings["ranker"]
    decode_rows(model)


def test_tuning_changes_only_the_score_weights(data_directory, tmp_path):
    model = tmp_path / "model.onnx"
    run_training("tune", "--data", data_directory, "--out", model)
    released, tuned = ModelFile.load(RELEASED_MODEL), ModelFile.load(model)
    assert tuned.proto.graph == released.proto.graph
    assert tuned.settings["ranker"] == released.settings["ranker"]
    assert tuned.settings["weights"] != released.settings["weights"]
    decode_rows(model)


def test_paper_model_trains_resumes_exports_and_decodes(data_directory, tmp_path, capsys):
    models = [tmp_path / "first.onnx", tmp_path / "resumed.onnx"]
    for model in models:
        run_training("paper", "--updates", "2", "--data", data_directory, "--out", model)
    assert capsys.readouterr().out.count("resuming") == 1
    assert decode_rows(models[0]) == decode_rows(models[1])


def test_fixed_layout_stage_trains_exports_and_decodes(tmp_path):
    corpus, model = tmp_path / "corpus.jsonl", tmp_path / "model.onnx"
    corpus.write_bytes(ROWS * 8)
    run_training("fixed-layout", corpus, "--updates", "2", "--out", model)
    assert ModelFile.load(model).settings["head"] == "fixed"
    assert get_top_words(decode_rows(model)) == WORDS


@pytest.mark.parametrize("initial_model", [RELEASED_MODEL, ROOT / "tests/stored/model-1.onnx"])
def test_finetuning_updates_the_released_weights_and_writes_a_usable_model(initial_model, tmp_path):
    for split, repeat_count in (("train", 7), ("dev", 3), ("test", 3)):
        rows = b"".join(make_row(word, session=split) for word in WORDS)
        (tmp_path / f"{split}.jsonl").write_bytes(rows * repeat_count)
    model = tmp_path / "model.onnx"
    run_training("finetune", tmp_path, "--from", initial_model, "--updates", "3", "--out", model)

    # The model file has the released weights if dev accuracy did not improve, so the checkpoint is
    # inspected instead.
    (checkpoint,) = (tmp_path / "checkpoints").glob("finetune-*.pt")
    tuned_weights = torch.load(checkpoint)["network"]
    released_weights = load_encoder(ModelFile.load(initial_model)).state_dict()
    for name, released in released_weights.items():
        assert 0 < (tuned_weights[name] - released).abs().max() < 0.01, name
    assert get_top_words(decode_rows(model)) == WORDS


def test_released_encoder_survives_import_and_export(tmp_path):
    released = ModelFile.load(RELEASED_MODEL)
    exported = export_encoder(load_encoder(released))
    # With the released settings, the CLI checks the new graph against the released golden swipes.
    ModelFile(exported.proto, released.settings).save(tmp_path / "model.onnx")
    assert get_top_words(decode_rows(tmp_path / "model.onnx")) == WORDS
