"""Formats a lexicon as an AOSP .combined file, and formats its license notice."""

import json
from collections.abc import Mapping
from importlib.metadata import version
from operator import itemgetter
from pathlib import Path

from anyswipe_training.lexicon.languages import Language
from anyswipe_training.lexicon.profanity import compile_word_pattern

SWEARING_ATTRIBUTES = ",possibly_offensive=true"
# "slur" is an Anyswipe extension. Other readers ignore it, and still read possibly_offensive.
SLUR_ATTRIBUTES = SWEARING_ATTRIBUTES + ",slur=true"

NOTICE_TEMPLATE = """\
Anyswipe's {name} lexicon

This lexicon is data under the Creative Commons Attribution-ShareAlike 4.0 International licence
(CC BY-SA 4.0, https://creativecommons.org/licenses/by-sa/4.0/). It adapts the sources below: words
were selected, given their case and tagged, and their frequencies were rescaled.

== wordfreq {version} ==

The words and their frequencies come from wordfreq, by Robyn Speer, whose data is under
CC BY-SA 4.0. It draws on Google Books Ngrams, the Leeds Internet Corpus, Wikipedia, ParaCrawl,
OpenSubtitles (through OPUS), statistics of Twitter, and the SUBTLEX word lists by Marc Brysbaert
and colleagues. SUBTLEX is freely available data.
"""


def format_combined_file(language: Language, frequencies: Mapping[str, int]) -> str:
    """`frequencies` maps each spelling to its frequency on AOSP's scale."""
    offensive_pattern = compile_word_pattern(f"{language.swearing} {language.slurs}")
    slur_pattern = compile_word_pattern(language.slurs)
    lines = [_format_header(language)]
    offensive_spellings = set()
    for spelling, frequency in sorted(frequencies.items(), key=itemgetter(1), reverse=True):
        if not offensive_pattern.match(word := language.lower(spelling)):
            lines.append(f" word={spelling},f={frequency}\n")
            continue
        # Dictionaries and edited text omit many swear words, which then resemble names.
        is_guessed_name = word.isalpha() and not language.nouns_have_capitals
        final_spelling = word if is_guessed_name else spelling
        if final_spelling not in offensive_spellings:
            offensive_spellings.add(final_spelling)
            attributes = SLUR_ATTRIBUTES if slur_pattern.match(word) else SWEARING_ATTRIBUTES
            lines.append(f" word={final_spelling},f={frequency}{attributes}\n")
    return "".join(lines)


def format_notice(language: Language, text_notice: str) -> str:
    """`text_notice` credits the running text on which the vocabulary was trained."""
    notice = NOTICE_TEMPLATE.format(name=language.name, version=version("wordfreq"))
    notice += f"\n== The trained vocabulary ==\n\n{text_notice}"
    for package in language.packages:
        # An inflection table has the license of its data in dist/.
        paths = sorted(package.glob("dist/*.txt")) or [package / "license"]
        licenses = "\n".join(path.read_text(encoding="utf-8", errors="replace") for path in paths)
        notice += f"\n== {read_package_title(package)} ==\n\n{licenses}"
    return notice


def read_package_title(package: Path) -> str:
    manifest = json.loads((package / "package.json").read_bytes())
    return f"{manifest['name']} {manifest['version']}"


def _format_header(language: Language) -> str:
    # Header values cannot contain commas.
    notice = (
        "CC BY-SA 4.0. Adapted from wordfreq by Robyn Speer (with data from Wikipedia; Google Books"
        " Ngrams; OpenSubtitles; the freely available SUBTLEX by Marc Brysbaert and colleagues; and"
        f" others) and from the texts and dictionaries in {language.code}.NOTICE.txt."
    )
    composition = f"composition={' '.join(language.composition)}," if language.composition else ""
    return (
        f"dictionary=main:{language.code},locale={language.code},description={language.name},"
        f"version=1,{composition}notice={notice}\n"
    )
