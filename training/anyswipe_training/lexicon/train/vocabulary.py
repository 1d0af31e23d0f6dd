"""Selects a language's spellings and estimates their frequencies."""

import math
import re
from collections.abc import Mapping
from operator import itemgetter

from anyswipe_training.lexicon.languages import Language
from anyswipe_training.lexicon.profanity import compile_word_pattern
from anyswipe_training.lexicon.train.casing import CaseAssigner
from anyswipe_training.lexicon.train.dictionary import Dictionary
from anyswipe_training.lexicon.train.frequencies import limit_counts, mix_frequencies
from anyswipe_training.lexicon.train.inflections import generate_inflections
from anyswipe_training.lexicon.train.misspellings import MisspellingDetector
from anyswipe_training.lexicon.train.spelling import create_word_pattern
from anyswipe_training.lexicon.train.text_counts import TextCounts
from anyswipe_training.lexicon.train.tokens import distribute_token_frequencies
from anyswipe_training.lexicon.train.variants import VariantMerger

MIN_FREQUENCY = 8e-9
# wordfreq's small tables end at 1e-6, and lack many inflections. Its large tables end at 1e-8.
SMALL_TABLE_CUTOFF, LARGE_TABLE_CUTOFF = 1e-6, 1e-8
MIN_LARGE_TABLE_SIZE = 100_000
# Every letter occurs alone in wordfreq, so a one-letter word must be frequent.
MIN_LETTER_FREQUENCY_IN_TEXT = 3e-4
MIN_LETTER_FREQUENCY_WITHOUT_TEXT = 6e-4
# A word is not a misspelling if the text has this count, and this fraction of its expected count.
MIN_ATTESTED_COUNT = 1.5
MIN_ATTESTED_FRACTION = 0.5
# A possessive that is rarer would only compete with the plural's identical swipe.
MIN_POSSESSIVE_FREQUENCY = 2e-7
# Short names and abbreviations lie close to the paths of common words, and are rarely swiped.
SHORT_NAME_FACTORS = {2: 0.3, 3: 0.4, 4: 0.6}
MAX_OBSCURE_NAME_FREQUENCY = 1e-5
TRIPLE_LETTER_PATTERN = re.compile(r"(.)\1\1")


def train_vocabulary(
    language: Language,
    token_frequencies: Mapping[str, float],
    text: TextCounts,
    dictionary: Dictionary,
) -> dict[str, float]:
    """Maps each spelling to its Zipf frequency."""
    is_large = len(token_frequencies) >= MIN_LARGE_TABLE_SIZE
    cutoff = LARGE_TABLE_CUTOFF if is_large else SMALL_TABLE_CUTOFF
    word_pattern = create_word_pattern(language, text.words or token_frequencies)
    counts = {word: count for word, count in text.words.items() if word_pattern.fullmatch(word)}
    priors = distribute_token_frequencies(language, token_frequencies, counts)
    excluded = _find_fragments(priors, counts) | set(language.misspellings.split())
    priors = {w: f for w, f in priors.items() if w not in excluded and word_pattern.fullmatch(w)}
    counts = {word: count for word, count in counts.items() if word not in excluded}
    text = limit_counts(TextCounts(counts, text.spellings), priors, cutoff)

    frequencies = mix_frequencies(
        priors, text.words, dictionary, cutoff, language.demotion_strength
    )
    frequencies = VariantMerger(dictionary, priors, text.words).merge(language, frequencies)
    frequencies = {word: f for word, f in frequencies.items() if f >= MIN_FREQUENCY}
    for word in _find_misspellings(language, frequencies, priors, text.words, dictionary):
        del frequencies[word]
    spellings = CaseAssigner(language, dictionary, text).assign_cases(frequencies)
    if dictionary.is_complete and not is_large:
        # The profanity patterns would miss many generated forms.
        offensive_pattern = compile_word_pattern(f"{language.swearing} {language.slurs}")
        sources = {w: f * (not offensive_pattern.match(w)) for w, f in frequencies.items()}
        inflections = generate_inflections(sources, dictionary, cutoff)
        spellings |= {w: f for w, f in inflections.items() if word_pattern.fullmatch(w)}

    _apply_listed_spellings(language, spellings, token_frequencies)
    zipfs = {}
    ranked = sorted(spellings.items(), key=itemgetter(1), reverse=True)
    for spelling, frequency in ranked[: language.max_word_count]:
        factor = SHORT_NAME_FACTORS.get(len(spelling), 1) ** language.demotion_strength
        is_obscure = factor < 1 and spelling[0].isupper() and frequency < MAX_OBSCURE_NAME_FREQUENCY
        if language.nouns_have_capitals and dictionary.is_valid(spelling):
            is_obscure = False
        zipfs[spelling] = _compute_zipf(frequency * factor if is_obscure else frequency)
    return zipfs


