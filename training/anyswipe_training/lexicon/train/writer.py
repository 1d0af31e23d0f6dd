"""Trains one language's vocabulary from text files, and writes it with its license notice."""

import sys
from pathlib import Path

from anyswipe_training.context.corpus import Source, count_words, format_credits, is_stock_name
from anyswipe_training.lexicon.languages import LANGUAGES
from anyswipe_training.lexicon.train.dictionary import Dictionary
from anyswipe_training.lexicon.train.text_counts import SourceCounts, combine_sources
from anyswipe_training.lexicon.train.tokens import load_token_frequencies
from anyswipe_training.lexicon.train.vocabulary import train_vocabulary
from anyswipe_training.lexicon.vocabulary_file import (
    get_license_path,
    get_vocabulary_path,
    serialize_vocabulary,
)

STOCK_NAME_WEIGHT = 0.1
LICENSE_TEMPLATE = """\
{file} is data under the Creative Commons Attribution-ShareAlike 4.0 International licence
(CC BY-SA 4.0, https://creativecommons.org/licenses/by-sa/4.0/). It stores spellings and estimated
frequencies, and no sentences. Its sources are:

- wordfreq, by Robyn Speer. License: CC BY-SA 4.0.
"""


def write_vocabulary(code: str, sources: list[Source], output_directory: Path) -> None:
    language = LANGUAGES[code]
    print(f"Training the {code} vocabulary on {len(sources)} text files", file=sys.stderr)
    text = combine_sources(language, map(_count_source, sources))
    dictionary = Dictionary(language.dictionaries, language)
    zipfs = train_vocabulary(language, load_token_frequencies(language), text, dictionary)
    dictionary.close()

    output_directory.mkdir(parents=True, exist_ok=True)
    path = get_vocabulary_path(language, output_directory)
    byte_count = path.write_bytes(serialize_vocabulary(language, zipfs))
    notice = LICENSE_TEMPLATE.format(file=path.name) + format_credits(sources)
    for package in language.packages:
        notice += f"- The npm package {package.name}, under the license in {code}.NOTICE.txt.\n"
    get_license_path(language, output_directory).write_text(notice, encoding="utf-8")
    print(f"Wrote {len(zipfs):,} words to {path}: {byte_count:,} bytes", file=sys.stderr)


def _count_source(source: Source) -> SourceCounts:
    counts, cased_counts = {}, {}
    words = count_words(source)
    if source.language == "tr":
        # A name's suffix follows an apostrophe, but the dictionary accepts many closed-up forms.
        for spelling in [s for s in words if "'" in s and s[0].isupper()]:
            closed_up = spelling.replace("'", "")
            if closed_up in words and words[closed_up].count < words[spelling].count:
                del words[closed_up]
    for spelling, word in words.items():
        weight = STOCK_NAME_WEIGHT if source.name == "tatoeba" and is_stock_name(spelling) else 1
        counts[spelling] = source.weight * weight * word.count
        if word.cased_count:
            cased_counts[spelling] = source.weight * weight * word.cased_count
    return SourceCounts(counts, cased_counts)
