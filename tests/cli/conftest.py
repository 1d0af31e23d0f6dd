import os
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def working_directory(tmp_path: Path) -> Iterator[None]:
    """Runs each test in a temporary directory that contains a small word list, words.txt."""
    with chdir(tmp_path):
        Path("words.txt").write_text("hello 50\nworld 40\nhelp 30\nwould 60\ncafé 5\nit's 70\n")
        yield


@pytest.fixture
def data_directory() -> Path:
    if not os.environ.get("ANYSWIPE_DATA"):
        pytest.skip(
            "needs real data: set ANYSWIPE_DATA to its directory (docs/development/contributing.md)"
        )
    return Path(os.environ["ANYSWIPE_DATA"])
