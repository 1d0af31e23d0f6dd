"""Trains the swipe simulator for a few updates on synthetic swipes."""

import gzip

import pytest

pytest.importorskip("torch", reason="needs PyTorch: run `./run test training`")

import numpy as np
import torch

from anyswipe_training import __main__ as train_command
from anyswipe_training.simulator import network, train
from anyswipe_training.simulator.events import read_events
from anyswipe_training.swipes import ROOT
from tests.support.program import make_row


@pytest.fixture
def corpus_file(tmp_path):
    rows = [make_row(word, session=word[0]) for word in ("hello", "world", "water", "planet")]
    file = tmp_path / "how-we-swipe/train.jsonl.gz"
    file.parent.mkdir()
    file.write_bytes(gzip.compress(b"".join(rows)))
    return file


def test_command_writes_weights_of_the_size_that_the_core_embeds(
    corpus_file, tmp_path, monkeypatch
):
    monkeypatch.setattr(train_command, "WORK_DIRECTORY", tmp_path / "checkpoints")
    output = tmp_path / "simulator.weights"
    data = str(corpus_file.parents[1])
    train_command.main(["simulator", "--updates", "3", "--data", data, "--out", str(output)])
    assert output.stat().st_size == (ROOT / "models/simulator.weights").stat().st_size


def test_interrupted_training_resumes_with_the_same_result(corpus_file, tmp_path, monkeypatch):
    events = read_events(corpus_file)
    monkeypatch.setattr(train, "CHECKPOINT_INTERVAL", 2)
    expected = train.train_simulator(events, 6, tmp_path / "complete.pt", seed=1)

    compute_loss = network.SwipeNetwork.compute_loss
    call_count = 0

    def interrupt_fourth_call(*arguments):
        nonlocal call_count
        call_count += 1
        if call_count == 4:
            raise InterruptedError
        return compute_loss(*arguments)

    monkeypatch.setattr(network.SwipeNetwork, "compute_loss", interrupt_fourth_call)
    with pytest.raises(InterruptedError):
        train.train_simulator(events, 6, tmp_path / "interrupted.pt", seed=1)
    assert train.train_simulator(events, 6, tmp_path / "interrupted.pt", seed=1) == expected
    assert call_count == 8


def test_serialized_weights_compute_the_network_outputs(corpus_file):
    events = read_events(corpus_file)
    model = network.SwipeNetwork(events)
    values = np.frombuffer(model.serialize(events.user_swipe_counts), "<i2")
    values = values / network.FIXED_POINT_SCALE
    styles = values[-network.STYLE_COUNT * network.STYLE_SIZE :].reshape(network.STYLE_COUNT, -1)

    activations = np.concatenate([events.features[5].numpy(), styles[0]])
    for layer in (model.input, *model.hidden, model.out):
        weights, biases, values = np.split(
            values, np.cumsum([layer.weight.numel(), len(layer.bias)])
        )
        outputs = activations @ weights.reshape(len(activations), -1) + biases
        activations = np.maximum(outputs, 0)
    expected = model(events.features[5:6], model.get_styles(torch.tensor([0])))[0]
    assert outputs == pytest.approx(expected.detach().numpy(), abs=0.01)
