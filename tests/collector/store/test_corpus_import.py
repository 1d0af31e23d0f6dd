import gzip
import json
import re
from pathlib import Path

import pytest

from tests.support.program import make_row, run_cli_with_limits
from tests.support.saved_files import export_rows, import_files, make_saved_file, sha256_hex

FILE_PREFIX = b'{"version": 1, "kind": "anyswipe-donation", "uploads": ['


def test_import_accepts_bom_crlf_and_gzip_and_ignores_duplicates() -> None:
    text = b"\xef\xbb\xbf" + json.dumps(make_saved_file(1), indent=1).replace("\n", "\r\n").encode()
    result = import_files(text, gzip.compress(text))
    assert result.status == 0
    assert result.stderr.splitlines() == [
        "0.json: 2 added, 0 already stored, 0 rejected",
        "1.json: 0 added, 2 already stored, 0 rejected",
    ]
    assert Path("data").stat().st_mode & 0o777 == 0o700


def test_import_reports_invalid_input_and_continues() -> None:
    changed, bad_row, bad_session = make_saved_file(1), make_saved_file(2), make_saved_file(3)
    changed["documents"] = {key: text + " " for key, text in changed["documents"].items()}
    bad_row["uploads"][0]["swipes"][0]["data"] = "none"
    bad_session["uploads"].insert(0, {"version": 1, "session": 5, "swipes": []})
    result = import_files(
        b"{", [], {**make_saved_file(4), "version": 3}, changed, bad_row, bad_session
    )
    assert result.status == 1
    for message in (
        "0.json: the file is not valid JSON",
        "1.json: the file is not one that the donation page saved",
        "2.json: the file has format version 3",
        "SHA-256 mismatch",
        '4.json: upload 1, swipe swipe-key-0: "data" must be an array',
        "5.json: upload 1: ",
    ):
        assert message in result.stderr
    assert len(export_rows()) == 3


def test_error_message_identifies_the_format_problem() -> None:
    text = json.dumps(make_saved_file(1), indent=1)
    result = import_files(
        make_row("hello") * 2,
        text.encode("utf-16"),
        text.replace('"sampling_hz": 60', '"sampling_hz": NaN').encode(),
        text[:-1].encode(),
        text.replace('"sampling_hz": 60', '"sampling_hz": "60"').encode(),
        b"",
    )
    causes = (
        "is a JSON Lines corpus",
        "not UTF-8",
        "NaN",
        "unexpected end of input",
        "without quotes",
        "empty",
    )
    for message, cause in zip(re.findall("anyswipe: .*", result.stderr), causes, strict=True):
        assert cause in message
    assert f"at line {text.count(chr(10)) + 1}, column 1" in result.stderr


def test_floats_for_integers_and_unknown_fields_are_accepted() -> None:
    saved = json.loads(json.dumps(make_saved_file(1) | {"note": {"data": [1]}}), parse_int=float)
    assert import_files(saved).status == 0
    assert [line["word_idx"] for line in export_rows()] == [0, 1]


def test_a_swipe_or_a_layout_in_pixels_is_rejected() -> None:
    swipe, layout = make_saved_file(1), make_saved_file(2)
    for point in swipe["uploads"][0]["swipes"][0]["data"]:
        point |= {"x": 390 * point["x"], "y": 160 * point["y"]}
    for key in layout["uploads"][0]["session"]["layout"]["keys"]:
        key |= {name: 390 * key[name] for name in ("cx", "cy", "rx", "ry")}
    assert import_files(swipe, layout).stderr.count("not pixels") == 2
    assert [line["word"] for line in export_rows()] == ["world."]


@pytest.mark.parametrize(
    ("repeated", "megabytes", "message"),
    [
        (b" ", 20_000, "over the limit of 200 MB"),
        (b"[", 20, "nests deeper than the limit of 64"),
        (b"{},", 20, "more values than the limit of 2000000"),
        (b'{"data": [' + b"0," * 10_000 + b"0]},", 20, "unexpected end of input"),
    ],
    ids=["spaces", "nesting", "values", "points"],
)
def test_a_decompression_bomb_is_rejected(repeated: bytes, megabytes: int, message: str) -> None:
    ten_megabytes = gzip.compress(repeated * (10_000_000 // len(repeated)))
    Path("saved.gz").write_bytes(gzip.compress(FILE_PREFIX) + ten_megabytes * (megabytes // 10))
    # The importer keeps a file of the maximum size in memory.
    memory_limit_mb = 500 if megabytes > 200 else 300
    result = run_cli_with_limits(
        "corpus", "import", "--data", "data", "saved.gz", megabytes=memory_limit_mb
    )
    assert result.status == 1
    assert message in result.stderr


def test_embedded_documents_have_size_limits() -> None:
    oversized = json.dumps([[]] * 500_000)
    result = import_files(
        make_saved_file(1, prompts={"items": ["Hello world." + " again" * 300]}),
        make_saved_file(2) | {"documents": {sha256_hex(oversized): oversized}},
    )
    assert "a prompt is longer than the limit of 300 characters" in result.stderr
    assert "the document has more values than the limit" in result.stderr
    assert export_rows() == []
