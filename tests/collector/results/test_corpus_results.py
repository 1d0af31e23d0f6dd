"""`corpus results` and the operator's routes, against values computed from the scripted input."""

import json
import shutil
from pathlib import Path
from statistics import mean, stdev
from typing import Any

import pytest

from tests.support.layout_study import (
    Participant,
    complete_study,
    enroll,
    read_results,
    start_participant,
    write_layout_study,
)
from tests.support.program import run_cli
from tests.support.saved_files import (
    START_MS,
    export_rows,
    import_files,
    make_saved_file,
    read_exported_rows,
    read_exported_text,
)
from tests.support.server import Server, make_receipt, read_data_files, serve_study

METRICS = ("words_per_minute", "corrected_error_rate", "uncorrected_error_rate")


def compute_speed(duration_ms: float, length: int = 11) -> float:
    return (length - 1) / (duration_ms / 1000) * 60 / 5


def get_metrics(row: dict[str, str]) -> list[float]:
    return [float(row[name]) for name in METRICS]


def get_study_results(server: Server) -> Any:
    return server.send_request("GET /api/review/results", server.secret).json["studies"][0]


def make_corrected_trial(participant: Participant, block: int) -> Any:
    """Six events: IF is 3 + 1, and the last swipe adds 3 characters that stay."""
    text = participant.get_phrase(0, block)["text"]
    first, second = text.split()
    events = [
        participant.make_swipe(0, first, "zzz"),
        participant.make_event("delete", ""),
        participant.make_swipe(0, first, first),
        participant.make_swipe(0, second, text[:-1] + "z"),
        participant.make_event("suggestion", text),
        participant.make_swipe(0, "ok", text + " ok"),
    ]
    return participant.make_trial(0, block, events)


def test_rows_are_means_over_the_measured_phrases() -> None:
    write_layout_study()
    with serve_study() as server:
        participant = start_participant(server, 1)
        trials = [make_corrected_trial(participant, 0), make_corrected_trial(participant, 1)]
        trials += [participant.make_trial(0, 2)]
        # A second device repeats block 1, and its upload arrives first.
        repeated = participant.make_upload(0, [participant.make_trial(0, 1)], key="other-device")
        participant.send_uploads(server, repeated, participant.make_upload(0, trials))
        response = server.send_request("GET /api/review/results.csv?by=block", server.secret)
        participant_id = enroll(server, 1)["participant"]

    blocks = [[compute_speed(5500, 14), 4 / 18, 3 / 18], [compute_speed(1500), 0, 0]]
    block_rows = read_results("--by", "block")
    assert [row["block"] for row in block_rows] == ["1", "2"]
    assert [get_metrics(row) for row in block_rows] == [pytest.approx(b, abs=5e-4) for b in blocks]
    [row] = read_results()
    assert get_metrics(row) == pytest.approx(list(map(mean, zip(*blocks, strict=True))), abs=5e-4)
    assert list(row.values())[:8] == [participant_id, "qwerty", "qwerty", "qaa", *"1120"]
    expected = run_cli("corpus", "results", "--data", "data", "--by", "block").stdout
    assert response.body.decode() == expected


def test_intervals_are_paired_over_participants_with_both_conditions() -> None:
    write_layout_study()
    intervals_ms = [(1000, 1200), (1500, 2000), (2000, 2100), (800, None)]
    with serve_study() as server:
        assert get_study_results(server)["participants"] == []
        for number, intervals in enumerate(intervals_ms):
            participant = start_participant(server, number)
            for condition, interval_ms in enumerate(intervals):
                if interval_ms is not None:
                    participant.interval_ms = interval_ms
                    trial = participant.make_trial(condition, 1)
                    participant.send_uploads(server, participant.make_upload(condition, [trial]))
        enroll(server, len(intervals_ms))  # has no measured phrase, so no order counts it
        study = get_study_results(server)
        for route in ("results", "results.csv"):
            response = server.send_request(f"GET /api/review/{route}", make_receipt(1))
            assert response.error == (401, "bad_secret")

    differences = [compute_speed(b + 500) - compute_speed(a + 500) for a, b in intervals_ms if b]
    margin = 4.302653 * stdev(differences) / 3**0.5  # Student's t with 2 degrees of freedom
    center = mean(differences)
    [comparison] = study["comparisons"]
    assert comparison["words_per_minute"] == pytest.approx(
        {"participants": 3, "mean": center, "low": center - margin, "high": center + margin}
    )
    assert [block["words_per_minute"]["mean"] for block in study["summary"][0]["blocks"]] == [
        pytest.approx(mean(compute_speed(a + 500) for a, _ in intervals_ms)),
        None,
    ]
    assert study["orders"] == [
        {"conditions": [0, 1], "participants": 2},
        {"conditions": [1, 0], "participants": 2},
    ]


