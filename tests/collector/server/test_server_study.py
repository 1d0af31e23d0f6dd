"""Validation of the operator's study file, and enforcement of its settings on uploads."""

import json
from pathlib import Path

import pytest

from tests.support.program import ROOT
from tests.support.saved_files import export_rows
from tests.support.server import (
    LANGUAGE,
    get_startup_error,
    list_keys,
    make_receipt,
    read_server_log,
    serve_study,
    write_study,
)

DVORAK = json.loads((ROOT / "layouts/dvorak.json").read_bytes())
NARROW_KEY_LAYOUT = DVORAK | {"keys": [key | {"rx": 0.04} for key in DVORAK["keys"]]}


@pytest.mark.parametrize(
    ("fields", "line", "cause"),
    [
        ({"version": 2, "novelty": 1}, 1, "upgrade Anyswipe"),
        ({"contact": ""}, 3, '"contact" is missing'),
        ({"minimum_age": "adult"}, 5, "must be an integer"),
        ({"retention_days": 0}, 7, "from 1 to 36500"),
        ({"prompts": "[{file: absent.txt, language: en}]"}, 8, "file not found: absent.txt"),
        ({"languages": "[en]"}, 8, 'is not among "languages"'),
        ({"qouta": 5}, 9, 'unknown field "qouta"'),
        ({"goal": "50,000"}, 9, "in digits alone"),
        ({"layouts": "[qwertyy]"}, 9, "qwertyy"),
        ({"languages": "[Polish]"}, 9, "is not a language code"),
        ({"quota": "5\nquota: 6"}, 10, "given twice"),
        ({"quota": "5\n---\ngoal: 6"}, 11, "a second YAML document"),
        ({"purpose": "Research: swiping"}, 4, "not valid YAML"),
        ({"quota": "5\ngoal:\N{NO-BREAK SPACE}6"}, 10, "no-break space"),
        ({"quota": "5\n\N{NO-BREAK SPACE} goal: 6"}, 10, "no-break space"),
    ],
)
def test_a_study_file_error_names_its_line(fields: dict[str, str], line: int, cause: str) -> None:
    write_study(**fields)
    message = get_startup_error()
    assert f"study.yaml: line {line}" in message
    assert cause in message
    assert not Path("data").exists()


def test_an_invalid_prompt_is_reported_by_line_and_the_rest_are_served() -> None:
    write_study("Hello world.\n\n" + "long " * 100)
    with serve_study() as server:
        assert (
            "prompts.txt: left out as longer than the limit of 300 characters: line 3"
            in read_server_log()
        )
        server.donate_swipes(1, [1])


def test_layout_names_are_sanitized_in_exports_and_progress() -> None:
    Path("mine.json").write_text(
        json.dumps(NARROW_KEY_LAYOUT | {"name": "../<b>My|Board</b>\r\nX: y"})
    )
    write_study(layouts="[mine.json]")
    with serve_study() as server:
        server.donate_swipes(1, [1], layout=NARROW_KEY_LAYOUT)
        [group] = server.send_request("GET /api/progress").json["groups"]
    assert group["layout"] == export_rows()[0]["layout"] == "b-my-board-b-x-y"
    assert [file.name for file in Path("out/layouts").iterdir()] == ["b-my-board-b-x-y.json"]


def test_bom_and_crlf_do_not_change_the_study() -> None:
    write_study("Hello world.\nThe café is open.", operator="Zakład")
    with serve_study() as server:
        clean = server.study
    for file in (Path("study.yaml"), Path("prompts.txt")):
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b" \r\n\r\n"))
    with serve_study() as server:
        assert server.study == clean


