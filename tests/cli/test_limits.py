"""Tests each documented limit at and above its value, under memory and CPU time limits."""

import gzip
import json
from pathlib import Path

import pytest

from tests.support.program import SMALL_LEXICON_OPTIONS, CliResult, make_row, run_cli_with_limits

MEGABYTE = 1 << 20


def write_file(name: str, content: str | bytes) -> str:
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def write_gzip_bomb(name: str, filler: bytes, megabytes: int, before=b"", after=b"") -> str:
    """Writes a small gzip file that decompresses to `megabytes` of `filler`."""
    member = gzip.compress(filler * (MEGABYTE // len(filler)))
    return write_file(name, gzip.compress(before) + member * megabytes + gzip.compress(after))


def assert_rejected(result: CliResult, cause: str) -> None:
    assert result.status == 2
    assert cause in result.stderr
    assert len(result.stderr) < 500


def make_layout_json(key_count: int, **fields: object) -> str:
    cells = [
        {"letter": chr(0x4E00 + i), "cx": (i % 20 + 0.5) / 20, "cy": (i // 20 + 0.5) / 13}
        for i in range(key_count)
    ]
    return json.dumps({"keys": [{**cell, "rx": 0.025, "ry": 0.038} for cell in cells], **fields})


def run_convert(content: str) -> CliResult:
    return run_cli_with_limits("layout", "convert", write_file("layout.txt", content))


def test_a_swipe_may_have_10_000_points() -> None:
    def make_long_row(point_count: int) -> bytes:
        points = [{"t": 4 * i, "x": i * 0.37 % 1, "y": i * 0.61 % 1} for i in range(point_count)]
        return make_row("hello", data=points)

    result = run_cli_with_limits(
        "decode", write_file("rows.jsonl", make_long_row(10_000) + make_long_row(10_001))
    )
    assert result.json_lines[0]["words"]
    assert "limit of 10000" in result.json_lines[1]["error"]


def test_a_layout_may_have_256_keys() -> None:
    assert len(json.loads(run_convert(make_layout_json(256)).stdout)["keys"]) == 256
    assert_rejected(run_convert(make_layout_json(257)), "limit of 256")


@pytest.mark.parametrize(
    ("start", "key", "end"),
    [
        ("name: x\nrows:\n  - letters: ", "a ", ""),
        ("", "a\n", ""),
        ("[[", '{"label":"a"},', "]]"),
        ("[[", '"A",', "]]"),
        ("<keyboard><row>", '<key c="a"/>', "</row></keyboard>"),
    ],
)
def test_a_megabyte_of_keys_is_rejected_in_every_format(start: str, key: str, end: str) -> None:
    assert_rejected(run_convert(start + key * (990_000 // len(key)) + end), "limit")


def test_layout_file_size_limit_is_1_mb() -> None:
    assert run_convert(make_layout_json(3).ljust(1_000_000)).status == 0
    assert_rejected(run_convert(make_layout_json(3).ljust(1_000_001)), "limit of 1 MB")
    assert_rejected(
        run_cli_with_limits("layout", "convert", write_gzip_bomb("x.gz", b" ", 4000)),
        "limit of 1 MB",
    )


def test_nesting_may_be_64_deep() -> None:
    def make_nested_list(depth: int) -> object:
        return json.loads("[" * depth + "]" * depth)

    assert run_convert(make_layout_json(3, other=make_nested_list(63))).status == 0
    assert_rejected(run_convert(make_layout_json(3, other=make_nested_list(64))), "limit of 64")
    rows = make_row("hello", other=make_nested_list(63)) + make_row(
        "hello", other=make_nested_list(64)
    )
    rows += b'{"other":' + b"[" * 5_000_000
    results = run_cli_with_limits(
        "decode", *SMALL_LEXICON_OPTIONS, write_file("rows.jsonl", rows)
    ).json_lines
    assert results[0]["words"][0] == "hello"
    assert all("limit of 64" in result["error"] for result in results[1:])
    for start, opening in [("", "["), ("rows: ", "["), ("rows:\n", "- "), ("", "<keyboard>")]:
        closing = "</keyboard>" if opening == "<keyboard>" else ""
        assert_rejected(run_convert(start + opening * 40_000 + closing * 40_000), "limit of 64")


def test_yaml_alias_and_xml_entity_expansion_is_limited() -> None:
    aliases = "".join(f"k{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(50))
    assert_rejected(run_convert("name: &a0 x\n" + aliases), "expands to more than the limit")
    long_text = f"name: &a {'x' * 500_000}\nrows: [{'*a,' * 100_000}]"
    assert_rejected(run_convert(long_text), "expands to more than the limit")
    entities = "".join(f"<!ENTITY a{i + 1} '&a{i};&a{i};'>" for i in range(50))
    entity_bomb = f"<!DOCTYPE k [<!ENTITY a0 'x'>{entities}]><keyboard name='&a50;'/>"
    assert_rejected(run_convert(entity_bomb), "entities of its own are not read")


def test_combining_mark_count_per_letter_is_limited() -> None:
    # Canonical reordering of these combining marks would take hours.
    letter = "a" + "\u0301\u0316" * 240_000
    key = {"letter": letter, "cx": 0.5, "cy": 0.5, "rx": 0.1, "ry": 0.1}
    assert_rejected(run_convert(json.dumps({"keys": [key]}, ensure_ascii=False)), "limit of 255")


def run_build(file: str, **limits: int) -> CliResult:
    return run_cli_with_limits("lexicon", "build", file, "--out", "out.lexicon", **limits)


def test_a_word_may_have_64_letters() -> None:
    assert run_build(write_file("list.txt", "e\u0301" * 64)).status == 0
    assert_rejected(run_build(write_file("list.txt", "é" * 65)), "limit of 64 letters")
    assert_rejected(run_build(write_file("list.txt", "é" * 5_000_000)), "one word on each line")


def test_a_lexicon_may_have_5_million_words() -> None:
    word_halves = [
        f"{i:04}".translate(str.maketrans("0123456789", "abcdefghij")) for i in range(2500)
    ]
    words = "".join(start + f"\n{start}".join(word_halves[:2000]) + "\n" for start in word_halves)
    assert "5000000 words" in run_build(write_file("list.txt", words), megabytes=1000).stderr
    assert_rejected(
        run_build(write_file("list.txt", words + "z"), megabytes=1000), "limit of 5000000"
    )


@pytest.mark.parametrize(("option", "limit"), [("--lexicon", "256 MB"), ("--model", "64 MB")])
def test_decompressed_file_size_is_limited(option: str, limit: str) -> None:
    rows = write_file("rows.jsonl", make_row("hello"))
    result = run_cli_with_limits(
        "decode", option, write_gzip_bomb("x.gz", b"a\n", 20_000), rows, megabytes=600
    )
    assert_rejected(result, f"x.gz: it is larger than the limit of {limit}")


def test_oversized_row_is_skipped_in_bounded_memory() -> None:
    rows = write_gzip_bomb(
        "rows.jsonl.gz", b"a", 400, before=make_row("hello"), after=b"\n" + make_row("world")
    )
    result = run_cli_with_limits("decode", *SMALL_LEXICON_OPTIONS, rows)
    assert result.top_words == ["hello", None, "world"]
    assert "rows.jsonl.gz, line 2: the row is longer than the limit of 8 MB" in result.stderr
