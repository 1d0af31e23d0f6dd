import json
from pathlib import Path

from tests.support.program import ROOT, SMALL_LEXICON_OPTIONS, run_cli


def test_swipe_optimized_layouts_score_better_than_qwerty():
    result = run_cli("layout", "score", "qwerty", "clearflow", "kasroz", "--swipes", "6000")
    qwerty, clearflow, kasroz = result.json_lines
    assert qwerty["layout"] == "qwerty"
    assert qwerty["error_low"] < qwerty["error_rate"] < qwerty["error_high"]
    for other in (clearflow, kasroz):
        assert other["error_rate"] < qwerty["error_rate"]
        assert other["travel_mm"] < qwerty["travel_mm"]
        assert other["words_per_minute"] > qwerty["words_per_minute"]


def test_simulated_qwerty_errors_match_real_swipes(data_directory):
    [real] = run_cli(
        "eval", "--json", "--misses", data_directory / "how-we-swipe/dev-phrases.jsonl.gz"
    ).json_lines
    [simulated] = run_cli("layout", "score", "qwerty", "--swipes", "6000").json_lines
    assert abs(simulated["error_rate"] - (1 - real["top1"]["value"])) < 0.03
    real_pairs = {(miss["word"], miss["winner"]["word"]) for miss in real["misses"]}
    pairs = {(pair["meant"], pair["read"]) for pair in simulated["confusions"][:10]}
    assert len(pairs & real_pairs) >= 5


def test_unknown_layout_name_fails_before_scoring():
    result = run_cli("layout", "score", "qwerty", "qwertty")
    assert (result.status, result.stdout) == (2, "")
    assert 'no layout "qwertty"' in result.stderr


def test_reports_missing_letters_for_layout_in_another_script():
    [score] = run_cli(
        "layout", "score", "jcuken", *SMALL_LEXICON_OPTIONS, "--swipes", "50"
    ).json_lines
    assert (score["error_rate"], score["unspellable"]) == (1, 1)
    assert "h" in score["missing_letters"]


def test_layout_in_another_script_without_a_language_requires_lexicon():
    layout = json.loads((ROOT / "layouts/jcuken.json").read_bytes())
    del layout["language"]
    Path("cyrillic.json").write_text(json.dumps(layout))
    result = run_cli("layout", "score", "cyrillic.json", "--swipes", "50")
    assert (result.status, result.stdout) == (2, "")
    assert "pass --lexicon" in result.stderr


def test_optimize_is_deterministic_and_does_not_move_pinned_keys():
    command = ("layout", "optimize", "dvorak", "--effort", "0.05", "--pin", "AO")
    result = run_cli(*command)
    assert result.stdout == run_cli(*command).stdout
    assert "new simulated swipes" in result.stderr
    Path("better.json").write_text(result.stdout)
    before, after = run_cli(
        "layout", "score", "dvorak", "better.json", "--swipes", "1000"
    ).json_lines
    assert after["error_high"] < before["error_low"]
    x_positions = {key["letter"]: key["cx"] for key in json.loads(result.stdout)["keys"]}
    assert (x_positions["a"], x_positions["o"]) == (0.05, 0.15)


def test_optimize_rejects_pinned_letter_without_a_key():
    result = run_cli("layout", "optimize", "qwerty", "--pin", "ж")
    assert result.status == 2
    assert 'no key for "ж"' in result.stderr