def _compute_zipf(frequency: float) -> float:
    return math.log10(frequency) + 9


def _find_fragments(priors: Mapping[str, float], counts: Mapping[str, float]) -> set[str]:
    """Returns the tokens that occur only inside words, and the letters that are not words."""
    total = sum(counts.values())

    def is_stray_letter(word: str) -> bool:
        if len(word) != 1 or "가" <= word <= "힣":
            return False
        if total:
            return counts.get(word, 0) < MIN_LETTER_FREQUENCY_IN_TEXT * total
        return priors[word] < MIN_LETTER_FREQUENCY_WITHOUT_TEXT

    return {w for w in {**priors, **counts} if priors.get(w) == 0 or is_stray_letter(w)}


def _find_misspellings(
    language: Language,
    frequencies: Mapping[str, float],
    priors: Mapping[str, float],
    counts: Mapping[str, float],
    dictionary: Dictionary,
) -> list[str]:
    total = sum(counts.values())
    min_fraction = MIN_ATTESTED_FRACTION if dictionary.is_complete else 0
    known_zipfs = {
        word: _compute_zipf(priors.get(word) or frequency)
        for word, frequency in frequencies.items()
        if dictionary.find_spellings(word)
        or counts.get(word, 0)
        >= max(MIN_ATTESTED_COUNT, min_fraction * total * priors.get(word, 0))
    }
    # Without a dictionary, a rare inflection cannot be told from a misspelling of a frequent one.
    detector = MisspellingDetector(known_zipfs) if language.dictionaries else None

    def is_misspelling(word: str) -> bool:
        if language.code == "en" and word.endswith("'s"):
            is_rare = priors.get(word, 0) < MIN_POSSESSIVE_FREQUENCY and word not in counts
            has_plural = dictionary.is_valid(word[:-2] + "s")
            return (is_rare and has_plural) or word[:-2] not in frequencies
        # Names often occur with the possessive suffix, but misspellings rarely do.
        if word in known_zipfs or f"{word}'s" in priors:
            return False
        if TRIPLE_LETTER_PATTERN.search(word):
            return bool(known_zipfs)  # With no source to confirm it, Filipino "maaari" is kept.
        if language.code == "en" and "'" in word:
            return word not in counts and not word.startswith(("o'", "d'"))
        zipf = _compute_zipf(priors.get(word) or frequencies[word])
        return detector is not None and len(word) > 2 and detector.is_misspelling(word, zipf)

    return list(filter(is_misspelling, frequencies))


def _apply_listed_spellings(
    language: Language, spellings: dict[str, float], token_frequencies: Mapping[str, float]
) -> None:
    """Removes `language.misspellings`, and replaces the other cases of each word in
    `language.spellings`. A word such as "po'" also replaces its token, "po"."""
    for misspelling in language.misspellings.split():
        spellings.pop(misspelling, None)
    for listed in language.spellings.split():
        token = language.lower(listed).strip("'")
        cases = {token, language.capitalize(token), language.upper(token)}
        frequency = sum(spellings.pop(spelling, 0) for spelling in sorted(cases))
        spellings[listed] = max(frequency, token_frequencies.get(token, 0) / 2, MIN_FREQUENCY)
