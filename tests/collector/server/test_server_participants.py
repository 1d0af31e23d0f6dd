"""The assignment of participants to orders, and the upload of their trials."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import pytest

from tests.support.layout_study import (
    Participant,
    complete_study,
    enroll,
    start_participant,
    write_layout_study,
)
from tests.support.server import make_receipt, serve_study, write_study


def test_concurrent_enrollments_are_balanced_and_refill_vacated_orders() -> None:
    write_layout_study(conditions="[qwerty, dvorak, colemak]")
    with serve_study() as server, ThreadPoolExecutor(6) as pool:
        orders = list(pool.map(lambda number: enroll(server, number)["order"], range(12)))
        assert Counter(orders) == dict.fromkeys(range(6), 2)

        assert server.send_request("DELETE /api/donation", make_receipt(7)).status == 200
        assert enroll(server, 7)["error"] == "withdrawn"
        assert enroll(server, 12)["order"] == orders[7]

        complete_study(server, 3)
        sessions = server.send_request("GET /api/review/sessions", server.secret).json["sessions"]
        exclusion = {"version": 1, "sessions": [sessions[0]["id"]], "excluded": True}
        server.send_request("POST /api/review/donors", server.secret, exclusion)
        assert enroll(server, 13)["order"] == orders[3]


def test_a_receipt_resumes_its_order_and_progress_after_a_restart() -> None:
    write_layout_study()
    with serve_study() as server:
        enroll(server, 1)
        participant = start_participant(server, 2)
        assert server.send_request("GET /api/donation", make_receipt(2)).json["sessions"] == []
        trials = [participant.make_trial(1, 0, []), participant.make_trial(1, 1)]
        upload = participant.make_upload(1, trials)
        participant.send_uploads(server, upload, upload)
        assert server.get_swipe_count() == 2
    write_layout_study(purpose="An edited purpose")
    with serve_study() as server:
        resumed = server.send_request("GET /api/participant", make_receipt(2)).json
        assert resumed == enroll(server, 2)
        unknown = server.send_request("GET /api/participant", make_receipt(3))
        assert unknown.error == (404, "unknown_receipt")
    assert (resumed["order"], resumed["design"]) == (1, server.study["design"]["id"])
    assert [
        (phrase["condition"], phrase["block"], phrase["words_per_minute"])
        for phrase in resumed["completed"]
    ] == [(1, 0, None), (1, 1, 80)]


def test_an_upload_enrolls_a_participant_who_started_offline() -> None:
    write_layout_study()
    with serve_study() as server:
        participant = Participant(server.study, 1, order=1)
        participant.send_uploads(server, *participant.make_all_uploads())
        assert [enroll(server, number)["order"] for number in (1, 2)] == [1, 0]
        assert enroll(server, 3, order=2)["error"] == "bad_request"


def test_an_enrolled_participant_may_finish_after_the_goal() -> None:
    write_layout_study(goal=1)
    with serve_study() as server:
        complete_study(server, 1)
        assert server.get_swipe_count() == 12
        assert enroll(server, 2)["error"] == "closed"


def test_download_has_the_input_log_even_without_swipes() -> None:
    write_layout_study()
    with serve_study() as server:
        participant = start_participant(server, 1)
        events = [participant.make_event("tap", "h"), participant.make_event("delete", "")]
        trial = participant.make_trial(0, 1, events)
        participant.send_uploads(server, participant.make_upload(0, [trial]))
        [line] = server.download_swipes(1)
        assert line["setup"]["participant"] == enroll(server, 1)["participant"]
    assert line["presented"] == participant.get_phrase(0, 1)["text"]
    assert line["events"] == [event | {"candidates": []} for event in events]


def test_an_invalid_trial_is_rejected_alone() -> None:
    write_layout_study()
    with serve_study() as server:
        participant = start_participant(server, 1)
        trials = [participant.make_trial(0, 1) for _ in range(6)]
        trials[1]["block"] = 3
        trials[2]["trial"] = 1
        del trials[3]["events"][1]["data"]
        trials[4]["events"][0]["candidates"] = [1]
        trials[5]["prompt"]["items"] = [99]
        result = server.post_swipes(1, participant.make_upload(0, trials)).json
        assert server.get_swipe_count() == 2
    assert result["stored"] == [trials[0]["key"]]
    assert [(item["error"], item["message"].split(" must")[0]) for item in result["refused"]] == [
        ("bad_trial", '"block"'),
        ("bad_trial", '"trial"'),
        ("bad_trial", 'event 2: "data"'),
        ("bad_trial", 'event 1: "candidates"'),
        ("bad_prompt", '"items"'),
    ]


def test_an_invalid_swipe_keeps_its_event_without_points() -> None:
    write_layout_study()
    with serve_study() as server:
        participant = start_participant(server, 1)
        trials = [participant.make_trial(0, block) for block in (1, 2)]
        trials[0]["events"][0]["data"][1]["x"] = 500
        trials[1]["events"][1]["data"] = trials[1]["events"][1]["data"][:1] * 10_001
        participant.send_uploads(server, participant.make_upload(0, trials))
        assert server.get_swipe_count() == 2
        assert [phrase["words_per_minute"] for phrase in enroll(server, 1)["completed"]] == [80, 80]
        event = server.download_swipes(1)[2]["events"][0]
    assert not {"data", "swipe"} & set(event)
    assert "out of range" in event["data_error"]


def test_the_phrases_of_an_excluded_session_can_be_repeated() -> None:
    write_layout_study(conditions="[qwerty]")
    with serve_study() as server:
        participant = start_participant(server, 1)
        participant.send_uploads(server, *participant.make_all_uploads())
        [session] = server.send_request("GET /api/review/sessions", server.secret).json["sessions"]
        verdict = {"version": 1, "sessions": [session["id"]], "verdict": "exclude"}
        server.send_request("POST /api/review/verdicts", server.secret, verdict)
        assert enroll(server, 1)["completed"] == []
        trial = participant.make_trial(0, 1)
        participant.send_uploads(server, participant.make_upload(0, [trial], key="second-session"))
        assert [phrase["block"] for phrase in enroll(server, 1)["completed"]] == [1]


@pytest.mark.parametrize("task", ["transcription", "donation"])
def test_attempts_are_limited_per_phrase_across_sessions(task: str) -> None:
    write_layout_study(task=task)
    with serve_study() as server:
        participant = Participant(server.study, 1, order=0)

        def make_attempts(block: int, attempt_count: int, session_key: str) -> Any:
            trials = [participant.make_trial(0, block) for _ in range(attempt_count)]
            if task == "transcription":
                return participant.make_upload(0, trials, key=session_key)
            swipes = [
                trial | {"word_idx": 0, "timestamp": event["t"], "data": event["data"]}
                for trial in trials
                for event in trial.pop("events")[:1]
            ]
            return participant.make_upload(0, [], key=session_key) | {"swipes": swipes}

        def list_errors(upload: Any) -> list[str]:
            return [item["error"] for item in server.post_swipes(1, upload).json["refused"]]

        upload = make_attempts(1, 21, "first-session")
        assert [list_errors(upload), list_errors(upload)] == [["quota"], ["quota"]]
        assert list_errors(make_attempts(1, 1, "second-session")) == ["quota"]
        assert list_errors(make_attempts(2, 1, "second-session")) == []


def test_a_session_must_match_the_design_of_its_consent() -> None:
    write_study()
    with serve_study() as server:
        unlinked_consent = server.study["consent"]
        assert enroll(server, 1)["error"] == "bad_session"
    write_layout_study(task="donation")
    with serve_study() as server:
        donation_consent = server.study["consent"]
    write_layout_study()
    with serve_study() as server:
        participant = start_participant(server, 1)
        sessions: list[dict[str, object]] = [
            {"study": None},
            {"study": {"condition": 1, "order": 0}},
            {"study": {"condition": 0, "order": 2}},
            {"consent": donation_consent},
            {"consent": unlinked_consent},
            {"consent": unlinked_consent, "study": None},
        ]
        for session in sessions:
            upload = participant.make_upload(0, [participant.make_trial(0, 1)], **session)
            assert server.post_swipes(1, upload).error == (400, "bad_session"), session
