"""Counts the layout files that can spell a built-in language.

python bench/spellable_layouts.py DIRECTORY
"""

import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
CLI_PATH = ROOT / "build/bin/anyswipe"


def read_required_letters() -> list[list[str]]:
    """Returns the letter groups of each built-in language, as `lexicon letters` prints them."""
    languages = json.loads((ROOT / "languages.json").read_bytes())
    output = subprocess.check_output([CLI_PATH, "lexicon", "letters", *languages])
    return [json.loads(line)["letters"] for line in output.splitlines()]


def read_key_letters(path: Path) -> set[str] | None:
    """Returns the letters that have a key in the layout file, or None if it cannot be imported."""
    process = subprocess.run([CLI_PATH, "layout", "convert", path], capture_output=True)
    if process.returncode != 0:
        return None
    keys = json.loads(process.stdout)["keys"]
    return {letter for key in keys for letter in key["letter"] + key.get("also", "")}


def count_spellable_layouts(directory: Path) -> tuple[int, int]:
    """Returns how many files under `directory` can spell a language, and how many are imported."""
    languages = read_required_letters()
    files = (path for path in directory.rglob("*") if path.is_file())
    layouts = [letters for letters in map(read_key_letters, files) if letters is not None]
    spellable_count = sum(
        any(all(not letters.isdisjoint(group) for group in groups) for groups in languages)
        for letters in layouts
    )
    return spellable_count, len(layouts)


if __name__ == "__main__":
    print("{} of {}".format(*count_spellable_layouts(Path(sys.argv[1]))))
