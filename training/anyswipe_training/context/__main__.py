"""Trains the vocabularies and context models of the built-in languages from running text."""

import argparse
import os
import sys
from pathlib import Path

from anyswipe_training.context.corpus import list_sources
from anyswipe_training.context.model import write_context_model
from anyswipe_training.lexicon.languages import LANGUAGES
from anyswipe_training.lexicon.train.writer import write_vocabulary

DEFAULT_OUTPUT_DIRECTORY = Path(__file__).parents[3] / "models" / "languages"


def main() -> None:
    parser = argparse.ArgumentParser("python -m anyswipe_training.context", description=__doc__)
    parser.add_argument("languages", nargs="*", metavar="LANGUAGE", help="default: all")
    parser.add_argument(
        "--data",
        type=Path,
        default=os.environ.get("ANYSWIPE_DATA"),
        required="ANYSWIPE_DATA" not in os.environ,
        help="the directory that holds text/; default: ANYSWIPE_DATA",
    )
    parser.add_argument("--out", type=Path, default=DEFAULT_OUTPUT_DIRECTORY, metavar="DIRECTORY")
    arguments = parser.parse_args()

    try:
        sources = list_sources(arguments.data / "text")
        languages = arguments.languages or sorted({*LANGUAGES, *sources})
        if unknown := sorted(set(languages) - {*LANGUAGES, *sources}):
            parser.error(f"no text for {', '.join(unknown)}; expected {', '.join(sorted(sources))}")
        arguments.out.mkdir(parents=True, exist_ok=True)
        for index, language in enumerate(languages, 1):
            print(f"[{index}/{len(languages)}] {language}", file=sys.stderr)
            if language in LANGUAGES:
                write_vocabulary(language, sources.get(language, []), arguments.out)
            if language in sources:
                size = write_context_model(language, sources[language], arguments.out)
                print(f"Wrote the context model: {size:,} bytes after gzip", file=sys.stderr)
    except (OSError, ValueError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
