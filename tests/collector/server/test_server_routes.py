"""Tests each route of docs/reference/collector-api.md."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from typing import Any

import pytest

from tests.support.server import LANGUAGE, Server, list_keys, make_receipt, serve_study

DONATION_ENDPOINTS = ("GET /api/donation", "GET /api/donation/download", "DELETE /api/donation")


@pytest.fixture
def server() -> Iterator[Server]:
    with serve_study() as started:
        yield started


def list_sessions(server: Server, query: str = "") -> Any:
    return server.send_request(f"GET /api/review/sessions?{query}", server.secret).json["sessions"]


def set_verdict(server: Server, verdict: str, *sessions: Any) -> Any:
    body = {"version": 1, "sessions": [session["id"] for session in sessions], "verdict": verdict}
    return server.send_request("POST /api/review/verdicts", server.secret, body).json


def test_document_versions_are_their_sha256_hashes(server: Server) -> None:
    study = server.study
    assert (study["collects"], study["closed"], study["layouts"]) == (True, False, None)
    versions = [study["consent"], study["prompts"][0]["version"]]
    consent, prompts = responses = [
        server.send_request(f"GET /donate/documents/{v}.json") for v in versions
    ]
    assert [sha256(response.body).hexdigest() for response in responses] == versions
    assert (consent.json["retention_days"], consent.json["trial"]) == (30, False)
    assert (consent.json["boards"], consent.json["languages"]) == (None, [LANGUAGE])
    assert prompts.json["items"] == ["Hello world."]


def test_unknown_routes_return_404(server: Server) -> None:
    for endpoint in (
        f"GET /donate/documents/{'0' * 64}.json",
        f"GET /api/coverage/{server.study['consent']}",
        "GET /api/review/sessions/absent",
        "GET /api/swipes",
        "PUT /api/donation",
        "POST /api/absent",
        "POST /",
    ):
        assert server.send_request(endpoint, server.secret).error == (404, "not_found"), endpoint


def test_download_returns_the_uploaded_swipes(server: Server) -> None:
    sent = server.donate_swipes(1, range(150))["swipes"]
    sent += server.donate_swipes(1, [150], key="second-key")["swipes"]
    summary = server.send_request("GET /api/donation", make_receipt(1))
    assert summary.headers["Cache-Control"] == "no-store"
    first, second = summary.json["sessions"]
    assert (summary.json["swipes"], first["swipes"], second["swipes"]) == (151, 150, 1)
    assert first["board"] == {"width": 390, "height": 160, "position": "full"}

    lines = server.download_swipes(1)
    for name in ("key", "timestamp", "data"):
        assert [line[name] for line in lines] == [swipe[name] for swipe in sent]
    assert {(line["sentence"], line["word"]) for line in lines} == {("Hello world.", "Hello")}
    setups = {i: line["setup"]["id"] for i, line in enumerate(lines) if "setup" in line}
    assert setups == {0: first["id"], 150: second["id"]}
    assert first["consent"] == lines[0]["setup"]["consent"]


def test_concurrent_duplicate_swipes_are_stored_once(server: Server) -> None:
    bodies = [server.make_upload([*range(start, start + 10), start]) for start in (0, 5) * 8]
    with ThreadPoolExecutor(8) as pool:
        responses = list(pool.map(lambda body: server.post_swipes(1, body), bodies))
    assert [response.json["stored"] for response in responses] == [
        list_keys(b["swipes"]) for b in bodies
    ]
    assert sorted(list_keys(server.download_swipes(1))) == list_keys(
        server.make_upload(range(15))["swipes"]
    )
    assert server.get_swipe_count() == 15


def test_a_rejected_swipe_does_not_block_the_others(server: Server) -> None:
    body = server.make_upload(range(4))
    body["swipes"][0]["data"] = "none"
    body["swipes"][2]["word_idx"] = 2
    response = server.post_swipes(1, body).json
    assert (
        response["stored"]
        == list_keys(server.download_swipes(1))
        == list_keys(body["swipes"][1::2])
    )
    assert list_keys(response["refused"]) == list_keys(body["swipes"][::2])
    assert [rejection["error"] for rejection in response["refused"]] == ["bad_swipe", "bad_prompt"]


def test_an_invalid_body_or_session_rejects_the_whole_upload(server: Server) -> None:
    newer_version = server.make_upload([1]) | {"version": 2}
    for body in (b"", b"{", b"[]", b'"\xff"', b"[" * 1_000_000, {"version": 1}, newer_version):
        assert server.post_swipes(1, body).error == (400, "bad_request")
    changes: list[dict[str, object]] = [{"consent": "0" * 64}, {"pointer": "nose"}, {"layout": 5}]
    for change in (*changes, {"consent": server.study["prompts"][0]["version"]}):
        assert server.post_swipes(1, server.make_upload([1], **change)).error == (
            400,
            "bad_session",
        )
    assert server.get_swipe_count() == 0


def test_donor_routes_accept_only_a_receipt(server: Server) -> None:
    body = server.donate_swipes(1, [1])
    stored_hash = sha256(make_receipt(1).encode()).hexdigest()
    published = server.download_swipes(1)[0]["session"]
    for bearer in (None, make_receipt(1).lower(), stored_hash, published, server.secret):
        assert server.send_request("POST /api/swipes", bearer, body).error == (401, "bad_receipt")
        for endpoint in DONATION_ENDPOINTS:
            assert server.send_request(endpoint, bearer).error == (401, "bad_receipt")
    for endpoint in DONATION_ENDPOINTS:
        assert server.send_request(endpoint, make_receipt(2)).error == (404, "unknown_receipt")
    assert server.get_swipe_count() == 1


def test_a_withdrawal_before_the_first_upload_rejects_that_upload(server: Server) -> None:
    body = server.donate_swipes(1, [1])
    assert server.send_request("DELETE /api/donation", make_receipt(2)).error == (
        404,
        "unknown_receipt",
    )
    assert server.send_request("POST /api/swipes", make_receipt(2), body).error == (
        410,
        "withdrawn",
    )
    assert server.get_swipe_count() == 1


def test_donors_with_the_same_swipe_keys_are_isolated(server: Server) -> None:
    body = server.donate_swipes(1, [1, 2])
    before = server.download_swipes(1)
    other = server.make_upload([3, 4, 5])
    other["swipes"][0]["key"] = body["swipes"][0]["key"]
    server.post_swipes(2, other)
    assert [line["data"] for line in server.download_swipes(2)] == [
        s["data"] for s in other["swipes"]
    ]

    assert server.send_request("DELETE /api/donation", make_receipt(2)).json["deleted"] == 3
    assert server.post_swipes(2, other).error == (410, "withdrawn")
    for endpoint in DONATION_ENDPOINTS:
        assert server.send_request(endpoint, make_receipt(2)).error == (410, "withdrawn")
    assert server.download_swipes(1) == before


def test_public_statistics_count_swipes_and_contain_no_donor_text(server: Server) -> None:
    layout = server.donate_swipes(1, [1, 2])["session"]["layout"]
    narrower = layout["keys"][0] | {"rx": 0.04}
    server.donate_swipes(
        2, [3], layout=layout | {"name": "mine", "keys": [narrower, *layout["keys"][1:]]}
    )
    assert server.send_request("GET /api/progress").json == {
        "version": 1,
        "swipes": 3,
        "donors": 2,
        "goal": None,
        "groups": [
            {"language": LANGUAGE, "layout": "qwerty", "swipes": 2, "donors": 1},
            {"language": LANGUAGE, "layout": None, "swipes": 1, "donors": 1},
        ],
    }
    coverage = server.send_request(f"GET /api/coverage/{server.study['prompts'][0]['version']}")
    assert coverage.json["counts"] == {"0": 3}


def test_review_lists_replays_and_sets_reversible_verdicts(server: Server) -> None:
    sent = server.donate_swipes(1, range(10))["swipes"]
    server.donate_swipes(2, range(10))
    copy, original = list_sessions(server)
    assert (copy["flag"], original["flag"], server.get_swipe_count()) == ("replayed", None, 10)
    assert list_sessions(server, "show=flagged") == [copy]
    assert list_sessions(server, f"before={copy['number']}") == [original]

    replay = f"GET /api/review/sessions/{original['id']}"
    swipes = server.send_request(replay, server.secret).json["swipes"]
    assert [swipe["data"] for swipe in swipes] == [swipe["data"] for swipe in sent]
    rest = server.send_request(f"{replay}?after={swipes[6]['id']}", server.secret)
    assert rest.json["swipes"] == swipes[7:]

    for verdict, total, excluded in (("exclude", 0, 2), ("include", 20, 0), ("clear", 10, 0)):
        assert set_verdict(server, verdict, copy, original)["judged"] == 2
        assert (server.get_swipe_count(), len(list_sessions(server, "show=excluded"))) == (
            total,
            excluded,
        )
    assert set_verdict(server, "burn", copy)["error"] == "bad_request"
    for query in ("show=some", "before=x"):
        assert server.send_request(f"GET /api/review/sessions?{query}", server.secret).status == 400


def test_review_needs_the_secret(server: Server) -> None:
    server.donate_swipes(1, [1])
    [session] = list_sessions(server)
    body = {"version": 1, "sessions": [session["id"]], "verdict": "exclude"}
    for bearer in (None, make_receipt(1), server.secret[:-1], server.secret + "0"):
        for response in (
            server.send_request("GET /api/review/sessions", bearer),
            server.send_request(f"GET /api/review/sessions/{session['id']}", bearer),
            server.send_request("POST /api/review/verdicts", bearer, body),
        ):
            assert response.error == (401, "bad_secret")
    assert list_sessions(server) == [session]