def test_a_donation_task_has_a_speed_and_no_error_rates() -> None:
    write_layout_study(task="donation")
    with serve_study() as server:
        participant = start_participant(server, 1)
        trial = participant.make_trial(0, 1)
        shared = {name: trial[name] for name in ("block", "trial", "prompt", "orientation")}
        for index, event in enumerate(trial["events"]):
            assert enroll(server, 1)["completed"] == []
            swipe = {"key": f"swipe-key-{index}", "word_idx": index, "timestamp": event["t"]}
            swipes = [swipe | shared | {"data": event["data"]}]
            participant.send_uploads(server, participant.make_upload(0, []) | {"swipes": swipes})
        assert len(enroll(server, 1)["completed"]) == 1
    [row] = read_results()
    assert [row[name] for name in METRICS] == [f"{compute_speed(1500, 12):.3f}", "", ""]
    ids = [exported["id"] for exported in export_rows()]
    [line] = read_exported_rows("metadata/trials.jsonl")
    assert [event["row"] for event in line["events"]] == ids


def test_flagged_sessions_are_counted_and_excluded_ones_omitted() -> None:
    write_layout_study(conditions="[qwerty]")
    with serve_study() as server:
        [upload] = start_participant(server, 1).make_all_uploads()
        for number in (1, 2):
            server.post_swipes(number, upload)
        assert [row["flagged_phrases"] for row in read_results()] == ["0", "2"]
        replayed, _ = server.send_request("GET /api/review/sessions", server.secret).json[
            "sessions"
        ]
        assert (replayed["flag"], replayed["condition"]) == ("replayed", "qwerty")
        verdict = {"version": 1, "sessions": [replayed["id"]], "verdict": "exclude"}
        server.send_request("POST /api/review/verdicts", server.secret, verdict)
        assert [row["flagged_phrases"] for row in read_results()] == ["0"]


def test_no_cell_is_a_spreadsheet_formula() -> None:
    names = {
        '=HYPERLINK("a","b")': '\'=HYPERLINK("a","b")',
        "@a": "'@a",
        "-1; +2": "'-1; '+2",
        "Größe, a-b": "Größe, a-b",
    }
    write_layout_study(conditions=json.dumps([{"layout": "qwerty", "name": n} for n in names]))
    with serve_study() as server:
        complete_study(server, 1)
    assert [row["condition"] for row in read_results()] == list(names.values())


def test_a_study_without_conditions_has_no_results_and_no_links() -> None:
    import_files(make_saved_file(1))
    result = run_cli("corpus", "results", "--data", "data")
    assert (result.status, result.stdout.count("\n")) == (0, 1)
    assert "there are no results" in result.stderr
    export_rows()
    assert "participant" not in read_exported_text()
    assert run_cli("corpus", "results", "--data", "absent").status == 2


def test_export_has_plain_rows_and_the_input_log_beside_them() -> None:
    write_layout_study()
    with serve_study() as server:
        participant = start_participant(server, 1)
        trial = make_corrected_trial(participant, 1)
        participant.send_uploads(server, participant.make_upload(0, [trial]))
    import_files(make_saved_file(1))
    rows = {row["id"]: row for row in export_rows()}
    assert len({tuple(row) for row in rows.values()}) == 1
    assert run_cli("corpus", "check", *Path("out").glob("*.jsonl")).status == 0

    [line] = read_exported_rows("metadata/trials.jsonl")
    text = participant.get_phrase(0, 1)["text"]
    assert (line["presented"], line["transcribed"]) == (text, text + " ok")
    events = line["events"]
    assert [rows[event["row"]]["word_idx"] for event in events if event["row"]] == [0, 0, 1]
    assert rows[events[0]["row"]]["word"] == text.split()[0].capitalize()
    assert events[0]["candidates"] == ["zzz", "other"]
    # The swipe after the last word has no row. Its points are on the same shifted clock.
    start_ms = rows[events[0]["row"]]["data"][0]["t"]
    assert [event["start"] - start_ms for event in events] == list(range(0, 6000, 1000))
    assert events[-1]["data"][0]["t"] == start_ms + 5000
    assert str(START_MS)[:6] not in json.dumps([event | {"row": 0} for event in events])
    assert {
        (session["participant"], session["condition"])
        for session in read_exported_rows("metadata/sessions.jsonl")
    } == {(None, None), (line["participant"], "qwerty")}


