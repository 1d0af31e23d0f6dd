"""Prints the manual's table of each language's lexicon size and sentence-protocol error.

./run bench languages [--errors] [CODE...]

Each word of a held-out sentence is swiped carefully and decoded after the true preceding text, so
the errors are those of the lexicon and the context model. The sentences are read from
$ANYSWIPE_DATA/text/dev/CODE.txt.
"""

import argparse
import gzip
import json
import os
import random
import statistics
import subprocess
import sys
import unicodedata
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import groupby, pairwise
from pathlib import Path

from anyswipe_training.lexicon.languages import LANGUAGES, ROOT, Language
from bench.spellable_layouts import count_spellable_layouts

CLI_PATH = ROOT / "build/bin/anyswipe"
AIM_DEVIATION_IN_KEYS = 0.1
POINTS_PER_SEGMENT = 12
POINT_INTERVAL_MS = 16
SKIPPED_CHARACTERS = "'-\u200c"
SUBSTITUTES = {"ß": "ss", "œ": "oe", "æ": "ae", "ł": "l", "đ": "d", "ø": "o", "ъ": "ь", "ґ": "г"}
LETTER_VARIANT_NAMES = ("CHOSEONG", "JUNGSEONG", "JONGSEONG", "VOWEL SIGN")


@dataclass(frozen=True)
class Key:
    center: tuple[float, float]
    size: tuple[float, float]


@dataclass(frozen=True)
class Target:
    word: str
    preceding_tokens: list[str]
    ignores_case: bool
    """Whether the word starts a sentence or follows an opening mark."""
    keys: list[Key]

    def matches(self, spelling: str) -> bool:
        if self.ignores_case:
            return spelling.casefold() == self.word.casefold()
        return spelling == self.word


@dataclass(frozen=True)
class Result:
    language: Language
    word_count: int
    gzipped_bytes: int
    target_count: int
    missing_count: int
    """The number of targets that the lexicon lacks in every case."""
    errors: list[tuple[str, str]]
    """Pairs of the expected and the decoded word."""