def test_a_fixed_layout_and_language_are_the_only_ones_accepted() -> None:
    write_study(layouts="[dvorak]", languages=f"[{LANGUAGE}]")
    with serve_study() as server:
        [layout] = server.study["layouts"]
        assert layout["name"] == "dvorak"
        mislabeled = server.make_upload([1])
        mislabeled["session"]["layout"] = mislabeled["session"]["layout"] | {"name": "dvorak"}
        for body in (mislabeled, server.make_upload([1], layout=layout, language="en")):
            assert server.post_swipes(1, body).error == (400, "bad_session")
        server.donate_swipes(1, [1], layout=layout)
        assert server.get_swipe_count() == 1


def test_a_quota_applies_to_each_donor_across_sessions() -> None:
    write_study(quota=3)
    with serve_study() as server:
        assert server.study["quota"] == 3
        server.donate_swipes(1, [1, 2])
        body = server.make_upload([3, 4], key="second-key")
        response = server.post_swipes(1, body).json
        assert response["stored"] + list_keys(response["refused"]) == list_keys(body["swipes"])
        assert [rejection["error"] for rejection in response["refused"]] == ["quota"]
        server.donate_swipes(1, [1, 2])
        server.donate_swipes(2, [5, 6, 7])
        assert server.get_swipe_count() == 6


def test_a_study_is_closed_while_it_has_reached_its_goal() -> None:
    write_study(goal=3)
    with serve_study() as server:
        server.donate_swipes(1, [1, 2])
        server.donate_swipes(2, [3])
        assert server.send_request("GET /donate/study.json").json["closed"]
        assert server.send_request("GET /api/progress").json["goal"] == 3
        assert server.post_swipes(3, server.make_upload([4])).error == (403, "closed")
        server.donate_swipes(2, [3])

        server.send_request("DELETE /api/donation", make_receipt(1))
        assert not server.send_request("GET /donate/study.json").json["closed"]
        server.donate_swipes(3, [4])


def test_an_upload_under_the_previous_consent_is_accepted_after_the_study_changes() -> None:
    write_study(layouts="[qwerty]")
    with serve_study() as server:
        old, pending = server.study, server.make_upload([1])
    write_study("Other words.", layouts="[dvorak]", licence="CC BY 4.0")
    with serve_study() as server:
        assert server.post_swipes(1, pending).json["stored"] == list_keys(pending["swipes"])
        server.donate_swipes(1, [2], key="second-key", layout=DVORAK)
        assert [(line["word"], line["setup"]["consent"]) for line in server.download_swipes(1)] == [
            ("Hello", old["consent"]),
            ("Other", server.study["consent"]),
        ]
        consent = server.send_request(f"GET /donate/documents/{old['consent']}.json")
        assert consent.json["licence"] == "CC0-1.0"


@pytest.mark.parametrize("layouts", [None, "[qwerty]"])
def test_every_prompt_line_is_offered_or_named_at_startup(layouts: str | None) -> None:
    with_symbols = [
        "Rock & roll",
        "This and/or that",
        "Good 😀",
        "Nice👍",
        "Say e.g. this",
        "Pay $",
    ]
    write_study(
        "\n".join(["Hello world.", *with_symbols, "The letter π", "It's /fine/"]), layouts=layouts
    )
    with serve_study() as server:
        prompts = server.send_request(
            f"GET /donate/documents/{server.study['prompts'][0]['version']}.json"
        )
    assert prompts.json["items"] == ["Hello world.", "The letter π", "It's /fine/"]
    assert "which has no key: lines 2, 3, 4, 5, 6, 7\n" in read_server_log()
    assert "has all of its letters: line 8\n" in read_server_log()


def test_a_symbol_is_offered_if_the_studys_layout_has_a_key_for_it() -> None:
    layout = DVORAK | {
        "keys": [key | {"letter": "&"} if key["letter"] == "q" else key for key in DVORAK["keys"]]
    }
    layout.pop("letters", None)
    Path("mine.json").write_text(json.dumps(layout))
    write_study("Hello & world.", layouts="[mine.json]")
    with serve_study() as server:
        server.donate_swipes(1, [1], layout=layout)
    assert ": line" not in read_server_log()
