"""Loads exports with Hugging Face's `datasets`. `./run test datasets` installs it and runs this."""

import os
from pathlib import Path
from typing import Any

import pytest

from tests.cli.conftest import working_directory
from tests.support.layout_study import complete_study, start_participant, write_layout_study
from tests.support.saved_files import (
    SPLITS,
    export_rows,
    import_files,
    make_saved_file,
    read_exported_rows,
)
from tests.support.server import serve_study

__all__ = ["working_directory"]

# The library reads these when it is imported. They keep it from contacting the Hub.
os.environ.update(HF_HUB_OFFLINE="1", HF_HUB_DISABLE_TELEMETRY="1")
datasets = pytest.importorskip("datasets.load", reason="run ./run test datasets")


def load_splits(*config: str) -> dict[str, list[Any]]:
    splits = datasets.load_dataset(str(Path("out").resolve()), *config, cache_dir="cache")
    return {str(name): split.to_list() for name, split in splits.items()}


def read_nonempty_splits() -> dict[str, list[Any]]:
    return {name: rows for name, file in SPLITS.items() if (rows := read_exported_rows(file))}


@pytest.mark.parametrize(("donor_count", "split_count"), [(1, 1), (30, 3)])
def test_rows_load_unchanged(donor_count: int, split_count: int) -> None:
    import_files(*map(make_saved_file, range(donor_count)))
    assert len(export_rows()) == 2 * donor_count
    assert len(read_nonempty_splits()) == split_count
    assert load_splits() == read_nonempty_splits()


def test_a_study_of_layouts_loads_with_its_trials() -> None:
    write_layout_study()
    with serve_study() as server:
        complete_study(server, 1)
        participant = start_participant(server, 2)
        text = participant.get_phrase(0, 1)["text"]
        events = [
            participant.make_event("tap", text),
            participant.make_swipe(0, "ok", f"{text} ok"),
        ]
        trials = [participant.make_trial(0, 0, []), participant.make_trial(0, 1, events)]
        participant.send_uploads(server, participant.make_upload(0, trials))
    assert len(export_rows()) == 12
    assert load_splits() == read_nonempty_splits()
    exported = read_exported_rows("metadata/trials.jsonl")
    assert len(exported) == 8
    assert load_splits("trials") == {"train": exported}
