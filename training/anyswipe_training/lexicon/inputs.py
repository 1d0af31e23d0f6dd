"""Writes DIRECTORY/CODE.inputs for each language, and prints the language codes.

The file describes every input of the language's word list, except its vocabulary and the code of
this package. The build hashes them all, to rebuild only the word lists whose inputs have changed.
The environment variable ANYSWIPE_LANGUAGES, such as "en fr", selects a subset of the languages.
"""

import os
import sys
from pathlib import Path

from anyswipe_training.lexicon.languages import LANGUAGES
from anyswipe_training.lexicon.output import read_package_title


def main() -> None:
    directory = Path(sys.argv[1])
    directory.mkdir(parents=True, exist_ok=True)
    for code in os.environ.get("ANYSWIPE_LANGUAGES", "").split() or LANGUAGES:
        if not (language := LANGUAGES.get(code)):
            sys.exit(f"ANYSWIPE_LANGUAGES: {code!r} is not one of {' '.join(LANGUAGES)}")
        inputs = (language, [read_package_title(package) for package in language.packages])
        (directory / f"{code}.inputs").write_text(repr(inputs), encoding="utf-8")
        print(code)


if __name__ == "__main__":
    main()
