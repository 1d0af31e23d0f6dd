"""Data that the server must never store, and data that it must erase from its files."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.support.program import CLI_PATH
from tests.support.saved_files import export_rows, read_exported_rows
from tests.support.server import (
    find_database_file,
    launch_server,
    make_receipt,
    read_data_files,
    read_server_log,
    serve_study,
    write_study,
)


def backdate_session(key: str, days: int) -> None:
    with closing(sqlite3.connect(find_database_file())) as connection, connection:
        statement = "UPDATE sessions SET started = started - ? WHERE key = ?"
        assert connection.execute(statement, (days * 86_400_000, key)).rowcount == 1


def test_defaults_are_the_trial_study_loopback_and_a_private_data_directory() -> None:
    directory = Path(".local/share/anyswipe").absolute()
    with launch_server(CLI_PATH, "serve", "--port", "0"):
        assert "Anyswipe is at http://127.0.0.1:" in read_server_log()
        assert f"Donations are kept in {directory}\n" in read_server_log()
        assert {path.stat().st_mode & 0o077 for path in (directory, *directory.iterdir())} == {0}
    assert "This is the trial study" in read_server_log()


def test_no_address_user_agent_or_receipt_is_stored_or_logged() -> None:
    source = "127.45.67.89"
    headers = {"User-Agent": "Telltale/7.3", "X-Forwarded-For": "203.0.113.77"}
    with serve_study("--behind-proxy") as server:
        printed = read_server_log()
        for endpoint, body, status in (
            ("POST /api/swipes", server.make_upload([1], user_agent="Telltale/7.3"), 200),
            ("POST /api/swipes", b"{", 400),
            ("GET /api/donation/download", None, 200),
            ("GET /api/review/sessions", None, 401),
            ("GET /absent", None, 404),
        ):
            assert (
                server.send_request(endpoint, make_receipt(1), body, headers, source).status
                == status
            )
        stored = read_data_files()
    assert read_server_log() == printed
    stored += read_data_files()
    assert b"swipe-00000001" in stored
    for marker in (source, "Telltale", "203.0.113.77", make_receipt(1)):
        assert marker.encode() not in stored


def test_deleted_data_is_gone_from_the_files_before_the_response() -> None:
    with serve_study() as server:
        layout = server.make_upload([])["session"]["layout"]
        custom_layout = layout | {
            "keys": [layout["keys"][0] | {"letter": "ŧ"}, *layout["keys"][1:]]
        }
        # Interleaved, so that the two donors' rows share database pages.
        for start in range(0, 400, 20):
            server.donate_swipes(
                1, range(start, start + 20), key="leaving-key", layout=custom_layout
            )
            server.donate_swipes(2, range(10_000 + start, 10_020 + start))
        with closing(sqlite3.connect(find_database_file())) as connection:
            query = "SELECT points FROM swipes WHERE key LIKE 'swipe-00000%'"
            markers = [points for (points,) in connection.execute(query)]
        markers += [b"swipe-00000", b"leaving-key", '"ŧ"'.encode()]
        before = read_data_files()
        assert all(marker in before for marker in markers)

        assert server.send_request("DELETE /api/donation", make_receipt(1)).json["deleted"] == 400
        after = read_data_files()
        assert [marker for marker in markers if marker in after] == []
        assert len(server.download_swipes(2)) == 400


def test_withdrawal_survives_a_database_restore() -> None:
    with serve_study() as server:
        body = server.donate_swipes(1, [1], key="leaving-key")
        server.donate_swipes(2, [2])
        session = server.download_swipes(1)[0]["session"]
    shutil.copy(find_database_file(), "backup")
    with serve_study() as server:
        server.send_request("DELETE /api/donation", make_receipt(1))
    shutil.copy("backup", find_database_file())
    assert b"leaving-key" in read_data_files()

    with serve_study() as server:
        assert b"leaving-key" not in read_data_files()
        assert server.send_request("GET /api/donation", make_receipt(1)).error == (410, "withdrawn")
        assert server.post_swipes(1, body).error == (410, "withdrawn")
        assert server.get_swipe_count() == len(export_rows()) == 1
        assert read_exported_rows("metadata/withdrawn.jsonl") == [
            {"session": session, "reason": "withdrawn"}
        ]


def test_a_session_expires_at_startup_under_its_own_consents_retention() -> None:
    with serve_study() as server:
        expired = server.donate_swipes(1, [1], key="expired-key")
        server.donate_swipes(1, [2], key="younger-key")
    backdate_session("expired-key", 31)
    backdate_session("younger-key", 29)

    write_study(retention_days="unlimited")
    with serve_study() as server:
        assert "sessions erased at the end of their retention: 1" in read_server_log()
        assert [line["setup"]["key"] for line in server.download_swipes(1)] == ["younger-key"]
        assert server.post_swipes(1, expired).error == (400, "bad_session")
        assert b"expired-key" not in read_data_files()
