import json
import math
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.support.program import make_row, run_cli

FUTO_QWERTY = (
    b"name: Mine\nrows:\n"
    b"  - letters: q w e r t y u i o p\n"
    b"  - letters: a s d f g h j k l\n"
    b"  - letters: z x c v b n m\n"
)


def get_labels(text: str) -> str:
    return "".join(key["letter"] for key in json.loads(text)["keys"])


def test_converts_standard_input_to_json_by_default() -> None:
    result = run_cli("layout", "convert", "-", stdin=FUTO_QWERTY)
    assert (result.status, result.stderr) == (0, "")
    assert get_labels(result.stdout) == "qwertyuiopasdfghjklzxcvbnm"


@pytest.mark.parametrize("output_format", ["json", "futo", "heliboard"])
def test_built_in_layout_round_trips(output_format: str) -> None:
    Path("file").write_text(run_cli("layout", "convert", "clearflow", "--to", output_format).stdout)
    original = run_cli("layout", "convert", "clearflow").stdout
    assert sorted(get_labels(run_cli("layout", "convert", "file").stdout)) == sorted(
        get_labels(original)
    )


def test_notes_go_to_standard_error() -> None:
    result = run_cli("layout", "convert", "qwerty", "--to", "svg")
    assert ElementTree.fromstring(result.stdout).tag.endswith("svg")
    assert result.stderr.startswith("note: ")


def test_from_and_language_options_are_applied() -> None:
    assert (
        get_labels(run_cli("layout", "convert", "-", "--from", "rows", stdin=b"ab\ncd").stdout)
        == "abcd"
    )
    swiss = b"name: x\nrows:\n  - letters: a b c d e !text/keyspec_swiss_row1_11\n"
    assert (
        get_labels(run_cli("layout", "convert", "-", "--language", "fr", stdin=swiss).stdout)
        == "abcdeè"
    )


def test_error_reports_file_and_line() -> None:
    Path("bad.yaml").write_bytes(FUTO_QWERTY.replace(b"letters: a", b"leters: a"))
    result = run_cli("layout", "convert", "bad.yaml")
    assert (result.status, result.stdout) == (2, "")
    assert 'bad.yaml: line 4: a row must start with "letters:"' in result.stderr


def test_decode_accepts_a_futo_layout_file() -> None:
    Path("mine.yaml").write_bytes(FUTO_QWERTY)
    arguments = ("--layout", "mine.yaml", "--lexicon", "words.txt", "-")
    assert run_cli("decode", *arguments, stdin=make_row("world")).top_words == ["world"]


def test_decodes_words_with_a_letter_that_nfc_splits() -> None:
    layout = "name: x\nrows:\n  - letters: क म न\n  - letters: [द, स, [\u095b, \u091c]]\n"
    Path("nukta.yaml").write_text(layout)
    Path("nukta.txt").write_text("कम\u091c\u093c 5\n\u091cनक 5\nमन 5\nदस 5\n")
    keys = json.loads(run_cli("layout", "convert", "nukta.yaml").stdout)["keys"]
    centers = {key["letter"]: complex(key["cx"], key["cy"]) for key in keys}

    def make_swipe_row(key_labels: str) -> bytes:
        path = [
            start + (end - start) * (1 - math.cos(math.pi * i / 14)) / 2
            for start, end in pairwise(centers[label] for label in key_labels)
            for i in range(15)
        ]
        points = [{"t": 16 * i, "x": point.real, "y": point.imag} for i, point in enumerate(path)]
        return json.dumps({"id": 0, "data": points}).encode() + b"\n"

    arguments = ("--layout", "nukta.yaml", "--lexicon", "nukta.txt", "-")
    result = run_cli(
        "decode", *arguments, stdin=make_swipe_row("कम\u095b") + make_swipe_row("\u095bनक")
    )
    assert result.top_words == ["कम\u091c\u093c", "\u091cनक"]
