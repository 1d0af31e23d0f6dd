"""Limits on size, rate and connections. rate_limit_test.cpp tests each rate at a small value."""

import gzip
import json
import re
import resource
import socket
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from http.client import HTTPResponse
from itertools import product
from pathlib import Path
from string import ascii_lowercase

import pytest

from tests.support.server import (
    SAMPLE_UPLOAD,
    SERVE_COMMAND,
    TIMEOUT_SECONDS,
    Response,
    Server,
    launch_server,
    list_keys,
    make_receipt,
    serve_study,
    write_study,
)

MAX_BODY_BYTES = 2 * 1024 * 1024


def split_into_chunks(body: bytes) -> Iterator[bytes]:
    return (body[offset : offset + 50_000] for offset in range(0, len(body), 50_000))


def connect_and_send(server: Server, request_text: str) -> socket.socket:
    connection = socket.create_connection(("127.0.0.1", server.port), TIMEOUT_SECONDS)
    connection.sendall(request_text.encode())
    return connection


def read_response(connection: socket.socket) -> Response:
    with HTTPResponse(connection) as response:
        response.begin()
        return Response(response.status, response.headers, response.read())


def format_request_header(endpoint: str, length: int) -> str:
    bearer = f"Authorization: Bearer {make_receipt(1)}"
    return f"{endpoint} HTTP/1.1\r\nHost: localhost\r\n{bearer}\r\nContent-Length: {length}\r\n\r\n"


def count_allowed_requests(send_attempt: Callable[[int], Response], max_count: int) -> int:
    """Returns how many of `max_count` requests pass before the first 429 response."""
    for count in range(max_count):
        if (response := send_attempt(count)).status == 429:
            assert response.json["error"] == "too_fast"
            assert int(response.headers["Retry-After"]) > 0
            return count
    return max_count


def read_peak_memory_mb(server: Server) -> float:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+) kB", status)[0]) / 1000


def count_allowed_wrong_secrets(server: Server, forwarded: str) -> int:
    """Sends up to 40 wrong secrets. In the header `forwarded`, {} becomes the attempt's number."""

    def send_attempt(number: int) -> Response:
        headers = {"X-Forwarded-For": forwarded.format(number)}
        return server.send_request("GET /api/review/sessions", "wrong", headers=headers)

    return count_allowed_requests(send_attempt, 40)


@pytest.mark.parametrize("frame_body", [bytes, split_into_chunks])
def test_a_body_may_reach_but_not_exceed_the_size_limit(
    frame_body: Callable[[bytes], object],
) -> None:
    with serve_study() as server:
        body = json.dumps(server.make_upload([1])).encode()
        for size in (MAX_BODY_BYTES + 1, 2 * MAX_BODY_BYTES):
            assert server.post_swipes(1, frame_body(body.ljust(size))).error == (413, "too_large")
        assert server.get_swipe_count() == 0
        assert server.post_swipes(1, frame_body(body.ljust(MAX_BODY_BYTES))).status == 200
        assert server.get_swipe_count() == 1


def test_an_excessive_content_length_returns_413_immediately() -> None:
    with (
        serve_study() as server,
        connect_and_send(server, format_request_header("POST /api/swipes", 10**12)) as connection,
    ):
        assert read_response(connection).error == (413, "too_large")