def test_counted_trials_of_an_export_reproduce_the_results() -> None:
    write_layout_study(conditions="[qwerty]", blocks=3)
    with serve_study() as server:
        participant = start_participant(server, 1)
        trials = [participant.make_trial(0, 0), make_corrected_trial(participant, 1)]
        trials += [participant.make_trial(0, 2) | {"restarts": 2}, participant.make_trial(0, 3, [])]
        upload = participant.make_upload(0, trials)
        repeated = participant.make_upload(0, [participant.make_trial(0, 1)], key="other-device")
        participant.send_uploads(server, repeated, upload)
        server.post_swipes(2, upload)
    rows = read_results()
    assert [row["flagged_phrases"] for row in rows] == ["0", "2"]
    export_rows("--include-flagged")
    lines = read_exported_rows("metadata/trials.jsonl")
    assert len(lines) == 9
    for row in rows:
        counted = [
            line for line in lines if line["counted"] and line["participant"] == row["participant"]
        ]
        assert [(line["block"], line["restarts"]) for line in counted] == [(1, 0), (2, 2)]
        means = [mean(line[name] for line in counted) for name in METRICS]
        assert get_metrics(row) == pytest.approx(means, abs=5e-4)


def test_withdrawal_removes_a_participant_even_from_a_restored_database() -> None:
    write_layout_study()
    with serve_study() as server:
        complete_study(server, 1)
        participant = start_participant(server, 2)
        trial = participant.make_trial(0, 1, [participant.make_event("tap", "private text")])
        participant.send_uploads(server, participant.make_upload(0, [trial]))
        private_texts = ["private text", enroll(server, 2)["participant"]]
    shutil.copy("data/donations.sqlite", "backup.sqlite")

    def list_remaining_texts() -> list[str]:
        export_rows()
        output = json.dumps(read_results()) + read_exported_text()
        return [
            text for text in private_texts if text.encode() in output.encode() + read_data_files()
        ]

    assert list_remaining_texts() == private_texts
    with serve_study() as server:
        assert server.send_request("DELETE /api/donation", make_receipt(2)).status == 200
        assert len(get_study_results(server)["participants"]) == 1
    assert list_remaining_texts() == []
    for file in Path("data").glob("donations.sqlite*"):
        file.unlink()
    shutil.copy("backup.sqlite", "data/donations.sqlite")
    assert list_remaining_texts() == []
    assert len(read_results()) == 2


def test_files_saved_on_a_static_host_give_results() -> None:
    write_layout_study()
    assert run_cli("corpus", "study", "--study", "study.yaml", "--out", "donate").status == 0
    study = json.loads(Path("donate/study.json").read_text())
    documents = {file.stem: file.read_text() for file in Path("donate/documents").iterdir()}
    saved = Participant(study, 1, order=1).make_saved_file(documents)
    assert "0 added, 6 already stored" in import_files(saved, saved).stderr
    assert [
        (row["condition"], row["order"], row["position"], float(row["words_per_minute"]))
        for row in read_results()
    ] == [("qwerty", "2", "2", compute_speed(1500)), ("dvorak", "2", "1", compute_speed(1500))]
    with serve_study() as server:
        assert len(enroll(server, 1)["completed"]) == 6

    saved["uploads"][0]["trials"][0]["events"] = None
    result = import_files(saved)
    assert result.status == 1
    assert 'upload 1, trial trial-1-0-2: "events" must be an array' in result.stderr