def run_cli(*arguments: str | Path, stdin: str = "") -> str:
    command = [CLI_PATH, *arguments]
    return subprocess.run(
        command, input=stdin, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def load_keys(layout_name: str) -> dict[str, Key]:
    """Maps each letter to its own key, or else to a key that has it as an alternative."""
    own_keys: dict[str, Key] = {}
    alternative_keys: dict[str, Key] = {}
    for entry in json.loads((ROOT / f"layouts/{layout_name}.json").read_bytes())["keys"]:
        key = Key((entry["cx"], entry["cy"]), (2 * entry["rx"], 2 * entry["ry"]))
        own_keys[entry["letter"]] = key
        alternative_keys |= dict.fromkeys(entry.get("also", ""), key)
    return alternative_keys | own_keys


def find_base_letters(letter: str) -> str:
    """Returns the letters that are swiped for a `letter` that has no key."""
    if letter in SUBSTITUTES:
        return SUBSTITUTES[letter]
    parts = unicodedata.normalize("NFD", letter)
    is_syllable = unicodedata.name(letter, "").startswith("HANGUL SYLLABLE")
    bases = ""
    for part in parts if is_syllable else parts[0]:
        name = unicodedata.name(part, "")
        for variant_name in LETTER_VARIANT_NAMES:
            name = name.replace(variant_name, "LETTER")
        try:
            bases += unicodedata.lookup(name)
        except KeyError:
            return letter
    return bases


def find_word_keys(word: str, keys: dict[str, Key]) -> list[Key]:
    """Returns the keys of the lower-case `word` without repeats, or none if a letter has no key."""
    letters = "".join(
        letter if letter in keys else find_base_letters(letter)
        for letter in word
        if letter not in SKIPPED_CHARACTERS
    )
    if not keys.keys() >= set(letters):
        return []
    return [key for key, _ in groupby(keys[letter] for letter in letters)]


def iterate_targets(language: Language, text: str) -> Iterator[Target]:
    keys = load_keys(language.layout)
    for sentence in text.replace("’", "'").splitlines():
        tokens = sentence.split()
        for index, token in enumerate(tokens):
            inside = [i for i, c in enumerate(token) if unicodedata.category(c)[0] in "LMN"]
            word = token[inside[0] : inside[-1] + 1] if inside else ""
            word_keys = find_word_keys(language.lower(word), keys)
            if len(word_keys) > 1:
                ignores_case = index == 0 or tokens[index - 1][-1] in ".!?:…" or inside[0] > 0
                yield Target(word, tokens[:index], ignores_case, word_keys)


def create_row(target: Target, rng: random.Random) -> str:
    """Returns a corpus row with a minimum-jerk stroke between each two keys of `target`."""
    aims = [
        complex(
            *(
                center + rng.gauss(0, AIM_DEVIATION_IN_KEYS * size)
                for center, size in zip(key.center, key.size, strict=True)
            )
        )
        for key in target.keys
    ]
    times = [step / POINTS_PER_SEGMENT for step in range(POINTS_PER_SEGMENT)]
    path = [
        start + (end - start) * t**3 * (10 - 15 * t + 6 * t**2)
        for start, end in pairwise(aims)
        for t in times
    ]
    points = [
        {"t": POINT_INTERVAL_MS * index, "x": round(point.real, 4), "y": round(point.imag, 4)}
        for index, point in enumerate([*path, aims[-1]])
    ]
    sentence = " ".join([*target.preceding_tokens, "x"])  # The decoder never sees the target.
    row = {"word": "x", "data": points, "sentence": sentence}
    return json.dumps(row | {"id": 0, "word_idx": len(target.preceding_tokens)}) + "\n"


def decode_targets(language: Language, targets: list[Target]) -> list[str]:
    rng = random.Random(1)
    output = run_cli(
        *("decode", "--context", "--top", "1"),
        *("--lexicon", language.code, "--layout", language.layout, "-"),
        stdin="".join(create_row(target, rng) for target in targets),
    )
    candidates = (json.loads(line)["words"] for line in output.splitlines())
    return [words[0].replace("’", "'") if words else "" for words in candidates]


def measure_language(data_directory: Path, code: str) -> Result:
    language = LANGUAGES[code]
    lines = (ROOT / f"build/word-lists/{code}.combined").read_text(encoding="utf-8").splitlines()
    words = {language.lower(line.removeprefix(" word=").partition(",")[0]) for line in lines[1:]}
    lexicon = (ROOT / f"build/assets/lexicons/{code}.lexicon").read_bytes()
    path = data_directory / f"text/dev/{code}.txt"
    text = path.read_text(encoding="utf-8") if path.exists() else ""
    targets = list(iterate_targets(language, text))
    decoded = decode_targets(language, targets) if targets else []
    return Result(
        language,
        word_count=len(lines) - 1,
        gzipped_bytes=len(gzip.compress(lexicon)),
        target_count=len(targets),
        missing_count=sum(language.lower(target.word) not in words for target in targets),
        errors=[(t.word, w) for t, w in zip(targets, decoded, strict=True) if not t.matches(w)],
    )


def format_result(result: Result) -> str:
    language, count = result.language, result.target_count
    figures = (
        f"{count:,} | {result.missing_count / count:.1%} | {len(result.errors) / count:.1%}"
        if count
        else " | | "
    )
    return (
        f"| `{language.code}` {language.name} | `{language.layout}` | {result.word_count:,}"
        f" | {result.gzipped_bytes / 1000:.0f} kB | {figures} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser("./run bench languages")
    parser.add_argument("codes", nargs="*", choices=LANGUAGES, help="all by default")
    parser.add_argument("--errors", action="store_true", help="list each expected>decoded pair")
    arguments = parser.parse_args()
    if not (data := os.environ.get("ANYSWIPE_DATA")):
        sys.exit("ANYSWIPE_DATA is not set: set it to the directory that contains text/dev")

    print("| language | layout | words | gzipped | swipes | not in the lexicon | error |")
    print("|---|---|--:|--:|--:|--:|--:|")
    error_rates = []
    with ProcessPoolExecutor() as executor:
        codes = arguments.codes or LANGUAGES
        for result in executor.map(partial(measure_language, Path(data)), codes):
            print(format_result(result), flush=True)
            if arguments.errors:
                print(*(">".join(pair) for pair in result.errors), file=sys.stderr)
            if result.target_count:
                error_rates.append(len(result.errors) / result.target_count)
    if error_rates:
        print(f"\nMean error of {len(error_rates)} languages: {statistics.mean(error_rates):.1%}")
    if not arguments.codes:
        spellable_count, file_count = count_spellable_layouts(Path(data) / "layout-files")
        print(f"Layout files that can spell a built-in language: {spellable_count} of {file_count}")


if __name__ == "__main__":
    main()
