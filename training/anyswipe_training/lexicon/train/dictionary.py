"""Spelling dictionaries: Hunspell's, and the inflection tables of the RosaeNLG project."""

import ctypes
import ctypes.util
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from anyswipe_training.lexicon.languages import ROOT, Language


class Dictionary:
    """The union of the dictionaries in some npm packages. With no package, it has no word."""

    def __init__(self, package_names: Sequence[str], language: Language) -> None:
        self._language = language
        # The hunspell command splits words at apostrophes, so this calls the C library.
        self._library = ctypes.CDLL(ctypes.util.find_library("hunspell-1.7"))
        self._library.Hunspell_create.restype = ctypes.c_void_p
        self.full_forms: list[str] = []
        """The lower-case words of a Hunspell dictionary that has no affix rules."""
        self._handles: list[ctypes.c_void_p] = []
        self._table_forms: set[str] = set()
        self._capitalized_entries: dict[str, list[str]] = defaultdict(list)
        self._spellings: dict[str, tuple[str, ...]] = {}
        for package in (ROOT / "node_modules" / name for name in package_names):
            for entry in self._open_package(package):
                if (word := language.lower(entry)) != entry:
                    self._capitalized_entries[word].append(entry)

    def close(self) -> None:
        while self._handles:
            self._library.Hunspell_destroy(self._handles.pop())

    @property
    def is_complete(self) -> bool:
        """Whether every part of speech is covered. Inflection tables lack function words."""
        return bool(self._handles)

    def is_valid(self, spelling: str) -> bool:
        if spelling in self._table_forms:
            return True
        encoded = spelling.encode()
        return any(self._library.Hunspell_spell(handle, encoded) for handle in self._handles)

    def find_spellings(self, word: str) -> tuple[str, ...]:
        """Returns the valid spellings of the lower-case `word`, those with fewer capitals first."""
        if (spellings := self._spellings.get(word)) is None:
            entries = sorted(set(self._capitalized_entries.get(word, ())), reverse=True)
            if self.is_valid(word):
                entries.insert(0, word)
            elif not entries and (capitalized := self._language.capitalize(word)) != word:
                entries = [capitalized] if self.is_valid(capitalized) else []
            spellings = self._spellings[word] = tuple(entries)
        return spellings

    def _open_package(self, package: Path) -> list[str]:
        """Adds the package's dictionary, and returns its entries."""
        if (path := package / "index.dic").exists():
            handle = self._library.Hunspell_create(bytes(package / "index.aff"), bytes(path))
            self._handles.append(ctypes.c_void_p(handle))
            lines = path.read_text(encoding="utf-8").splitlines()[1:]
            if not any("/" in line for line in lines):
                self.full_forms += filter(str.islower, lines)
            stems = (line.partition("/")[0].partition("\t")[0] for line in lines)
            return [stem for stem in stems if not stem.islower() and self.is_valid(stem)]
        (path,) = (package / "dist").glob("*.json")
        lemmas = json.loads(path.read_bytes())
        forms = {*lemmas, *_iterate_forms(lemmas)}
        self._table_forms |= forms
        return list(forms)


def _iterate_forms(table: object) -> Iterator[str]:
    if isinstance(table, str):
        yield table
    elif isinstance(table, dict):
        for name, inner in table.items():
            if name != "G":  # "G" holds the gender, which is not a form.
                yield from _iterate_forms(inner)
    elif isinstance(table, list):
        for inner in table:
            yield from _iterate_forms(inner)
