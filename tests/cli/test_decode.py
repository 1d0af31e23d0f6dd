import gzip
import json
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.program import CLI_PATH, ROOT, SMALL_LEXICON_OPTIONS, make_row, run_cli

TWO_ROWS = make_row("hello", id=1) + make_row("world", id="b")


@pytest.mark.parametrize("engine", ["neural", "template"])
def test_decodes_with_default_layout_and_lexicon(engine: str) -> None:
    result = run_cli("decode", "--engine", engine, "--top", "3", "-", stdin=TWO_ROWS)
    assert (result.status, result.stderr, result.top_words) == (0, "", ["hello", "world"])
    assert [line["id"] for line in result.json_lines] == [1, "b"]
    for line in result.json_lines:
        assert list(line) == ["id", "words", "scores"]
        assert len(line["words"]) == len(line["scores"]) == 3
        assert line["scores"] == sorted(line["scores"], reverse=True)


@pytest.mark.parametrize(
    "content",
    [
        gzip.compress(TWO_ROWS),
        gzip.compress(TWO_ROWS[:99]) + gzip.compress(TWO_ROWS[99:]),
        b"\xef\xbb\xbf" + TWO_ROWS.replace(b"\n", b"\r\n \r\n"),
        TWO_ROWS.rstrip(),
    ],
    ids=["gzip", "multi-member gzip", "BOM and CRLF", "no final line feed"],
)
def test_reads_gzip_bom_and_line_ending_variants_from_files_and_pipes(content: bytes) -> None:
    Path("rows").write_bytes(content)
    result = run_cli("decode", *SMALL_LEXICON_OPTIONS, "rows", "-", stdin=content)
    assert (result.status, result.top_words) == (0, ["hello", "world"] * 2)


def test_preserves_row_order_and_reports_truncated_gzip() -> None:
    compressed = gzip.compress(
        b"".join(make_row("hello" if i % 7 else "it", id=i) for i in range(600))
    )
    result = run_cli("decode", *SMALL_LEXICON_OPTIONS, "-", stdin=compressed[:-4])
    assert [line["id"] for line in result.json_lines] == list(range(600))
    assert result.status == 2
    assert "standard input: its gzip data is truncated" in result.stderr


def test_flushes_each_result_before_reading_the_next_row() -> None:
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [CLI_PATH, "decode", *SMALL_LEXICON_OPTIONS, "-"], stdin=pipe, stdout=pipe
    ) as process:
        assert process.stdin and process.stdout
        for word in ("hello", "world"):
            process.stdin.write(make_row(word))
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["words"][0] == word


def test_output_does_not_depend_on_word_field() -> None:
    rows = b"".join(make_row("hello", word=word) for word in ("hello", "help", None, ["x"]))
    assert (
        len(set(run_cli("decode", *SMALL_LEXICON_OPTIONS, "-", stdin=rows).stdout.splitlines()))
        == 1
    )


@pytest.mark.parametrize(
    ("invalid_row", "message"),
    [
        (b"\xff not JSON\n", "not valid JSON"),
        (make_row("it", data=[]), "no points"),
        (make_row("it", data=[{"t": 0, "x": float("nan"), "y": 0}]), "in point 1"),
        (make_row("it", data=[{"t": 0, "x": 310, "y": 95}]), "pixels"),
        (make_row("it", data={"L": [], "R": []}), "two fingers"),
        (make_row("it", layout="../layouts/qwerty"), "nor built in"),
    ],
    ids=lambda value: value if isinstance(value, str) else "row",
)
def test_invalid_row_gets_an_error_and_other_rows_are_decoded(
    invalid_row: bytes, message: str
) -> None:
    result = run_cli(
        "decode",
        *SMALL_LEXICON_OPTIONS,
        "-",
        stdin=make_row("hello") + invalid_row + make_row("world"),
    )
    assert (result.status, result.top_words) == (1, ["hello", None, "world"])
    assert result.json_lines[1]["scores"] == []
    assert message in result.json_lines[1]["error"]
    assert "line 2" in result.stderr


