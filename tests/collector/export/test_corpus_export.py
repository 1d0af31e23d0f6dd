"""Tests `corpus export` on donations that were imported from saved files."""

import json
import re
from itertools import pairwise
from pathlib import Path
from typing import Any

import pytest

from tests.support.program import SMALL_LEXICON_OPTIONS, run_cli
from tests.support.saved_files import (
    SPLITS,
    START_MS,
    export_rows,
    import_files,
    make_saved_file,
    read_exported_rows,
    read_exported_text,
)


def test_rows_are_exact_except_for_the_clock_shift_and_other_subcommands_read_them() -> None:
    saved = make_saved_file(1, has_custom_layout=True)
    assert import_files(saved).status == 0
    rows = export_rows()
    swipes = saved["uploads"][0]["swipes"]
    assert [line["word"] for line in rows] == ["Hello", "world."]
    assert (rows[0]["canvas_width"], rows[0]["canvas_height"]) == (390, 160)
    shift = rows[0]["timestamp"] - swipes[0]["timestamp"]
    assert abs(shift) > 1e10
    for line, swipe in zip(rows, swipes, strict=True):
        assert line["timestamp"] == swipe["timestamp"] + shift
        assert line["data"] == [
            {**point, "t": round(point["t"]) + shift} for point in swipe["data"]
        ]
    for secret in (saved["donor"], "session-key", "swipe-key", str(shift), str(START_MS)[:9]):
        assert secret not in read_exported_text()

    [session] = read_exported_rows("metadata/sessions.jsonl")
    assert (session["hand"], session["finger"], session["licence"]) == ("left", None, "CC0-1.0")
    file = Path("out", SPLITS[session["split"]])
    assert run_cli("corpus", "check", file).status == 0
    assert run_cli("decode", *SMALL_LEXICON_OPTIONS, file).top_words == ["hello", "world"]


def test_fields_are_those_of_config_5(data_directory: Path) -> None:
    def get_field_types(line: Any) -> list[tuple[str, type]]:
        line = {**line, "canvas_width": float(line["canvas_width"])}
        return [(name, type(value)) for name, value in [*line.items(), *line["data"][0].items()]]

    import_files(make_saved_file(1))
    real = json.loads((data_directory / "futo-rows/swipe5.jsonl").read_bytes().splitlines()[0])
    assert get_field_types(export_rows()[0]) == get_field_types(real)


def test_a_modified_layout_gets_a_generated_name() -> None:
    import_files(make_saved_file(1), make_saved_file(2, has_custom_layout=True))
    custom, built_in = sorted({line["layout"] for line in export_rows()})
    assert built_in == "qwerty"
    assert re.fullmatch("custom-[0-9a-f]{24}", custom)
    layout = json.loads(Path(f"out/layouts/{custom}.json").read_bytes())
    assert layout["name"] == custom
    assert layout["letters"] == "".join(key["letter"] for key in layout["keys"])


def test_splits_are_by_donor_and_stable_as_the_corpus_grows() -> None:
    files = [make_saved_file(number) for number in range(40)]
    for file in files:
        [upload] = file["uploads"]
        second = {**upload["session"], "key": "second-key"}
        file["uploads"].append({**upload, "session": second, "swipes": [upload["swipes"].pop()]})
    import_files(*files[:20])
    export_rows()
    before = {name: read_exported_rows(name) for name in SPLITS.values()}
    import_files(*files[20:])
    assert len({line["id"] for line in export_rows()}) == 80
    for name, earlier_rows in before.items():
        rows = read_exported_rows(name)
        assert all(line in rows for line in earlier_rows)
        assert all(a["id"] < b["id"] for a, b in pairwise(rows))
        assert 0 < 2 * sum(line["word"] == "Hello" for line in rows) == len(rows)


def test_card_lists_licenses_omits_empty_splits_and_escapes_text() -> None:
    import_files(make_saved_file(1, operator="<script>|x\n---\n[a](b)", licence="CC BY 4.0"))
    export_rows()
    _, header, body = Path("out/README.md").read_text().split("---\n")
    [session] = read_exported_rows("metadata/sessions.jsonl")
    assert re.findall(r"split: (\w+)", header) == [session["split"]]
    assert 'license: "cc-by-4.0"' in header
    assert r"| CC BY 4.0 | &lt;script&gt;\|x --- \[a\](b) |" in body
    assert "| en | A test | CC BY-SA 4.0 |" in body

    import_files(make_saved_file(2, licence="Ours: ask first"))
    export_rows()
    assert 'license: ["cc-by-4.0","other"]' in read_exported_text()


