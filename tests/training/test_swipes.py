import json

import anyswipe_native as native
import numpy as np
import pytest

from anyswipe_training.swipes import load_layout, load_swipe_source, warp_swipes
from tests.support.program import make_row


@pytest.fixture
def corpus_file(tmp_path):
    path = tmp_path / "rows.jsonl"
    path.write_bytes(make_row("hello") + make_row("world") + make_row("planet"))
    return path


def test_sample_batch_is_deterministic_for_a_seed(corpus_file):
    source = load_swipe_source([corpus_file])
    source.set_vocabulary(["jelly", "water", "kitten", "number"])
    mix = native.SwipeMix(
        warped_fraction=0.4, simulated_fraction=0.2, smoothed_fraction=0.3, paused_fraction=0.1
    )

    def sample_features(seed):
        feature_set = native.FeatureSet.motion
        return native.sample_batch(source, mix, native.Random(seed), feature_set, 1024, 4, 1)[0]

    assert np.array_equal(sample_features(1), sample_features(1))
    assert not np.array_equal(sample_features(1), sample_features(2))
    assert np.isfinite(sample_features(1)).all()


def test_flagged_swipes_are_loaded_only_within_max_deviation(tmp_path):
    flagged = tmp_path / "flagged.jsonl"
    flagged.write_bytes(make_row("hwllo", word="hello") + make_row("hel", word="helicopter"))
    source = load_swipe_source([], [flagged])
    assert [source.get_recorded(i).word for i in range(len(source))] == ["hello"]


def test_invalid_row_is_skipped_and_reported_with_line_number(corpus_file, capsys):
    corpus_file.write_bytes(make_row("hello") + b"\n{oops\n" + make_row("world"))
    assert len(load_swipe_source([corpus_file])) == 2
    assert "rows.jsonl:3" in capsys.readouterr().err


def test_warped_swipe_starts_at_first_key_of_target_layout(corpus_file):
    keys = json.loads(load_layout("dvorak").to_json())["keys"]
    key_centers = {key["letter"]: (key["cx"], key["cy"]) for key in keys}
    swipes = warp_swipes(corpus_file, ["dvorak"])
    assert len(swipes) == 3
    for swipe in swipes:
        assert swipe.points[0, :2] == pytest.approx(key_centers[swipe.word[0]], abs=1e-3)
