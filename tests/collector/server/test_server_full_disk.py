"""Withdrawal and expiry on a disk that has no free space."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import pytest

from tests.collector.server.test_server_privacy import backdate_session
from tests.collector.server.test_server_storage import UploadClient
from tests.support.program import CLI_PATH
from tests.support.saved_files import SPLITS, read_exported_rows
from tests.support.server import (
    SERVE_COMMAND,
    Server,
    launch_server,
    make_receipt,
    read_server_log,
    write_study,
)


class Volume:
    """A small tmpfs, mounted at volume/ in a separate mount namespace."""

    def __init__(self, pid: int) -> None:
        self.path = Path(f"/proc/{pid}/cwd/volume")
        self.nsenter_command = (
            "nsenter",
            "-t",
            str(pid),
            "-U",
            "-m",
            "-w",
            "--preserve-credentials",
        )
        self.serve_command = (
            *self.nsenter_command,
            *SERVE_COMMAND[:5],
            "volume/data",
            *SERVE_COMMAND[6:],
            "--no-limits",
        )

    def fill(self) -> None:
        with suppress(OSError), (self.path / "filler").open("ab", buffering=0) as filler:
            while True:
                filler.write(bytes(4096))
        assert os.statvfs(self.path).f_bavail == 0

    def read_data(self) -> bytes:
        return b"".join(file.read_bytes() for file in self.path.glob("data/**/*") if file.is_file())

    def export_row_count(self) -> int:
        export = (CLI_PATH, "corpus", "export", "--data", "volume/data", "--out", "out")
        subprocess.run([*self.nsenter_command, *export], check=True)
        return sum(len(read_exported_rows(name)) for name in SPLITS.values())


@pytest.fixture
def volume() -> Iterator[Volume]:
    if not shutil.which("unshare") or not shutil.which("nsenter"):
        pytest.skip("needs unshare and nsenter")
    write_study()
    Path("volume").mkdir()
    script = "mount -t tmpfs -o size=2m none volume && echo mounted && exec cat"
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as namespace_process:
        assert namespace_process.stdout
        if not namespace_process.stdout.readline():
            pytest.skip("needs user namespaces, to mount a tmpfs")
        yield Volume(namespace_process.pid)


def withdraw_donation(server: Server, donor: int) -> int:
    response = server.send_request("DELETE /api/donation", make_receipt(donor))
    assert response.status == 200, response.body
    return int(response.json["deleted"])


def test_a_donation_larger_than_the_reserve_is_withdrawn_on_a_full_disk(volume: Volume) -> None:
    client = UploadClient(1)
    with launch_server(*volume.serve_command) as server:
        server.donate_swipes(2, range(5))
        client.upload_until_full(server)
        volume.fill()
        assert b"swipe-0100" in volume.read_data()
        reserve_bytes = (volume.path / "data/reserved-space").stat().st_size
        assert (volume.path / "data/donations.sqlite").stat().st_size > 2 * reserve_bytes

        assert withdraw_donation(server, 1) == len(client.acknowledged)
        assert b"swipe-0100" not in volume.read_data()
        coverage = server.send_request(f"GET /api/coverage/{server.study['prompts'][0]['version']}")
        assert (server.get_swipe_count(), coverage.json["counts"]) == (5, {"0": 5})
        assert volume.export_row_count() == 5
        (volume.path / "filler").unlink()
        server.donate_swipes(3, [10])


@pytest.mark.parametrize("is_killed", [False, True])
def test_withdrawals_work_after_a_restart_on_a_full_disk(volume: Volume, is_killed: bool) -> None:
    with launch_server(*volume.serve_command) as server:
        for donor in range(20):
            server.donate_swipes(donor, [donor], key=f"session-of-{donor:02}")
        if is_killed:
            server.process.kill()
            server.process.wait()
    volume.fill()
    write_study(purpose="A new consent, which must be stored")
    with launch_server(*volume.serve_command) as server:
        for donor in range(19):
            volume.fill()
            assert withdraw_donation(server, donor) == 1
            assert f"session-of-{donor:02}".encode() not in volume.read_data()
        volume.fill()
        assert server.post_swipes(50, server.make_upload([50])).error == (507, "storage_full")
    volume.fill()
    assert volume.export_row_count() == 1


def test_sessions_expire_on_a_full_disk(volume: Volume) -> None:
    with launch_server(*SERVE_COMMAND) as server:
        server.donate_swipes(1, [1], key="expired-key")
    backdate_session("expired-key", 31)
    Path("data/reserved-space").unlink()
    with launch_server(*volume.serve_command):
        pass
    (volume.path / "data/donations.sqlite").write_bytes(Path("data/donations.sqlite").read_bytes())
    volume.fill()
    with launch_server(*volume.serve_command):
        assert "sessions erased at the end of their retention: 1" in read_server_log()
        assert b"expired-key" not in volume.read_data()


@pytest.mark.parametrize("is_restarted", [False, True])
def test_a_withdrawal_works_at_the_limit_on_file_size(is_restarted: bool) -> None:
    write_study()
    client = UploadClient(1)
    command = ("prlimit", "--fsize=400000", *SERVE_COMMAND, "--no-limits")
    with launch_server(*command) as server:
        client.upload_until_full(server)
        if not is_restarted:
            assert withdraw_donation(server, 1) == len(client.acknowledged)
    with launch_server(*command) as server:
        if is_restarted:
            assert withdraw_donation(server, 1) == len(client.acknowledged)
        assert server.get_swipe_count() == 0
        assert b"swipe-0100" not in b"".join(file.read_bytes() for file in Path("data").iterdir())