def test_flagged_sessions_are_exported_only_on_request() -> None:
    import_files(make_saved_file(1), make_saved_file(2, time_scale=0.001))
    assert len(export_rows()) == 2
    assert len(export_rows("--include-flagged")) == 4
    assert {line["flag"] for line in read_exported_rows("metadata/sessions.jsonl")} == {
        None,
        "impossible",
    }


def test_a_withdrawn_donation_is_removed_from_the_export_and_cannot_be_reimported() -> None:
    saved = make_saved_file(1, has_custom_layout=True)
    import_files(saved, make_saved_file(2))
    withdrawn_row = next(line for line in export_rows() if line["layout"] != "qwerty")
    for name in ("notes.txt", "layouts/mine.json"):
        Path("out", name).write_text("mine")
    entry = {"version": 1, "reason": "withdrawn", "hash": saved["donor"], "sessions": []}
    Path("data/withdrawals.jsonl").write_text(json.dumps(entry) + "\n")

    result = import_files(saved)
    assert (result.status, result.stderr) == (1, "anyswipe: 0.json: the donation was withdrawn\n")
    assert len(export_rows()) == 2
    assert read_exported_rows("metadata/withdrawn.jsonl") == [
        {"session": withdrawn_row["session"], "reason": "withdrawn"}
    ]
    assert read_exported_text().count(withdrawn_row["session"]) == 1
    assert withdrawn_row["layout"] not in read_exported_text()
    assert {file.name for file in Path("out/layouts").iterdir()} == {"mine.json", "qwerty.json"}
    assert Path("out/notes.txt").read_text() == "mine"


@pytest.mark.parametrize("name", ["README.md", "metadata"])
def test_a_file_that_is_not_in_the_manifest_is_never_replaced(name: str) -> None:
    import_files(make_saved_file(1))
    Path("out").mkdir()
    Path("out", name).write_text("mine")
    result = run_cli("corpus", "export", "--data", "data", "--out", "out")
    assert result.status == 2
    assert f"out/{name} is not from an export" in result.stderr
    assert read_exported_text() == "mine"


def test_output_directory_must_not_contain_the_data_directory() -> None:
    import_files(make_saved_file(1))
    result = run_cli("corpus", "export", "--data", "data", "--out", "./data/")
    assert result.status == 2
    assert "is the data directory" in result.stderr
    assert not Path("data/README.md").exists()
    assert "or contains it" in run_cli("corpus", "export", "--data", "data", "--out", ".").stderr


def test_a_data_directory_without_a_database_is_an_error() -> None:
    result = run_cli("corpus", "export", "--data", "data", "--out", "out")
    assert result.status == 2
    assert "data contains no donations" in result.stderr
    assert not Path("data").exists()
    assert not Path("out").exists()


def test_markup_is_escaped_or_removed_in_every_file() -> None:
    markup = '<img src=x onerror="a()">|[a](b) `c` ${d}\n---\n# e'
    sentence = "Hello world. <b>=1+1</b>|*x*"
    prompts = {"items": [sentence], "source": markup, "licence": markup}
    consent: dict[str, Any] = dict.fromkeys(
        ("operator", "contact", "purpose", "minimum_age", "licence"), markup
    )
    saved = make_saved_file(1, prompts=prompts, **consent)
    layout = saved["uploads"][0]["session"]["layout"]
    layout["name"] = layout["title"] = "../" + markup
    layout["keys"][0] |= {"letter": "<", "also": '"\\>&'}
    assert import_files(saved).status == 0

    rows = export_rows()
    assert [line["sentence"] for line in rows] == [sentence] * 2
    assert read_exported_rows("metadata/sessions.jsonl")[0]["licence"] == markup
    [file] = Path("out/layouts").iterdir()
    assert re.fullmatch(r"custom-[0-9a-f]{24}\.json", file.name)
    assert "onerror" not in file.read_text()
    key = json.loads(file.read_bytes())["keys"][0]
    assert (key["letter"], key["also"]) == ("<", '"\\>&')

    _, header, body = Path("out/README.md").read_text().split("---\n")
    assert "onerror" not in header
    assert "<" not in body
    escaped = r'&lt;img src=x onerror="a()"&gt;\|\[a\](b) \`c\` \$\{d\} --- \# e'
    assert body.count("onerror") == body.count(escaped) == len(consent) + 2
