"""Converts wordfreq's token frequencies to word frequencies.

wordfreq folds case and ß, and splits hyphenated words, elisions and Korean words into several
tokens. The running text shows which words contain each token, and in what proportions.
"""

import re
import statistics
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Container, Mapping

import wordfreq
from wordfreq.tokens import simple_tokenize

from anyswipe_training.lexicon.languages import Language
from anyswipe_training.lexicon.train.spelling import JOINER_PATTERN, create_normalization_table
from anyswipe_training.lexicon.vocabulary_file import load_tokens

# Words that show how much text of another language wordfreq's data contains.
FOREIGN_MARKER_WORDS = {
    "en": ("the", "and", "you", "with", "that"),
    "ru": ("что", "это", "если", "только", "когда"),
}
# Foreign text is unevenly distributed over words, so its median estimate is scaled by this factor.
FOREIGN_TEXT_FACTOR = 1.5
# The minimum fraction of a word's frequency that remains after the discount.
MIN_NATIVE_FRACTION = 0.03
# The pseudocount of a token's occurrences as a whole word.
STANDALONE_PSEUDOCOUNT = 2.0
# A token that is a whole word in a smaller fraction of its occurrences is a fragment, such as "qu".
MIN_STANDALONE_FRACTION = 0.01
# The numbers of letters before and after "ss" that predict ß, from the most specific context.
SHARP_S_CONTEXTS = ((6, 3), (4, 2), (4, 1), (3, 1), (2, 1))


def load_token_frequencies(language: Language) -> dict[str, float]:
    """Returns wordfreq's frequencies, without the estimated contribution of foreign text."""
    table = create_normalization_table(language)
    frequencies: dict[str, float] = defaultdict(float)
    for token, zipf in zip(*load_tokens(language), strict=True):
        normalized = unicodedata.normalize("NFC", token.translate(table)).strip("\u200c")
        frequencies[normalized] += 10 ** (zipf - 9)
    for code, markers in FOREIGN_MARKER_WORDS.items():
        if code == language.code or not all(word in frequencies for word in markers):
            continue
        foreign = wordfreq.get_frequency_dict(code)
        fraction = statistics.median(frequencies[word] / foreign[word] for word in markers)
        for token in frequencies.keys() & foreign.keys():
            frequencies[token] = max(
                frequencies[token] - FOREIGN_TEXT_FACTOR * fraction * foreign[token],
                frequencies[token] * MIN_NATIVE_FRACTION,
            )
    return dict(frequencies)


def distribute_token_frequencies(
    language: Language, token_frequencies: Mapping[str, float], counts: Mapping[str, float]
) -> dict[str, float]:
    """Divides each token's frequency among the lower-case words in `counts` that contain it, and
    the token itself. A word of several tokens is estimated from the rarest one in the text."""
    word_tokens = {word: _split_word(language, word, token_frequencies) for word in counts}
    token_counts: dict[str, float] = defaultdict(float)
    for word, tokens in word_tokens.items():
        for token in tokens:
            token_counts[token] += counts[word]

    sharp_s_restorer = SharpSRestorer(counts)
    frequencies = {}
    for token, frequency in token_frequencies.items():
        word = sharp_s_restorer.restore(token)
        total = token_counts.get(token, 0) + STANDALONE_PSEUDOCOUNT
        fraction = min((counts.get(word, 0) + STANDALONE_PSEUDOCOUNT) / total, 1)
        frequencies[word] = frequency * fraction if fraction >= MIN_STANDALONE_FRACTION else 0
    for word, tokens in word_tokens.items():
        if len(tokens) > 1 or word not in frequencies:
            token = min(tokens, key=token_counts.__getitem__)
            total = token_counts[token] + STANDALONE_PSEUDOCOUNT
            if token in token_frequencies:
                frequencies[word] = token_frequencies[token] * counts[word] / total
    return frequencies


def _split_word(language: Language, word: str, vocabulary: Container[str]) -> list[str]:
    """Returns the tokens under which wordfreq counts `word`."""
    folded = word.replace("ß", "ss").replace("\u064b", "")
    if language.code == "ko":
        return _split_morphemes(folded, vocabulary)
    if not JOINER_PATTERN.search(folded):
        return [folded]
    tokens = simple_tokenize(folded)
    return [re.sub("σ$", "ς", token) for token in tokens] or [folded]


def _split_morphemes(word: str, vocabulary: Container[str]) -> list[str]:
    """Approximates a morphological analyzer by repeatedly removing the longest known prefix."""
    if not word:
        return []
    length = next((n for n in range(len(word), 1, -1) if word[:n] in vocabulary), 1)
    return [word[:length], *_split_morphemes(word[length:], vocabulary)]


class SharpSRestorer:
    """Replaces "ss" with ß wherever the text usually has ß between the same letters."""

    def __init__(self, counts: Mapping[str, float]) -> None:
        self._votes: Counter[tuple[str, str]] = Counter()
        if any("ß" in word for word in counts):
            for word, count in counts.items():
                for match in re.finditer("ß|ss", word):
                    for context in self._get_contexts(match):
                        self._votes[context] += round(count + 1) * (1 if match[0] == "ß" else -1)

    def restore(self, token: str) -> str:
        return re.sub("ss", self._choose_spelling, token) if "ss" in token else token

    def _choose_spelling(self, match: re.Match[str]) -> str:
        votes = (self._votes[context] for context in self._get_contexts(match))
        return "ß" if next(filter(None, votes), 0) > 0 else "ss"

    @staticmethod
    def _get_contexts(match: re.Match[str]) -> list[tuple[str, str]]:
        before, after = f"^{match.string[: match.start()]}", f"{match.string[match.end() :]}$"
        return [(before[-left:], after[:right]) for left, right in SHARP_S_CONTEXTS]
