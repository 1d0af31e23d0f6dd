"""HTTP framing: keep-alive, pipelining, ranges, HEAD, 100-continue and shutdown."""

import json
import re
import socket
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing

import pytest

from tests.collector.server.test_server_limits import (
    connect_and_send,
    format_request_header,
    read_response,
)
from tests.support.program import ROOT
from tests.support.server import (
    TIMEOUT_SECONDS,
    Server,
    find_database_file,
    make_receipt,
    serve_study,
)


@pytest.fixture
def server() -> Iterator[Server]:
    with serve_study() as started:
        yield started


def read_until_closed(connection: socket.socket) -> bytes:
    with connection.makefile("rb") as stream:
        return stream.read()


def add_header(request: str, header: str) -> str:
    return request.replace("\r\n", f"\r\n{header}\r\n", 1)


@pytest.mark.parametrize("framing", ["", "Content-Length: 0\r\n"])
def test_a_connection_serves_another_request_after_delete(server: Server, framing: str) -> None:
    server.donate_swipes(1, [1])
    delete = (
        f"DELETE /api/donation HTTP/1.1\r\nAuthorization: Bearer {make_receipt(1)}\r\n{framing}\r\n"
    )
    with connect_and_send(server, delete) as connection:
        assert read_response(connection).json["deleted"] == 1
        connection.sendall(format_request_header("GET /api/progress", 0).encode())
        assert read_response(connection).json["swipes"] == 0


def test_pipelined_requests_get_responses_in_order_with_or_without_bodies(server: Server) -> None:
    body = json.dumps(server.make_upload([1]))
    requests = [
        format_request_header("POST /api/swipes", len(body)) + body + "\r\n",
        format_request_header("HEAD /api/donation/download", 0),
        format_request_header("GET /api/donation/download", 2) + "{}",
        format_request_header("DELETE /api/donation", 2) + "{}",
        format_request_header("GET /api/donation", 0),
    ]
    with connect_and_send(server, "".join(requests)) as connection:
        responses = read_until_closed(connection)
    assert re.findall(rb"HTTP/1.1 (\d+)", responses) == [b"200"] * 4 + [b"410"]
    assert re.findall(rb'"(stored|setup|deleted)"', responses) == [b"stored", b"setup", b"deleted"]


def test_a_chunked_request_may_arrive_one_byte_at_a_time(server: Server) -> None:
    server.donate_swipes(1, [1])
    body = json.dumps(server.make_upload([]))
    request = format_request_header("POST /api/swipes", 0).replace(
        "Content-Length: 0", "Transfer-Encoding: chunked"
    )
    with connect_and_send(server, "") as connection:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for byte in f"{request}{len(body):x};name=value\r\n{body}\r\n0\r\nTrailer-Name: x\r\n\r\n":
            connection.sendall(byte.encode())
        assert read_response(connection).json["stored"] == []


def test_expect_continue_gets_a_response_before_the_body_is_sent(server: Server) -> None:
    body = json.dumps(server.make_upload([1]))
    request = add_header(
        format_request_header("POST /api/swipes", len(body)), "Expect: 100-continue"
    )
    with connect_and_send(server, request) as connection:
        assert connection.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
        connection.sendall(body.encode())
        assert read_response(connection).status == 200
    request = add_header(format_request_header("POST /api/swipes", 10**7), "Expect: 100-continue")
    with connect_and_send(server, request) as connection:
        assert connection.recv(12) == b"HTTP/1.1 413"


@pytest.mark.parametrize(
    "rest",
    [
        "Content-Length: -1\r\n\r\n",
        "Content-Length: 1\r\nContent-Length: 2\r\n\r\n",
        "Content-Length: 5\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n",
        "Transfer-Encoding: gzip\r\n\r\n",
        "Transfer-Encoding: chunked\r\n\r\nxyz\r\n",
        "Transfer-Encoding: chunked\r\n\r\n1;" + "a" * 200_000,
        "Cookie: " + "a" * 200_000 + "\r\n\r\n",
    ],
    ids=range(7),
)
def test_invalid_framing_is_a_bad_request(server: Server, rest: str) -> None:
    with connect_and_send(server, f"GET /api/progress HTTP/1.1\r\n{rest}") as connection:
        assert read_response(connection).error == (400, "bad_request")


