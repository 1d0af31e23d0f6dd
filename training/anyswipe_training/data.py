"""Locates the public data sets and the built assets."""

from dataclasses import dataclass
from pathlib import Path

import anyswipe_native as native

from anyswipe_training.swipes import ROOT, open_binary


@dataclass(frozen=True)
class DataDirectory:
    """The directory named by --data or ANYSWIPE_DATA. The manual lists its files."""

    root: Path

    def get_path(self, name: str) -> Path:
        if not (self.root / name).is_file():
            raise ValueError(
                f"missing data file {self.root / name}; see docs/development/contributing.md"
            )
        return self.root / name

    def get_swipes_path(self, split: str) -> Path:
        return self.get_path(f"how-we-swipe/{split}.jsonl.gz")

    def get_word_list_path(self, language: str) -> Path:
        return self.get_path(f"aosp/{language}_wordlist.combined.gz")

    def load_reference_lexicon(self, language: str) -> native.Lexicon:
        return load_lexicon(str(self.get_word_list_path(language)))


def load_lexicon(language_or_file: str) -> native.Lexicon:
    """Loads the built-in lexicon for a language code, or else the lexicon file at that path."""
    built_in_path = ROOT / f"build/assets/lexicons/{language_or_file}.lexicon"
    with open_binary(built_in_path if built_in_path.is_file() else Path(language_or_file)) as file:
        return native.Lexicon(file.read())


def read_context_model(language: str) -> bytes:
    return (ROOT / f"models/languages/{language}.context").read_bytes()
