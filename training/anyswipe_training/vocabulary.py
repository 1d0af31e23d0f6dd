"""Samples the words of warped and simulated swipes from wordfreq."""

import random
import re
import unicodedata

import wordfreq

# French and AZERTY are excluded from training, so that they can measure generalization.
VOCABULARY_LANGUAGES = ("en", "de", "es", "it", "nl", "pl", "fi", "tr")
WORDS_PER_LANGUAGE = 80_000


def load_ascii_words(language: str, count: int) -> dict[str, float]:
    """Returns the `count` most frequent words with their frequencies. Accents are removed, and
    words with letters outside a-z or with more than 20 letters are skipped."""
    words: dict[str, float] = {}
    for word, frequency in wordfreq.get_frequency_dict(language).items():
        unaccented = "".join(
            letter
            for letter in unicodedata.normalize("NFD", word)
            if not unicodedata.combining(letter)
        )
        if unaccented.isascii() and unaccented.isalpha() and len(unaccented) <= 20:
            words.setdefault(unaccented, frequency)
        if len(words) == count:
            break
    return words


def sample_words(words: dict[str, float], count: int, seed: int) -> list[str]:
    """Samples words in proportion to frequency^0.7, so that rare and long words also occur."""
    weights = [frequency**0.7 for frequency in words.values()]
    return random.Random(seed).choices(list(words), weights, k=count)


def find_doubled_letter_pairs(words: dict[str, float]) -> dict[str, float]:
    """Returns pairs of words that differ only by a doubled letter. Only a loop or a dwell
    distinguishes them, and they are too rare to learn that without oversampling."""
    pairs = ((word, re.sub(r"(.)\1", r"\1", word)) for word in words)
    word_pairs = (pair for pair in pairs if pair[0] != pair[1] and pair[1] in words)
    return {word: words[doubled] for doubled, single in word_pairs for word in (doubled, single)}


def sample_multilingual_vocabulary(seed: int) -> list[str]:
    languages = [load_ascii_words(code, WORDS_PER_LANGUAGE) for code in VOCABULARY_LANGUAGES]
    samples = [sample_words(words, 60_000, seed) for words in languages]
    samples += [sample_words(find_doubled_letter_pairs(words), 5000, seed) for words in languages]
    return [word for sample in samples for word in sample]
