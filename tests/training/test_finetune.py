import codecs
import json
import shutil

import pytest

from anyswipe_training.finetune.accuracy import format_comparison
from anyswipe_training.finetune.corpus import read_export
from anyswipe_training.finetune.lexicons import choose_lexicons
from anyswipe_training.swipes import ROOT, load_swipe_source
from tests.support.program import make_row


def create_rows(sessions, rows_per_session, letters="hello", **fields):
    return b"".join(
        make_row(letters, session=name, **fields) * rows_per_session for name in sessions
    )


def write_export(directory, **splits):
    for name, lines in splits.items():
        (directory / f"{name}.jsonl").write_bytes(lines)
    return directory


def get_sessions(swipes):
    return {swipe.session for swipe in swipes}


def test_read_export_preserves_splits_layouts_and_languages(tmp_path, capsys):
    (tmp_path / "layouts").mkdir()
    shutil.copy(ROOT / "layouts/dvorak.json", tmp_path / "layouts/mine.json")
    custom_layout_rows = create_rows("b", 30, drawn_on="dvorak", layout="mine", language="pt-BR")
    train = codecs.BOM_UTF8 + create_rows("a", 30) + custom_layout_rows.replace(b"\n", b"\r\n")
    corpus = read_export(
        write_export(tmp_path, train=train, dev=create_rows("c", 20), test=create_rows("d", 20))
    )
    combinations = {(swipe.session, swipe.layout_name, swipe.language) for swipe in corpus.train}
    assert combinations == {("a", "qwerty", "en"), ("b", "mine", "pt")}
    assert (len(corpus.train), get_sessions(corpus.dev)) == (60, {"c"})
    assert json.loads(corpus.train[-1].layout.to_json())["name"] == "dvorak"
    assert capsys.readouterr().out == ""


def test_missing_splits_are_filled_with_whole_sessions_independent_of_row_order(tmp_path, capsys):
    corpus = read_export(write_export(tmp_path, train=create_rows("abcdefghij", 12), dev=b""))
    train, dev, test = map(get_sessions, (corpus.train, corpus.dev, corpus.test))
    assert (len(train), len(dev), len(test), len(train | dev | test)) == (6, 2, 2, 10)
    assert "whole sessions of train are held out" in capsys.readouterr().out

    reordered = read_export(write_export(tmp_path, train=create_rows("jihgfedcba", 12)))
    assert (get_sessions(reordered.dev), get_sessions(reordered.test)) == (dev, test)


def test_test_split_is_resplit_only_if_train_split_is_too_small(tmp_path):
    corpus = read_export(
        write_export(tmp_path, train=create_rows("abcd", 25), test=create_rows("e", 25))
    )
    assert get_sessions(corpus.test) == {"e"}
    corpus = read_export(write_export(tmp_path, train=b"", test=create_rows("abcde", 25)))
    assert (len(corpus.train), len(corpus.dev), len(corpus.test)) == (75, 25, 25)


def test_too_small_export_is_rejected_with_split_sizes(tmp_path):
    with pytest.raises(ValueError, match=r"contains no train\.jsonl"):
        read_export(tmp_path)
    with pytest.raises(ValueError, match=r"too small \(train: 200 swipes, 2 sessions"):
        read_export(write_export(tmp_path, train=create_rows("ab", 100)))


def test_language_without_lexicon_uses_only_training_words(tmp_path, capsys):
    train = create_rows("a", 25, "toki", word="Toki,", language="tok") + create_rows(
        "a", 25, "toki", language="tok"
    )
    held_out = create_rows("b", 20, "pona", language="tok")
    corpus = read_export(
        write_export(tmp_path, train=train, dev=held_out, test=create_rows("c", 20))
    )
    assert list(choose_lexicons(corpus, [])) == ["en", "tok"]
    assert "tok: its 1 training words" in capsys.readouterr().out

    (words := tmp_path / "words.txt").write_text("toki\npona\n")
    choose_lexicons(corpus, [f"tok={words}"])
    assert capsys.readouterr().out == f"en: the built-in lexicon\ntok: {words}\n"
    with pytest.raises(ValueError, match='no row is in the language "xx"'):
        choose_lexicons(corpus, [f"xx={words}"])


def test_punctuation_is_stripped_and_letters_without_keys_map_to_base_letters(tmp_path):
    write_export(tmp_path, train=make_row("zolty", word="„Żółty,"))
    assert load_swipe_source([tmp_path / "train.jsonl"]).get_recorded(0).word == "zolty"


def test_comparison_counts_gains_and_losses_by_layout(tmp_path):
    test = create_rows("c", 10) + create_rows("d", 10, layout="dvorak")
    corpus = read_export(
        write_export(tmp_path, train=create_rows("a", 50), dev=create_rows("b", 20), test=test)
    )
    before = [True] * 10 + [False] * 10
    after = [False] + [True] * 13 + [False] * 6
    assert [
        line.split() for line in format_comparison(corpus.test, before, after).splitlines()[1:]
    ] == [
        ["all", "20", "50.0%", "65.0%", "4", "1"],
        ["dvorak", "10", "0.0%", "40.0%", "4", "0"],
        ["qwerty", "10", "100.0%", "90.0%", "0", "1"],
    ]
