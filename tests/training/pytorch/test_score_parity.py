"""Compares the score formula in ranker/tune.py with the scores that the decoder reports."""

import pytest

pytest.importorskip("torch", reason="needs PyTorch: run `./run test training`")

import anyswipe_native as native
import torch

from anyswipe_training.data import load_lexicon, read_context_model
from anyswipe_training.encoder.export import DECODER_SETTINGS
from anyswipe_training.model_file import ModelFile, OnnxRunner
from anyswipe_training.ranker.nbest import NBestBatch, NBestList, ScoreTerm, create_extractor
from anyswipe_training.ranker.train import Ranker
from anyswipe_training.ranker.tune import FIXED_WEIGHT_NAMES, WEIGHT_SCALES, DevSet, compute_scores
from anyswipe_training.swipes import ROOT, read_swipes
from tests.support.program import make_row, run_cli

RELEASED_MODEL = ROOT / "models/anyswipe.onnx"
SENTENCES = ("this is too", "she works at nasa", "see you tomorrow", "thank you very much")
# The values are distinct and nonzero, so that a missing or swapped term changes the scores.
WEIGHTS = {
    "network": 0.8,
    "geometry": 1.7,
    "length": 1.3,
    "doubled": -0.9,
    "frequency": 0.04,
    "frequency_floor": 90.0,
    "frequency_in_text": 0.02,
    "acronym": -2.5,
    "context": 0.6,
}
CONTEXT_CAP = 1.5


@pytest.mark.parametrize("use_context", [False, True])
def test_python_scores_match_decoder_scores(use_context, tmp_path):
    corpus = tmp_path / "rows.jsonl"
    corpus.write_bytes(
        b"".join(
            make_row(text.split()[-1], sentence=text, word_idx=text.count(" "))
            for text in SENTENCES
        )
    )
    released = ModelFile.load(RELEASED_MODEL)
    context_model = read_context_model("en") if use_context else None
    extractor = create_extractor(released, load_lexicon("en"), context_model)
    run_encoder = OnnxRunner(released)
    words_by_swipe, lists = [], []
    for swipe in read_swipes(corpus):
        output = run_encoder(extractor.prepare(swipe.layout, swipe.points))
        words, terms, ranker_features = extractor.finish(output, swipe.word, swipe.context)
        words_by_swipe.append(words)
        lists.append(NBestList(swipe, terms, ranker_features))
    nbest = NBestBatch.from_lists(lists)

    torch.manual_seed(1)
    ranker = Ranker(torch.randn(100, native.RANKER_FEATURE_COUNT))
    weights = {name: torch.tensor(value) for name, value in WEIGHTS.items()}
    with torch.no_grad():
        dev_set = DevSet("parity", nbest, loss_weight=1, in_text=use_context)
        python_scores = compute_scores(dev_set, ranker(nbest), weights, CONTEXT_CAP)

    model = tmp_path / "model.onnx"
    released.copy_with_settings(
        ranker=ranker.to_settings(), weights=WEIGHTS | {"context_cap": CONTEXT_CAP}
    ).save(model)
    context_options = ["--context"] if use_context else []
    result = run_cli("decode", "--model", model, "--top", "100", *context_options, corpus)
    assert result.status == 0, result.stderr

    compared_terms = []
    for swipe_index, (words, line) in enumerate(
        zip(words_by_swipe, result.json_lines, strict=True)
    ):
        decoder_scores = dict(zip(line["words"], line["scores"], strict=True))
        for word_index, word in enumerate(words):
            if word in decoder_scores:
                # The model file rounds the ranker to 4 decimal places, and the CLI prints 3.
                expected = pytest.approx(decoder_scores[word], abs=0.01)
                assert python_scores[swipe_index, word_index].item() == expected, word
                compared_terms.append(nbest.terms[:, swipe_index, word_index])

    # The compared words must exercise every term and both branches of each clamp.
    terms = torch.stack(compared_terms).T
    frequencies = terms[ScoreTerm.FREQUENCY]
    assert frequencies.min() < WEIGHTS["frequency_floor"] < frequencies.max()
    assert terms[ScoreTerm.DOUBLED].any()
    assert terms[ScoreTerm.ACRONYM].any()
    if use_context:
        assert terms[ScoreTerm.CONTEXT].abs().min() < CONTEXT_CAP < terms[ScoreTerm.CONTEXT].max()


def test_tuned_models_have_no_weight_that_the_python_formula_omits():
    assert {*WEIGHTS, "context_cap"} == {*WEIGHT_SCALES, *FIXED_WEIGHT_NAMES}
    for settings in (DECODER_SETTINGS["relative"], ModelFile.load(RELEASED_MODEL).settings):
        assert settings["weights"].keys() == WEIGHTS.keys() | {"context_cap", "length_power"}
        assert settings["weights"]["length_power"] == 0
