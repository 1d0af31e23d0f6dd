"""Writes models/languages/CODE.words.xz and its license notice for each language."""

import argparse
import sys
from pathlib import Path

from anyswipe_training.context.corpus import list_sources
from anyswipe_training.lexicon.languages import LANGUAGES
from anyswipe_training.lexicon.train.writer import write_vocabulary
from anyswipe_training.lexicon.vocabulary_file import VOCABULARY_DIRECTORY


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m anyswipe_training.lexicon.train", description=__doc__
    )
    parser.add_argument("codes", nargs="+", choices=LANGUAGES)
    parser.add_argument("--text", type=Path, help="the directory with SOURCES.tsv and the text")
    parser.add_argument("--out", type=Path, default=VOCABULARY_DIRECTORY)
    arguments = parser.parse_args()
    try:
        sources = list_sources(arguments.text) if arguments.text else {}
        for code in arguments.codes:
            write_vocabulary(code, sources.get(code, []), arguments.out)
    except OSError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
