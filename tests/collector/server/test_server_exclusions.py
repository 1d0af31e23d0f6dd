"""Which sessions count and are exported: trial sessions, excluded donors and frozen timestamps."""

from pathlib import Path
from typing import Any

import pytest

from tests.collector.server.test_server_privacy import backdate_session
from tests.collector.server.test_server_routes import list_sessions, set_verdict
from tests.support.program import CLI_PATH, run_cli
from tests.support.saved_files import export_rows, import_files, make_saved_file, read_exported_rows
from tests.support.server import (
    Server,
    launch_server,
    make_receipt,
    read_server_log,
    serve_study,
    write_study,
)

TRIAL_COMMAND = (CLI_PATH, "serve", "--port", "0", "--data", "data")


def donate_to_trial(server: Server, donor: int, swipe_numbers: range) -> None:
    prompt_set = next(entry for entry in server.study["prompts"] if entry["language"] == "en")
    body = server.make_upload(swipe_numbers, key=f"trial-key-{swipe_numbers.start}", language="en")
    for swipe in body["swipes"]:
        swipe["prompt"]["set"] = prompt_set["version"]
    assert len(server.post_swipes(donor, body).json["stored"]) == len(swipe_numbers)


def set_donor_excluded(server: Server, session: Any, excluded: object) -> Any:
    body = {"version": 1, "sessions": [session["id"]], "excluded": excluded}
    return server.send_request("POST /api/review/donors", server.secret, body).json


def test_trial_swipes_are_not_counted_once_a_real_study_has_run() -> None:
    with launch_server(*TRIAL_COMMAND) as server:
        donate_to_trial(server, 1, range(8))
        assert server.get_swipe_count() == len(export_rows()) == 8

    write_study(quota=6, goal=7)
    with serve_study() as server:
        assert server.get_swipe_count() == len(export_rows()) == 0
        assert not server.study["closed"]
        assert server.send_request("GET /api/donation", make_receipt(1)).json["swipes"] == 0
        server.donate_swipes(1, range(6))
        real, trial = list_sessions(server)
        assert (real["trial_excluded"], trial["trial_excluded"]) == (False, True)
        set_verdict(server, "include", trial)
        assert server.get_swipe_count() == 6

    with launch_server(*TRIAL_COMMAND) as server:
        assert "trial swipes are not counted or exported" in read_server_log()
        donate_to_trial(server, 1, range(20, 22))
        assert {row["session"] for row in export_rows("--include-flagged")} == {real["id"]}
        assert len(read_exported_rows("metadata/sessions.jsonl")) == 1
        assert "trial" not in Path("out/README.md").read_text()
        assert len(server.download_swipes(1)) == 16
        assert server.send_request("DELETE /api/donation", make_receipt(1)).json["deleted"] == 16
        assert server.get_swipe_count() == 0


def test_an_imported_trial_is_omitted_and_reported() -> None:
    import_files(make_saved_file(2), make_saved_file(1, trial=True))
    result = run_cli("corpus", "export", "--data", "data", "--out", "out")
    assert "2 rows" in result.stderr
    assert "0 flagged or excluded" in result.stderr
    assert "sessions of the trial study left out: 1" in result.stderr


def test_excluding_a_donor_covers_later_sessions_and_keeps_each_verdict() -> None:
    with serve_study() as server:
        server.donate_swipes(1, [1], key="first-key")
        server.donate_swipes(2, [2])
        server.donate_swipes(1, [3], key="second-key")
        second, other, first = list_sessions(server)
        assert first["donor"] == second["donor"] != other["donor"]
        assert (first["donor_sessions"], other["donor_sessions"]) == (2, 1)
        set_verdict(server, "exclude", first)
        set_verdict(server, "include", second)

        assert set_donor_excluded(server, first, True)["donors"] == 1
        server.donate_swipes(1, [4], key="third-key")
        assert server.get_swipe_count() == len(export_rows("--include-flagged")) == 1
        assert len(list_sessions(server, "show=excluded")) == 3

        set_donor_excluded(server, second, False)
        assert [session["excluded"] for session in list_sessions(server)] == [
            None,
            False,
            None,
            True,
        ]
        assert server.get_swipe_count() == 3
        assert set_donor_excluded(server, first, "yes")["error"] == "bad_request"
        assert server.send_request("POST /api/review/donors", make_receipt(1), {}).error == (
            401,
            "bad_secret",
        )


def test_a_donors_exclusion_survives_the_expiry_of_their_sessions() -> None:
    with serve_study() as server:
        server.donate_swipes(1, [1], key="expired-key")
        set_donor_excluded(server, list_sessions(server)[0], True)
    backdate_session("expired-key", 31)
    with serve_study() as server:
        server.donate_swipes(2, [2])
        server.donate_swipes(1, [3])
        assert [session["donor_excluded"] for session in list_sessions(server)] == [True, False]
        assert server.get_swipe_count() == 1


@pytest.mark.parametrize("frozen", [slice(None), slice(1, None), slice(None, -1)])
@pytest.mark.parametrize("has_shared_timestamp", [False, True])
def test_swipes_with_frozen_timestamps_count(frozen: slice, has_shared_timestamp: bool) -> None:
    with serve_study() as server:
        body = server.make_upload(range(5))
        start_time = body["swipes"][0]["data"][0]["t"]
        for swipe in body["swipes"]:
            frozen_time = start_time if has_shared_timestamp else swipe["data"][0]["t"]
            for point in swipe["data"][frozen]:
                point["t"] = frozen_time
        assert server.post_swipes(1, body).json["refused"] == []
        assert server.get_swipe_count() == len(export_rows()) == 5