def test_head_and_byte_ranges_of_a_file_and_a_document(server: Server) -> None:
    largest = max((ROOT / "build/site").rglob("*.wasm"), key=lambda file: file.stat().st_size)
    file_path = f"/{largest.relative_to(ROOT / 'build/site')}"
    assert server.send_request(f"GET {file_path}").body == largest.read_bytes()
    for path in (file_path, f"/donate/documents/{server.study['consent']}.json"):
        content = server.send_request(f"GET {path}").body
        size = len(content)
        with connect_and_send(
            server, add_header(format_request_header(f"HEAD {path}", 0), "Connection: close")
        ) as connection:
            header, body = read_until_closed(connection).split(b"\r\n\r\n")
        assert (f"Content-Length: {size}".encode() in header, body) == (True, b"")

        for spec, begin, end in (
            ("2-5", 2, 6),
            ("7-", 7, size),
            ("-3", size - 3, size),
            (f"1-{2 * size}", 1, size),
        ):
            response = server.send_request(f"GET {path}", headers={"Range": f"bytes={spec}"})
            assert (response.status, response.body) == (206, content[begin:end])
            assert response.headers["Content-Range"] == f"bytes {begin}-{end - 1}/{size}"
        response = server.send_request(f"GET {path}", headers={"Range": f"bytes={size}-"})
        assert (response.status, response.headers["Content-Range"]) == (416, f"bytes */{size}")
        for headers in ({"Range": "bytes=x-"}, {"Range": "bytes=0-1", "If-Range": '"older"'}):
            assert server.send_request(f"GET {path}", headers=headers).body == content


def test_an_http_1_0_client_downloads_without_chunks(server: Server) -> None:
    server.donate_swipes(1, [1])
    request = format_request_header("GET /api/donation/download", 0).replace("HTTP/1.1", "HTTP/1.0")
    with connect_and_send(server, request) as connection:
        _, body = read_until_closed(connection).split(b"\r\n\r\n")
    assert [json.loads(body)] == server.download_swipes(1)


def test_handlers_that_wait_for_the_database_delay_no_other_request(server: Server) -> None:
    bodies = [json.dumps(server.make_upload([number])) for number in range(100)]
    with ExitStack() as stack, closing(sqlite3.connect(find_database_file())) as other_process:
        other_process.execute("BEGIN IMMEDIATE")
        uploads = [
            stack.enter_context(
                connect_and_send(
                    server, format_request_header("POST /api/swipes", len(body)) + body
                )
            )
            for body in bodies
        ]
        assert server.send_request("GET /").status == 200
        assert server.get_swipe_count() == 0
        other_process.rollback()
        assert {read_response(upload).status for upload in uploads} == {200}


def test_shutdown_lets_a_request_in_progress_finish(server: Server) -> None:
    body = json.dumps(server.make_upload([1]))
    request = add_header(
        format_request_header("POST /api/swipes", len(body)), "Expect: 100-continue"
    )
    with (
        connect_and_send(server, format_request_header("GET /api/progress", 0)) as idle,
        connect_and_send(server, request) as active,
        connect_and_send(server, request) as stalled,
    ):
        assert read_response(idle).status == 200
        for connection in (active, stalled):
            assert connection.recv(100).startswith(b"HTTP/1.1 100")
        server.process.terminate()
        assert idle.recv(1) == b""
        active.sendall(body.encode())
        response = read_response(active)
        assert (response.status, response.headers["Connection"]) == (200, "close")
        assert server.process.wait(TIMEOUT_SECONDS) == 0