def test_body_content_may_reach_but_not_exceed_each_limit() -> None:
    with serve_study() as server:
        server.donate_swipes(1, [1])
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (500 << 20, 500 << 20))
        resource.prlimit(server.process.pid, resource.RLIMIT_CPU, (20, 20))

        def get_error_text(body: object) -> str:
            response = server.post_swipes(1, body).json
            return str(response.get("message") or response["refused"] or "")

        def make_body_with_points(count: int) -> object:
            body = server.make_upload([count])
            first = body["swipes"][0]["data"][0]
            body["swipes"][0]["data"] = [first | {"t": first["t"] + i} for i in range(count)]
            return body

        def make_body_with_keys(count: int) -> object:
            layout = SAMPLE_UPLOAD["session"]["layout"]
            extra_keys = [
                layout["keys"][0] | {"letter": chr(0x4E00 + i)} for i in range(count - 26)
            ]
            all_keys = layout["keys"] + extra_keys
            return server.make_upload([count], key=f"session-{count}", layout={"keys": all_keys})

        def make_body_with_depth(count: int) -> object:
            return server.make_upload([count]) | {
                "note": json.loads("[" * (count - 1) + "]" * (count - 1))
            }

        for make_body, limit in (
            (make_body_with_points, 10_000),
            (make_body_with_keys, 256),
            (make_body_with_depth, 64),
        ):
            assert get_error_text(make_body(limit)) == ""
            assert f"limit of {limit}" in get_error_text(make_body(limit + 1))
        assert "at most 2000" in get_error_text(server.make_upload([]) | {"swipes": [{}] * 2001})
        assert "limit of 100000" in get_error_text(
            server.make_upload([]) | {"note": [{}] * 400_000}
        )
        assert server.get_swipe_count() == 4


def test_a_body_with_bom_and_crlf_is_accepted_and_cp1252_is_rejected() -> None:
    with serve_study() as server:
        text = json.dumps(server.make_upload([1]) | {"note": "é"}, indent=1, ensure_ascii=False)
        assert "not UTF-8" in server.post_swipes(1, text.encode("cp1252")).json["message"]
        assert server.post_swipes(1, text.replace("\n", "\r\n").encode("utf-8-sig")).status == 200
        assert server.get_swipe_count() == 1


def test_a_compressed_body_is_never_decompressed() -> None:
    with serve_study() as server:
        compressed = gzip.compress(
            json.dumps(server.make_upload([1])).encode().ljust(5 * MAX_BODY_BYTES), 1
        )
        for body in (compressed, split_into_chunks(compressed)):
            response = server.send_request(
                "POST /api/swipes", make_receipt(1), body, {"Content-Encoding": "gzip"}
            )
            assert response.error == (400, "bad_request")
            assert "not compressed" in response.json["message"]


def test_a_truncated_body_returns_408_and_can_be_retried() -> None:
    with serve_study() as server:
        body = json.dumps(server.make_upload([1]))
        with connect_and_send(
            server, format_request_header("POST /api/swipes", len(body) + 1) + body
        ) as connection:
            connection.shutdown(socket.SHUT_WR)
            assert read_response(connection).error == (408, "timeout")
        assert server.get_swipe_count() == 0
        assert server.post_swipes(1, body).status == 200


@pytest.mark.parametrize(
    "request_text",
    ["nonsense\r\n", format_request_header("GET /absent", 0)],
    ids=["malformed", "not found"],
)
def test_bytes_after_an_error_response_are_not_parsed_as_a_request(request_text: str) -> None:
    with serve_study() as server:
        server.donate_swipes(1, [1])
        with connect_and_send(server, request_text) as connection:
            assert read_response(connection).headers["Connection"] == "close"
            connection.sendall(format_request_header("DELETE /api/donation", 0).encode())
            with suppress(ConnectionResetError):
                assert connection.recv(100) == b""
        assert server.get_swipe_count() == 1


def test_default_rate_limits_allow_200_donors_from_one_address() -> None:
    with serve_study() as server:
        for donor in range(200):
            server.donate_swipes(donor, [donor])


def test_wrong_secret_rate_limit_ignores_x_forwarded_for_by_default() -> None:
    with serve_study() as server:
        assert 20 <= count_allowed_wrong_secrets(server, "203.0.113.{}") < 40
        review = "GET /api/review/sessions"
        assert server.send_request(review, server.secret).status == 429
        assert server.send_request(review, server.secret, source="127.0.0.2").status == 200


