"""Writes a language's lexicon as an AOSP .combined file, and its license notice."""

import argparse
import gc
import sys
from pathlib import Path

from anyswipe_training.lexicon.languages import LANGUAGES
from anyswipe_training.lexicon.output import format_combined_file, format_notice
from anyswipe_training.lexicon.vocabulary_file import (
    get_license_path,
    get_vocabulary_path,
    parse_vocabulary,
)


def main() -> None:
    parser = argparse.ArgumentParser("python -m anyswipe_training.lexicon", description=__doc__)
    parser.add_argument("language", choices=LANGUAGES)
    parser.add_argument(
        "--out", type=Path, required=True, help="for en.combined, the notice is en.NOTICE.txt"
    )
    arguments = parser.parse_args()
    language = LANGUAGES[arguments.language]
    output_path: Path = arguments.out

    for package in language.packages:
        if not package.is_dir():
            sys.exit(f"{package} is missing: run npm install")

    gc.disable()  # Collections would scan millions of small objects and free none of them.
    vocabulary_path = get_vocabulary_path(language)
    try:
        frequencies = parse_vocabulary(language, vocabulary_path.read_bytes())
        notice = format_notice(language, get_license_path(language).read_text(encoding="utf-8"))
    except (OSError, ValueError) as error:
        sys.exit(
            f"{vocabulary_path}: {error}. To create this file, run"
            f" python -m anyswipe_training.lexicon.train {language.code}"
        )
    output_path.parent.mkdir(parents=True, exist_ok=True)
    output_path.with_suffix(".NOTICE.txt").write_text(notice, encoding="utf-8")
    output_path.write_text(format_combined_file(language, frequencies), encoding="utf-8")
    print(f"Wrote {len(frequencies):,} words to {output_path}", file=sys.stderr)


if __name__ == "__main__":
    main()
