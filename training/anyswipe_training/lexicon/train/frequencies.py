"""Mixes wordfreq's word frequencies with those of the running text."""

from collections.abc import Mapping

from anyswipe_training.lexicon.train.dictionary import Dictionary
from anyswipe_training.lexicon.train.text_counts import TextCounts

# The text's weight approaches the maximum as the text grows, and is half of it at this size.
MAX_TEXT_WEIGHT = 0.6
HALF_WEIGHT_WORD_COUNT = 50_000
# Subtracted from each count, because a word that occurs once is usually rarer than that suggests.
COUNT_DISCOUNT = 0.6
# The maximum ratio of a frequency in the text to that in wordfreq. It limits the influence of stock
# names, characters in novels and narrow topics.
MAX_NAME_RATIO = 3.0
MAX_WORD_RATIO = 12.0

# A word that no dictionary has in lower case is less frequent in typing than in wordfreq if the
# text has less than this fraction of its expected count. It is then often a name or an error.
EXPECTED_COUNT_FRACTION = 0.3
ATTESTATION_PSEUDOCOUNT = 2.0
MIN_ATTESTATION_FACTOR = 0.25
# The factor for a word that is in neither the dictionary nor the text.
UNKNOWN_WORD_FACTOR = 0.5


def limit_counts(text: TextCounts, priors: Mapping[str, float], cutoff: float) -> TextCounts:
    """Returns `text` with the counts limited by `priors`, which are wordfreq's word frequencies.
    `cutoff` is the frequency of wordfreq's rarest token."""
    total = sum(text.words.values())
    words, spellings = {}, dict(text.spellings)
    for word, count in text.words.items():
        expected = total * max(priors.get(word, 0), cutoff)
        evidence = text.spellings.get(word, {word: 1})
        lower_count = count * evidence.get(word, 0) / sum(evidence.values())
        name_count = count - lower_count
        name_factor = min((MAX_NAME_RATIO * expected + 1) / max(name_count, 1), 1)
        words[word] = min(lower_count, MAX_WORD_RATIO * expected + 1) + name_factor * name_count
        if name_factor < 1 and lower_count:
            spellings[word] = {
                s: e * (1 if s == word else name_factor) for s, e in evidence.items()
            }
    return TextCounts(words, spellings)


def mix_frequencies(
    priors: Mapping[str, float],
    counts: Mapping[str, float],
    dictionary: Dictionary,
    cutoff: float,
    demotion_strength: float,
) -> dict[str, float]:
    """Returns the frequency of each word in `priors` or `counts`. See `limit_counts`."""
    total = sum(counts.values())
    text_weight = MAX_TEXT_WEIGHT * total / (total + HALF_WEIGHT_WORD_COUNT)
    frequencies = {}
    for word in {**priors, **counts}:
        prior, count = priors.get(word, 0), counts.get(word, 0)
        if (spellings := dictionary.find_spellings(word))[:1] != (word,):
            expected = EXPECTED_COUNT_FRACTION * total * prior
            factor = (count + ATTESTATION_PSEUDOCOUNT) / (expected + ATTESTATION_PSEUDOCOUNT)
            prior *= min(max(factor, MIN_ATTESTATION_FACTOR), 1) ** demotion_strength
            if dictionary.is_complete and not spellings and not count:
                prior *= UNKNOWN_WORD_FACTOR**demotion_strength
        if count:
            text_frequency = (count - COUNT_DISCOUNT * min(count, 1)) / total
            text_frequency = min(text_frequency, MAX_WORD_RATIO * max(priors.get(word, 0), cutoff))
            frequencies[word] = text_weight * text_frequency + (1 - text_weight) * prior
        else:
            # A word's absence from the text is evidence only if the text is expected to have it.
            frequencies[word] = prior * (1 - text_weight * total * prior / (total * prior + 1))
    return frequencies
