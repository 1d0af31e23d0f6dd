"""Reads the files that each released version stored. Add new samples; never edit old ones."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.support.layout_study import read_results
from tests.support.program import ROOT, run_cli
from tests.support.saved_files import export_rows, import_files, read_exported_rows, sha256_hex
from tests.support.server import find_database_file, make_receipt, read_data_files, serve_study

SAMPLE_DIRECTORY = ROOT / "tests/stored"
SAVED_DONATION = (SAMPLE_DIRECTORY / "saved-donation-1.json").read_bytes()


def restore_database(version: int = 1) -> None:
    Path("data").mkdir()
    with closing(sqlite3.connect("data/donations.sqlite")) as connection:
        connection.executescript((SAMPLE_DIRECTORY / f"database-{version}.sql").read_text())


def test_a_stored_study_file_gives_the_same_consent_and_prompts() -> None:
    shutil.copytree(SAMPLE_DIRECTORY / "study-1", ".", dirs_exist_ok=True)
    saved = json.loads(SAVED_DONATION)
    [upload] = saved["uploads"]
    stored_consent = json.loads(saved["documents"][upload["session"]["consent"]])
    with serve_study() as server:
        consent = server.send_request(f"GET /donate/documents/{server.study['consent']}.json").json
        assert consent.pop("texts").items() > stored_consent.pop("texts").items()
        assert consent == stored_consent
        assert server.study["prompts"][0]["version"] == upload["swipes"][0]["prompt"]["set"]
        assert (server.study["quota"], server.send_request("GET /api/progress").json["goal"]) == (
            500,
            50000,
        )


def test_a_saved_file_is_imported_and_its_receipt_works() -> None:
    assert import_files(SAVED_DONATION).status == 0
    with serve_study() as server:
        [line] = server.download_swipes(1)
    [upload] = json.loads(SAVED_DONATION)["uploads"]
    assert (line["word"], line["data"]) == ("Ha,", upload["swipes"][0]["data"])
    assert line["setup"]["answers"] == upload["session"]["answers"]


def test_a_stored_export_is_readable_and_its_database_reproduces_it() -> None:
    shutil.copytree(SAMPLE_DIRECTORY / "export-1", "out")
    files = sorted(Path("out").glob("*.jsonl"))
    checked = run_cli("corpus", "check", *files)
    assert (checked.status, checked.stderr) == (0, "")
    Path("words.txt").write_text("ah\nha\n")
    assert run_cli("decode", "--lexicon", "words.txt", *files).top_words == ["ah", "ha"]

    published = {file: file.read_bytes() for file in Path("out").rglob("*.json*")}
    restore_database()
    assert len(export_rows()) == 2
    assert {file: file.read_bytes() for file in Path("out").rglob("*.json*")} == published


def test_a_deletion_log_with_bom_and_crlf_is_replayed() -> None:
    restore_database()
    deletion_log = (SAMPLE_DIRECTORY / "withdrawals-1.jsonl").read_text()
    Path("data/withdrawals.jsonl").write_text(deletion_log, encoding="utf-8-sig", newline="\r\n")
    assert export_rows() == []
    reasons = [line["reason"] for line in read_exported_rows("metadata/withdrawn.jsonl")]
    assert reasons == ["expired", "withdrawn", "withdrawn"]


def test_a_stored_review_secret_is_accepted() -> None:
    restore_database()
    secret = "0123456789abcdef" * 3
    Path("data/review-secret").write_text(secret + "\n")
    with serve_study() as server:
        [session] = server.send_request("GET /api/review/sessions", secret).json["sessions"]
    assert session["swipes"] == 2


def test_migration_excludes_trial_sessions_and_keeps_verdicts() -> None:
    restore_database()
    trial = json.dumps({"version": 1, "kind": "consent", "licence": "CC0-1.0", "trial": True})
    with closing(sqlite3.connect(find_database_file())) as connection, connection:
        insert = "INSERT INTO documents VALUES (3, ?, 'consent', NULL, ?)"
        connection.execute(insert, (sha256_hex(trial), trial))
        for number, consent, excluded in ((3, 3, None), (4, 1, True)):
            connection.execute(
                """INSERT INTO sessions (id, public_id, key, first_row_id, consent, excluded, donor,
                       language, layout, pointer, screen, sampling_hz, board_width, board_height,
                       board_position, answers, started, clock_shift)
                   SELECT :id, :id, :id, :id, :consent, :excluded, donor,
                       language, layout, pointer, screen, sampling_hz, board_width, board_height,
                       board_position, answers, started, clock_shift FROM sessions WHERE id = 1""",
                {"id": number, "consent": consent, "excluded": excluded},
            )
            connection.execute(
                """INSERT INTO swipes SELECT NULL, ?, key, prompt_set, item, sentence, word,
                       word_index, timestamp, orientation, distance, fingerprint, points
                   FROM swipes WHERE session = 1""",
                (number,),
            )
            connection.execute("UPDATE sessions SET swipes = 2 WHERE id = ?", (number,))
        assert connection.execute("SELECT swipes FROM total").fetchone() == (4,)

    assert len(export_rows()) == 2
    with serve_study() as server:
        sessions = server.send_request("GET /api/review/sessions", server.secret).json["sessions"]
        assert server.get_swipe_count() == 2
    assert [(session["verdict"], session["trial_excluded"]) for session in sessions] == [
        ("exclude", False),
        ("clear", True),
        ("clear", False),
    ]


def test_a_withdrawal_after_a_migration_is_applied_to_its_backup() -> None:
    restore_database()
    with closing(sqlite3.connect(find_database_file())) as connection, connection:
        connection.execute("UPDATE donors SET hash = ?", (sha256_hex(make_receipt(1)),))
    with serve_study() as server:
        [backup] = Path("data/backups").iterdir()
        assert b"swipe-key" in backup.read_bytes()
        assert server.send_request("DELETE /api/donation", make_receipt(1)).json["deleted"] == 2
        assert b"swipe-key" not in read_data_files()
    with closing(sqlite3.connect(backup)) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (1,)


def test_a_database_of_version_2_keeps_its_exclusions() -> None:
    restore_database(2)
    assert len(export_rows()) == 2
    with serve_study() as server:
        sessions = server.send_request("GET /api/review/sessions", server.secret).json["sessions"]
    assert [(session["donor_excluded"], session["trial_excluded"]) for session in sessions] == [
        (True, False),
        (False, True),
        (False, False),
    ]


def test_a_migrated_database_accepts_a_saved_file_of_version_2() -> None:
    restore_database(2)
    assert import_files((SAMPLE_DIRECTORY / "saved-donation-2.json").read_bytes()).status == 0
    assert len(export_rows()) == 2 + 4
    assert [
        (row["condition"], row["position"], row["words_per_minute"], row["corrected_error_rate"])
        for row in read_results()
    ] == [("Wide", "2", "32.000", "0.00000"), ("Mirrored", "1", "19.200", "0.37500")]


def test_a_participant_in_a_database_of_version_3_resumes_the_stored_study() -> None:
    restore_database(3)
    shutil.copytree(SAMPLE_DIRECTORY / "study-1-conditions", ".", dirs_exist_ok=True)
    with serve_study() as server:
        participant = server.send_request("GET /api/participant", make_receipt(2)).json
        design = server.study["design"]
    assert (participant["order"], len(participant["completed"])) == (1, 2)
    saved = json.loads((SAMPLE_DIRECTORY / "saved-donation-2.json").read_bytes())
    assert [design["phrases"][step["blocks"][1][0]]["items"] for step in design["orders"][1]] == [
        upload["trials"][0]["prompt"]["items"] for upload in saved["uploads"]
    ]


def test_a_database_of_version_3_reproduces_its_export() -> None:
    shutil.copytree(SAMPLE_DIRECTORY / "export-3", "out")
    published = {file: file.read_bytes() for file in Path("out").rglob("*.json*")}
    restore_database(3)
    export_rows()
    # The sample's trials lack these two fields.
    published[Path("out/metadata/trials.jsonl")] = re.sub(
        rb'"block":(\d),"trial":0,',
        lambda match: (
            match[0] + b'"counted":%b,"restarts":0,' % (b"false" if match[1] == b"0" else b"true")
        ),
        published[Path("out/metadata/trials.jsonl")],
    )
    assert {file: file.read_bytes() for file in Path("out").rglob("*.json*")} == published
    assert "{name: counted, dtype: bool}" in Path("out/README.md").read_text()
