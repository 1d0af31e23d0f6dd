"""The data directory: concurrent access, a newer schema, a full disk and crash recovery."""

import random
import resource
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from http.client import HTTPException
from pathlib import Path
from threading import Event
from typing import Any

from tests.support.saved_files import export_rows, import_files, make_saved_file, sha256_hex
from tests.support.server import (
    TIMEOUT_SECONDS,
    Server,
    find_database_file,
    get_startup_error,
    list_keys,
    make_receipt,
    read_server_log,
    serve_study,
    write_study,
)


@dataclass
class UploadClient:
    """Resends a batch only until it is acknowledged, so that a retry cannot mask data loss."""

    donor: int
    acknowledged: list[Any] = field(default_factory=list)

    def send_batch(self, server: Server, count: int = 3) -> int:
        start = 1_000_000 * self.donor + len(self.acknowledged)
        body = server.make_upload(range(start, start + count))
        response = server.post_swipes(self.donor, body)
        if response.status == 200:
            assert response.json["stored"] == list_keys(body["swipes"])
            self.acknowledged += body["swipes"]
        else:
            assert response.error == (507, "storage_full")
        return response.status

    def upload_until_full(self, server: Server) -> None:
        """Uploads until two consecutive attempts return 507."""
        assert any(
            self.send_batch(server, 100) == self.send_batch(server, 100) == 507 for _ in range(100)
        )

    def assert_download_matches(self, server: Server) -> None:
        assert [(line["key"], line["data"]) for line in server.download_swipes(self.donor)] == [
            (swipe["key"], swipe["data"]) for swipe in self.acknowledged
        ]


def set_file_size_limit(server: Server, size: int) -> None:
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def test_export_and_import_work_while_swipes_arrive() -> None:
    client, done = UploadClient(1), Event()
    with serve_study("--no-limits") as server, ThreadPoolExecutor() as pool:

        def upload_continuously() -> None:
            while not done.wait(0.005):
                assert client.send_batch(server) == 200

        client.send_batch(server)
        upload_future = pool.submit(upload_continuously)
        try:
            assert (
                import_files(make_saved_file(1) | {"donor": sha256_hex(make_receipt(2))}).status
                == 0
            )
            min_row_count = len(client.acknowledged) + 2
            rows = export_rows()
        finally:
            done.set()
        upload_future.result()
        assert (
            min_row_count <= len(rows) <= server.get_swipe_count() == len(client.acknowledged) + 2
        )
        assert [line["word"] for line in server.download_swipes(2)] == ["Hello", "world."]
        assert server.send_request("DELETE /api/donation", make_receipt(2)).json["deleted"] == 2
        assert len(export_rows()) == len(client.acknowledged)


def test_a_newer_database_is_rejected_and_not_modified() -> None:
    with serve_study() as server:
        server.donate_swipes(1, [1])
    with closing(sqlite3.connect(find_database_file())) as connection:
        connection.execute("PRAGMA user_version = 999")
    before = find_database_file().read_bytes()
    assert "has schema version 999, newer than" in get_startup_error()
    assert find_database_file().read_bytes() == before


def test_a_data_directory_allows_one_server_and_keeps_its_review_secret() -> None:
    with serve_study() as first:
        assert f"another server is using {Path('data').absolute()}" in get_startup_error()
        first.donate_swipes(1, [1])
    with serve_study() as second:
        assert (second.get_swipe_count(), second.secret) == (1, first.secret)


def test_a_full_disk_loses_nothing_and_the_server_recovers_without_a_restart() -> None:
    client = UploadClient(1)
    with serve_study() as server:
        set_file_size_limit(server, 400_000)
        client.upload_until_full(server)
        client.assert_download_matches(server)
        assert read_server_log().count("donations are being rejected") == 1

        set_file_size_limit(server, resource.RLIM_INFINITY)
        assert client.send_batch(server, 100) == 200
    with serve_study() as server:
        client.assert_download_matches(server)


def test_a_deletion_without_disk_space_returns_507_and_can_be_retried() -> None:
    with serve_study() as server:
        server.donate_swipes(1, [1], key="leaving-key")
        for size in (0, 50):
            set_file_size_limit(server, size)
            assert server.send_request("DELETE /api/donation", make_receipt(1)).error == (
                507,
                "storage_full",
            )
        set_file_size_limit(server, resource.RLIM_INFINITY)
        assert server.send_request("DELETE /api/donation", make_receipt(1)).json["deleted"] == 1
    with serve_study() as server:
        assert server.send_request("GET /api/donation", make_receipt(1)).error == (410, "withdrawn")


def test_uploads_resume_after_a_deletion_or_a_higher_storage_limit() -> None:
    write_study(storage_mb=1)
    client = UploadClient(1)
    with serve_study() as server:
        server.donate_swipes(2, range(200))
        client.upload_until_full(server)
        assert "storage_mb (1)" in read_server_log()
        server.donate_swipes(2, range(200))
        assert server.send_request("DELETE /api/donation", make_receipt(2)).json["deleted"] == 200
        assert client.send_batch(server, 100) == 200
        client.upload_until_full(server)
    write_study(storage_mb=2)
    with serve_study() as server:
        assert client.send_batch(server, 100) == 200
        client.assert_download_matches(server)


def test_a_hundred_kills_under_load_lose_and_duplicate_nothing() -> None:
    def upload_continuously(client: UploadClient, server: Server, has_uploaded: Event) -> None:
        try:
            while True:
                assert client.send_batch(server) == 200
                has_uploaded.set()
        except (OSError, HTTPException):
            return

    rng = random.Random(1)
    clients = [UploadClient(donor) for donor in range(4)]
    with ThreadPoolExecutor(len(clients)) as pool:
        for _ in range(100):
            with serve_study("--no-limits") as server:
                has_uploaded = Event()
                futures = [
                    pool.submit(upload_continuously, client, server, has_uploaded)
                    for client in clients
                ]
                assert has_uploaded.wait(TIMEOUT_SECONDS)
                time.sleep(rng.uniform(0, 0.03))
                assert not any(future.done() for future in futures)
                server.process.kill()
                server.process.wait()
                for future in futures:
                    future.result()

    with serve_study() as server:
        for client in clients:
            assert client.send_batch(server) == 200
            client.assert_download_matches(server)
        assert server.get_swipe_count() == sum(len(client.acknowledged) for client in clients)
    with closing(sqlite3.connect(find_database_file())) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
