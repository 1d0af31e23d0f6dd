"""Scripts the participants of a study with conditions, as the donation page would upload them."""

import csv
import io
import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from tests.support.program import make_row, run_cli
from tests.support.saved_files import START_MS, sha256_hex
from tests.support.server import SAMPLE_UPLOAD, Server, make_receipt, write_study

# Every presented text has two words and 11 characters.
SENTENCES = "Hello world.\nGreen house.\nBlack water.\nSmall table.\nWhite paper.\nQuick train."


def write_layout_study(**fields: object) -> None:
    defaults = {"task": "transcription", "conditions": "[qwerty, dvorak]", "phrases": 1}
    write_study(SENTENCES, **(defaults | fields))


def read_results(*options: str) -> list[dict[str, str]]:
    result = run_cli("corpus", "results", "--data", "data", *options)
    assert result.status == 0, result.stderr
    return list(csv.DictReader(io.StringIO(result.stdout)))


def enroll(server: Server, number: int, **fields: object) -> Any:
    body = {"version": 1, "consent": server.study["consent"], **fields}
    return server.send_request("POST /api/participant", make_receipt(number), body).json


@dataclass
class Participant:
    """Makes one event every `interval_ms`. Each event lasts 500 ms."""

    study: Any
    number: int
    order: int
    interval_ms: float = 1000
    clock_ms: float = START_MS
    event_count: int = 0

    def get_phrase(self, condition: int, block: int) -> Any:
        design = self.study["design"]
        [step] = (step for step in design["orders"][self.order] if step["condition"] == condition)
        return design["phrases"][step["blocks"][block][0]]

    def get_layout(self, condition: int) -> Any:
        return self.study["layouts"][self.study["design"]["conditions"][condition]["layout"]]

    def make_event(self, kind: str, text: str) -> Any:
        event = {"type": kind, "start": self.clock_ms, "t": self.clock_ms + 500, "text": text}
        self.clock_ms += self.interval_ms
        self.event_count += 1
        return event

    def make_swipe(self, condition: int, word: str, text: str) -> Any:
        """Returns an event whose path through the keys of `word` is unique."""
        event = self.make_event("swipe", text)
        points = json.loads(make_row(word, self.get_layout(condition)["name"]))["data"]
        offset = 0.002 * self.number + 0.0001 * self.event_count
        event["candidates"] = [text.split()[-1], "other"]
        event["data"] = [
            {
                "t": event["start"] + 500 * i / (len(points) - 1),
                "x": round(point["x"] + offset * (i % 3), 4),
                "y": round(point["y"], 4),
            }
            for i, point in enumerate(points)
        ][:: len(word) - 1]
        return event

    def make_trial(self, condition: int, block: int, events: list[Any] | None = None) -> Any:
        """Without `events`, both words are swiped correctly."""
        phrase = self.get_phrase(condition, block)
        if events is None:
            first, second = phrase["text"].lower().strip(".").split()
            events = [
                self.make_swipe(condition, first, first),
                self.make_swipe(condition, second, phrase["text"]),
            ]
        return {
            "key": f"trial-{condition}-{block}-{self.event_count}",
            "block": block,
            "trial": 0,
            "prompt": {"set": phrase["set"], "items": phrase["items"]},
            "orientation": "portrait-primary",
            "events": events,
        }

    def make_upload(self, condition: int, trials: Iterable[Any], **session: object) -> Any:
        fields = {
            "key": f"session-{condition}",
            "consent": self.study["consent"],
            "language": self.study["design"]["conditions"][condition]["language"],
            "layout": self.get_layout(condition),
            "study": {"condition": condition, "order": self.order},
        }
        return {
            "version": 1,
            "session": SAMPLE_UPLOAD["session"] | fields | session,
            "swipes": [],
            "trials": list(trials),
        }

    def make_all_uploads(self) -> list[Any]:
        return [
            self.make_upload(
                step["condition"],
                (self.make_trial(step["condition"], block) for block in range(len(step["blocks"]))),
            )
            for step in self.study["design"]["orders"][self.order]
        ]

    def make_saved_file(self, documents: dict[str, str]) -> Any:
        return {
            "version": 2,
            "kind": "anyswipe-donation",
            "donor": sha256_hex(make_receipt(self.number)),
            "documents": documents,
            "uploads": self.make_all_uploads(),
        }

    def send_uploads(self, server: Server, *uploads: Any) -> None:
        for upload in uploads:
            result = server.post_swipes(self.number, upload).json
            assert result.get("refused") == [], result


def start_participant(server: Server, number: int, interval_ms: float = 1000) -> Participant:
    return Participant(server.study, number, enroll(server, number)["order"], interval_ms)


def complete_study(server: Server, number: int, interval_ms: float = 1000) -> None:
    participant = start_participant(server, number, interval_ms)
    participant.send_uploads(server, *participant.make_all_uploads())
