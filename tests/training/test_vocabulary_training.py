"""Trains vocabularies on small tables of frequencies and counts."""

from dataclasses import replace

import pytest
import wordfreq

from anyswipe_training.lexicon.languages import LANGUAGES, Language
from anyswipe_training.lexicon.train.dictionary import Dictionary
from anyswipe_training.lexicon.train.text_counts import SourceCounts, combine_sources
from anyswipe_training.lexicon.train.tokens import load_token_frequencies
from anyswipe_training.lexicon.train.vocabulary import train_vocabulary
from anyswipe_training.lexicon.vocabulary_file import (
    get_vocabulary_path,
    parse_vocabulary,
    serialize_vocabulary,
)


def train_zipfs(
    code: str,
    token_zipfs: dict[str, float],
    counts: dict[str, float] | None = None,
    initial_counts: dict[str, float] | None = None,
    has_dictionary: bool = True,
) -> dict[str, float]:
    """`counts` are occurrences inside a sentence, and `initial_counts` are those at its start."""
    language = replace(LANGUAGES[code], spellings="")
    sources = [SourceCounts(counts or {}, counts or {}), SourceCounts(initial_counts or {}, {})]
    return train_vocabulary(
        language,
        {token: 10 ** (zipf - 9) for token, zipf in token_zipfs.items()},
        combine_sources(language, sources),
        Dictionary(language.dictionaries if has_dictionary else (), language),
    )


def test_misspellings_are_separated_from_names_without_text() -> None:
    tokens = {"receive": 5, "recieve": 3, "don't": 6, "dont": 5, "table": 3, "tottenham": 3}
    assert list(train_zipfs("en", tokens)) == ["don't", "receive", "table", "Tottenham"]


def test_other_alphabets_and_stray_letters_are_excluded() -> None:
    tokens = {"я": 7, "ещё": 6.5, "москва": 6, "нигерия": 5, "сша": 4.5, "ы": 4, "the": 4}
    assert list(train_zipfs("ru", tokens)) == ["я", "ещё", "Москва", "Нигерия", "США"]


def test_word_without_its_accent_is_merged_unless_it_is_valid() -> None:
    tokens = {"está": 6, "esta": 5.9, "también": 6, "tambien": 6, "madrid": 5}
    assert list(train_zipfs("es", tokens)) == ["también", "está", "esta", "Madrid"]


def test_elisions_and_hyphenated_words_replace_fragments_and_closed_up_words() -> None:
    tokens = {"j": 6.5, "habite": 4.5, "jhabite": 2.5, "qu": 6.5, "il": 7, "beau": 5, "frère": 5}
    counts = {"j'habite": 30, "habite": 10, "qu'il": 3000, "il": 9000, "beau-frère": 8, "beau": 90}
    zipfs = train_zipfs("fr", tokens, counts | {"frère": 90})
    assert {"j'habite", "qu'il", "beau-frère", "beau", "il"} <= zipfs.keys()
    assert not {"j", "qu", "jhabite"} & {spelling.lower() for spelling in zipfs}
    assert zipfs["j'habite"] > zipfs["habite"]


def test_case_shares_follow_the_text_inside_sentences() -> None:
    tokens = {"sie": 8.3, "und": 8.7, "haus": 7.3}
    counts = {"sie": 3000, "Sie": 1000, "und": 9000, "Und": 20, "Haus": 400}
    zipfs = train_zipfs("de", tokens, counts, {"Und": 9000}, has_dictionary=False)
    assert zipfs.keys() == {"und", "sie", "Sie", "Haus"}
    assert 10 ** (zipfs["sie"] - zipfs["Sie"]) == pytest.approx(3, rel=0.05)


def test_case_and_sharp_s_of_unseen_words_follow_similar_words() -> None:
    stems = ["bahn", "wald", "berg", "see", "burg", "feld", "haupt", "markt", "dorf", "ring"]
    counts = {f"{stem.capitalize()}straße": 2.0 for stem in stems}
    counts |= {f"{stem}ähnlich": 2 for stem in stems} | {"Wasser": 9, "und": 100_000}
    tokens = dict.fromkeys(["gartenstrasse", "gartenähnlich", "wassern"], 4.0) | {"und": 9}
    zipfs = train_zipfs("de", tokens, counts, has_dictionary=False)
    assert {"Gartenstraße", "gartenähnlich"} <= zipfs.keys()
    assert "wassern" in map(str.lower, zipfs)


def test_name_that_dominates_the_text_stays_near_its_wordfreq_frequency() -> None:
    tokens = {"the": 7.7, "boston": 4.5, "house": 5.7}
    zipfs = train_zipfs("en", tokens, {"the": 900_000, "Boston": 100_000, "house": 500})
    assert zipfs["Boston"] < 4.5 + 0.6 < zipfs["house"]


def test_missing_inflections_are_generated_if_valid() -> None:
    tokens = {
        stem + ending: 5.0
        for stem in ("kalem", "şehir", "defter", "öğretmen")
        for ending in ("", "ler", "lerde", "lerden")
    }
    zipfs = train_zipfs("tr", tokens | {"köprü": 5, "köprüler": 5, "okul": 5})
    assert zipfs["köprülerden"] < zipfs["köprüler"] - 2
    assert "okuller" not in zipfs


def test_english_text_is_discounted_from_dutch_frequencies() -> None:
    discounted = load_token_frequencies(LANGUAGES["nl"])
    original = wordfreq.get_frequency_dict("nl")
    assert discounted["the"] < original["the"] / 5
    assert discounted["in"] == pytest.approx(original["in"], rel=0.05)


def test_language_without_text_or_dictionary_reproduces_its_committed_vocabulary() -> None:
    language: Language = LANGUAGES["fil"]
    text, dictionary = combine_sources(language, []), Dictionary((), language)
    zipfs = train_vocabulary(language, load_token_frequencies(language), text, dictionary)
    expected = parse_vocabulary(language, get_vocabulary_path(language).read_bytes())
    assert parse_vocabulary(language, serialize_vocabulary(language, zipfs)) == expected
