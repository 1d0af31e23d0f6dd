"""Builds the files that the donation page saves, and runs `corpus import` and `corpus export`."""

import json
from hashlib import sha256
from pathlib import Path
from typing import Any

from tests.support.program import ROOT, CliResult, make_row, run_cli

START_MS = 1_799_000_000_000
SPLITS = {"train": "train.jsonl", "validation": "dev.jsonl", "test": "test.jsonl"}
PROMPTS = {"kind": "sentences", "language": "en", "source": "A test", "licence": "CC BY-SA 4.0"}


def sha256_hex(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def make_saved_file(
    number: int,
    *,
    has_custom_layout: bool = False,
    time_scale: float = 1,
    prompts: dict[str, Any] | None = None,
    **consent: object,
) -> Any:
    """Returns a saved file with two swipes, whose paths are unique to donor `number`."""
    consent_text = json.dumps({"version": 1, "kind": "consent", "licence": "CC0-1.0", **consent})
    prompt_set = json.dumps({"version": 1, **PROMPTS, "items": ["Hello world."], **(prompts or {})})
    layout = json.loads((ROOT / "layouts/qwerty.json").read_bytes())
    layout["keys"][0]["rx"] -= 0.001 * has_custom_layout
    swipes = [
        {
            "key": f"swipe-key-{index}",
            "prompt": {"set": sha256_hex(prompt_set), "items": [0]},
            "word_idx": index,
            "timestamp": START_MS + 2000 * index + 1500,
            "orientation": "portrait-primary",
            "data": [
                {
                    "t": START_MS + 2000 * index + time_scale * point["t"] + 0.3,
                    "x": point["x"] + 0.0005 * number * (i % 3),
                    "y": point["y"],
                }
                for i, point in enumerate(json.loads(make_row(word))["data"])
            ],
        }
        for index, word in enumerate(["hello", "world"])
    ]
    session = {
        "key": "session-key",
        "consent": sha256_hex(consent_text),
        "language": "en",
        "layout": layout,
        "pointer": "touch",
        "screen": "phone",
        "sampling_hz": 60,
        "board": {"width": 393, "height": 162, "position": "full"},
        "answers": {"hand": "left"},
    }
    return {
        "version": 1,
        "kind": "anyswipe-donation",
        "donor": sha256_hex(str(number)),
        "documents": {sha256_hex(consent_text): consent_text, sha256_hex(prompt_set): prompt_set},
        "uploads": [{"version": 1, "session": session, "swipes": swipes}],
    }


def import_files(*files: Any) -> CliResult:
    names = [Path(f"{i}.json") for i in range(len(files))]
    for name, file in zip(names, files, strict=True):
        name.write_bytes(file if isinstance(file, bytes) else json.dumps(file).encode())
    return run_cli("corpus", "import", "--data", "data", *names)


def read_exported_rows(name: str) -> list[Any]:
    return [json.loads(line) for line in Path("out", name).read_bytes().splitlines()]


def export_rows(*options: str) -> list[Any]:
    result = run_cli("corpus", "export", "--data", "data", "--out", "out", *options)
    assert result.status == 0, result.stderr
    return [line for name in SPLITS.values() for line in read_exported_rows(name)]


def read_exported_text() -> str:
    return "".join(file.read_text() for file in Path("out").rglob("*") if file.is_file())