def test_each_row_has_its_own_layout_and_language() -> None:
    Path("corpus/layouts").mkdir(parents=True)
    shutil.copy(ROOT / "layouts/kasroz.json", "corpus/layouts/mine.json")
    Path("corpus/rows.jsonl").write_bytes(
        make_row("hello", "kasroz", layout="mine")
        + make_row("привет", "jcuken", layout="jcuken", language="ru")
        + make_row("hello", "dvorak", layout="Dvorak", language="en-GB")
        + make_row("hello", language="tlh")
    )
    result = run_cli("decode", "--engine", "template", "corpus/rows.jsonl")
    assert result.top_words == ["hello", "привет", "hello", None]
    assert 'no lexicon "tlh"' in result.json_lines[3]["error"]


@pytest.mark.parametrize("layout", ["dvorak", ROOT / "layouts/dvorak.json"])
def test_options_override_the_row(layout: str | Path) -> None:
    swipe = make_row("world", "dvorak", layout="missing", language="tlh")
    assert run_cli(
        "decode", *SMALL_LEXICON_OPTIONS, "--layout", layout, "-", stdin=swipe
    ).top_words == ["world"]


def test_context_requires_flag_and_uses_only_preceding_words() -> None:
    sentences = ("thank you", "thank goodness", "the you")
    rows = b"".join(make_row("you", sentence=sentence, word_idx=1) for sentence in sentences)
    without_context = run_cli("decode", "-", stdin=rows).json_lines
    with_context = run_cli("decode", "--context", "-", stdin=rows).json_lines
    assert without_context[0] == without_context[1] == without_context[2]
    assert with_context[0] == with_context[1]
    assert with_context[0]["scores"][0] > with_context[2]["scores"][0]


@pytest.mark.parametrize(
    ("option", "asset"),
    [
        ("--model", "models/anyswipe.onnx"),
        ("--lexicon", "lexicons/en.lexicon"),
        ("--layout", "layouts/qwerty.json"),
    ],
)
def test_truncated_asset_fails_with_its_file_name(option: str, asset: str) -> None:
    content = (ROOT / "build/assets" / asset).read_bytes()
    Path("half.bin").write_bytes(content[: len(content) // 2])
    result = run_cli("decode", option, "half.bin", "-", stdin=TWO_ROWS)
    assert (result.status, result.stdout) == (2, "")
    assert result.stderr.startswith("anyswipe: half.bin: ")


def test_a_model_with_changed_weights_fails_its_golden_swipes() -> None:
    model = bytearray((ROOT / "models/anyswipe.onnx").read_bytes())
    Path("intact.onnx").write_bytes(model)
    assert run_cli("decode", *SMALL_LEXICON_OPTIONS, "--model", "intact.onnx", "-").status == 0
    middle = len(model) // 2
    model[middle : middle + 2000] = b"\x3f" * 2000
    Path("changed.onnx").write_bytes(model)
    result = run_cli("decode", "--model", "changed.onnx", "-")
    assert result.status == 2
    assert result.stderr.startswith("anyswipe: changed.onnx: ")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.jsonl"], "cannot open absent.jsonl"),
        (["."], "Is a directory"),
        (["--layout", "qwerti", "-"], "built in: arabic, azerty, "),
        (["--engine", "magic", "-"], "--engine"),
        (["--top", "0", "-"], "--top"),
    ],
)
def test_invalid_arguments_fail_with_their_cause(arguments: list[str], message: str) -> None:
    result = run_cli("decode", *SMALL_LEXICON_OPTIONS, *arguments)
    assert result.status == 2
    assert message in result.stderr


def test_invalid_layout_field_and_script_mismatch_are_row_errors() -> None:
    rows = make_row("hello", layout={"name": "dvorak"}) + make_row("hello", layout="jcuken")
    invalid_layout, no_candidates = run_cli(
        "decode", *SMALL_LEXICON_OPTIONS, "-", stdin=rows
    ).json_lines
    assert '"layout" must be a name' in invalid_layout["error"]
    assert "pass --lexicon" in no_candidates["error"]


def test_row_errors_are_printed_when_a_later_file_fails() -> None:
    result = run_cli("decode", *SMALL_LEXICON_OPTIONS, "-", "absent.jsonl", stdin=b"{}\n")
    assert result.status == 2
    assert "line 1: the row has no points" in result.stderr


def test_prints_import_notes_and_shadowed_file_note() -> None:
    Path("mine.yaml").write_text("rows:\n  - letters: h e l o w r d ch\n")
    assert "note: Keys that type several" in run_cli("decode", "--layout", "mine.yaml", "-").stderr
    Path("mine.yaml").rename("Colemak")
    assert "write ./Colemak" in run_cli("decode", "--layout", "Colemak", "-").stderr
