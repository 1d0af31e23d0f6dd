"""Each language's configuration: an entry in languages.json, and optionally lists/CODE.toml."""

import json
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).parents[3]
LISTS_DIRECTORY = Path(__file__).parent / "lists"
NAME_DICTIONARY = "dictionary-en"


@dataclass(frozen=True)
class Language:
    """The fields up to `composition` are set in languages.json, and the others in lists/CODE.toml.
    Lists of words and patterns are separated by whitespace."""

    code: str
    name: str
    layout: str
    dictionaries: tuple[str, ...] = ()
    """npm packages, each a Hunspell dictionary or an inflection table, in order of priority."""
    composition: tuple[str, ...] = ()
    """How the search composes missing words: any of "compounds", "suffixes" and "prefixes"."""
    swearing: str = ""
    """Regular expressions that match whole lower-case words. `slurs` has the same format."""
    slurs: str = ""
    spellings: str = ""
    """Valid words in their usual case, which the text and the dictionaries lack."""
    misspellings: str = ""
    """Errors that the statistics do not detect. A lower-case entry excludes every case."""
    replacements: Mapping[str, str] = field(default_factory=dict)
    """Maps a nonstandard character to the standard one, such as Arabic ي to Persian ی."""
    equivalents: Mapping[str, str] = field(default_factory=dict)
    """Maps an informal spelling of a letter to the letter, such as "ue" to ü."""
    nouns_have_capitals: bool = False
    digraph: str = ""
    """Two letters that are capitalized together, as in IJsland."""
    demotion_strength: float = 1.0
    """The exponent of the factors that demote obscure names and unknown words."""
    max_word_count: int = 200_000
    max_token_count: int = 220_000
    """How many of wordfreq's most frequent tokens are considered."""

    @property
    def packages(self) -> list[Path]:
        """The directories of `dictionaries`, and of the dictionary of international names."""
        is_latin = self.name[0].isascii() or self.name[-1].isascii()
        names = (*self.dictionaries, *([NAME_DICTIONARY] if is_latin else []))
        return [ROOT / "node_modules" / name for name in dict.fromkeys(names)]

    def upper(self, text: str) -> str:
        return (text.replace("i", "İ") if self.code == "tr" else text).upper()

    def lower(self, text: str) -> str:
        return (text.replace("I", "ı") if self.code == "tr" else text).replace("İ", "i").lower()

    def capitalize(self, word: str) -> str:
        length = 2 if word[:2] == self.digraph else 1
        return self.upper(word[:length]) + word[length:]


def _load_languages() -> dict[str, Language]:
    languages = {}
    for code, entry in json.loads((ROOT / "languages.json").read_bytes()).items():
        path = LISTS_DIRECTORY / f"{code}.toml"
        languages[code] = Language(
            code,
            entry["name"],
            entry["layout"],
            tuple(entry["dictionaries"]),
            tuple(entry.get("composition", ())),
            **(tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}),
        )
    return languages


LANGUAGES = _load_languages()
