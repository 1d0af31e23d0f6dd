"""Selects the lexicon with which each language of a corpus is evaluated."""

from collections import Counter
from collections.abc import Sequence

import anyswipe_native as native

from anyswipe_training.data import load_lexicon
from anyswipe_training.finetune.corpus import Corpus, DonatedSwipe, get_base_language
from anyswipe_training.swipes import ROOT

type Lexicons = dict[str, native.Lexicon]


def choose_lexicons(corpus: Corpus, lexicon_options: Sequence[str]) -> Lexicons:
    """Each of `lexicon_options` is LANGUAGE=FILE, or FILE as the default for all languages.
    A language with no lexicon and no training words is omitted from the result."""
    files = {}
    for option in lexicon_options:
        language, _, file = option.partition("=") if "=" in option else ("", "", option)
        files[language and get_base_language(language)] = file
    corpus_languages = {s.language for s in (*corpus.train, *_get_held_out_swipes(corpus))}
    if unknown_languages := files.keys() - {""} - corpus_languages:
        raise ValueError(f'--lexicon: no row is in the language "{min(unknown_languages)}"')
    built_in_languages = {file.stem for file in (ROOT / "build/assets/lexicons").glob("*.lexicon")}

    lexicons = {}
    for language in sorted({swipe.language for swipe in _get_held_out_swipes(corpus)}):
        if lexicon_file := files.get(language, files.get("")):
            lexicons[language], source = load_lexicon(lexicon_file), lexicon_file
        elif language in built_in_languages:
            lexicons[language], source = load_lexicon(language), "the built-in lexicon"
        elif words := _count_training_words(corpus, language):
            lines = "".join(f"{word}\t{count}\n" for word, count in words.items())
            lexicons[language] = native.Lexicon(lines.encode())
            source = f"its {len(words):,} training words; pass a full lexicon with --lexicon"
        else:
            source = "no lexicon and no training words, so all its swipes count as errors"
        print(f"{language}: {source}", flush=True)
    return lexicons


def _get_held_out_swipes(corpus: Corpus) -> list[DonatedSwipe]:
    return corpus.dev + corpus.test


def _count_training_words(corpus: Corpus, language: str) -> Counter[str]:
    """Counts the words of the train split only, so that held-out labels cannot leak."""
    words = (native.normalize_token(s.word) for s in corpus.train if s.language == language)
    return Counter(word for word in words if any(map(str.isalpha, word)) and len(word) <= 64)