def test_behind_a_proxy_the_last_forwarded_address_identifies_the_client() -> None:
    with serve_study("--behind-proxy") as server:
        assert count_allowed_wrong_secrets(server, "203.0.113.{}") == 40
        for one_client in (
            "203.0.113.{}, 198.51.100.1",
            "198.51.100.2:50{}",
            "2001:db8::{}",
            "[2001:db8:1::1]:50{}",
        ):
            assert 20 <= count_allowed_wrong_secrets(server, one_client) < 40, one_client


def test_no_limits_disables_rate_limits() -> None:
    with serve_study("--no-limits") as server:
        assert count_allowed_wrong_secrets(server, "203.0.113.1") == 40


@pytest.mark.parametrize(
    "max_open_files", [1024, 150], ids=["enough descriptors", "too few descriptors"]
)
def test_idle_and_slow_connections_do_not_block_other_clients(max_open_files: int) -> None:
    write_study()
    partial_requests = ["", "GET /api/prog", format_request_header("POST /api/swipes", 1000) + "{"]
    with (
        ExitStack() as stack,
        launch_server("prlimit", f"--nofile={max_open_files}", *SERVE_COMMAND) as server,
    ):
        idle_client = stack.enter_context(closing(server.connect("127.0.0.2")))
        idle_client.connect()
        stalled = [
            stack.enter_context(connect_and_send(server, request_text))
            for request_text in partial_requests * 80
        ]
        body = server.donate_swipes(1, [1])
        assert list_keys(server.download_swipes(1)) == list_keys(body["swipes"])
        idle_client.request("GET", "/api/progress")
        assert json.load(idle_client.getresponse())["swipes"] == 1

        # The last stalled connection is still open, so the donor was not served after a timeout.
        stalled[-1].sendall(b"}".ljust(999))
        assert read_response(stalled[-1]).error == (400, "bad_request")
        stack.close()


def test_incomplete_requests_use_bounded_memory_and_evict_only_their_sender() -> None:
    unfinished = format_request_header("POST /api/swipes", MAX_BODY_BYTES) + " " * (
        MAX_BODY_BYTES - 1
    )
    with ExitStack() as stack, serve_study() as server:
        body = json.dumps(server.make_upload([1])).ljust(500_000)
        donor = stack.enter_context(socket.socket())
        donor.bind(("127.0.0.2", 0))
        donor.connect(("127.0.0.1", server.port))
        donor.sendall((format_request_header("POST /api/swipes", len(body)) + body[:-1]).encode())
        for _ in range(300):
            with suppress(ConnectionError):
                stack.enter_context(connect_and_send(server, unfinished))
        donor.sendall(b" ")
        assert read_response(donor).json["stored"] == list_keys(json.loads(body)["swipes"])
        assert read_peak_memory_mb(server) < 400
        stack.close()


def test_clients_that_never_read_responses_do_not_block_other_clients() -> None:
    # The document and the donation are each larger than a socket's buffers.
    padding = f" {'z' * 60}" * 4
    write_study(
        "\n".join("Hello " + "".join(word) + padding for word in product(ascii_lowercase, repeat=3))
    )
    with ExitStack() as stack, serve_study() as server:
        long_swipes = server.make_upload(range(3))
        for swipe in long_swipes["swipes"]:
            swipe["data"] = [swipe["data"][0] | {"x": i / 9999} for i in range(9999)]
        for session in range(3):
            long_swipes["session"]["key"] = f"session-{session}"
            assert not server.post_swipes(1, long_swipes).json["refused"]

        document = f"GET /donate/documents/{server.study['prompts'][0]['version']}.json"
        for endpoint in [document] * 60 + ["GET /api/donation/download"] * 10:
            unread = stack.enter_context(socket.socket())
            unread.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            unread.connect(("127.0.0.1", server.port))
            unread.sendall(format_request_header(endpoint, 0).encode())
            assert unread.recv(12) == b"HTTP/1.1 200"
        server.donate_swipes(2, [5])
        assert len(server.download_swipes(2)) == 1
        assert server.send_request("DELETE /api/donation", make_receipt(1)).json["deleted"] == 9
        assert read_peak_memory_mb(server) < 400
        stack.close()
