"""Divides each lower-case word's frequency among its cased spellings, such as sie and Sie."""

import re
from collections.abc import Mapping

import wordfreq

from anyswipe_training.lexicon.languages import NAME_DICTIONARY, Language
from anyswipe_training.lexicon.train.case_model import Case, CaseModel, get_case
from anyswipe_training.lexicon.train.dictionary import Dictionary
from anyswipe_training.lexicon.train.text_counts import TextCounts
from anyswipe_training.lexicon.train.variants import find_elided_prefixes

# The weight of the predicted case against the evidence in `TextCounts.spellings`, for a word that
# the dictionary has in lower case and for any other.
VALID_PREDICTION_WEIGHT = 1.5
PREDICTION_WEIGHT = 0.7
# The factor for the evidence of a lower-case spelling that the dictionary rejects: "london".
INVALID_EVIDENCE_FACTOR = 0.15
# The minimum share of a spelling other than the most frequent, if the dictionary lists it or not.
MIN_LISTED_SHARE = 0.02
MIN_UNLISTED_SHARE = 0.12
# A listed spelling with this much evidence is kept at any share: "IT" is rare only beside "it".
MIN_EVIDENCE = 6.0
# The minimum share of an unlisted spelling that has MIN_EVIDENCE.
MIN_ATTESTED_SHARE = 0.035
# A spelling other than the most frequent must have this frequency or this share.
MIN_SECONDARY_FREQUENCY = 2e-7
MIN_RARE_SHARE = 0.35
# Words with more evidence are unlike those whose case must be predicted.
MAX_EXAMPLE_EVIDENCE = 10.0
# Words with an apostrophe are names, as in Turkish, if the text capitalizes this fraction of them.
MIN_APOSTROPHE_NAME_FRACTION = 0.85
# Without text, a short word of this frequency is not an abbreviation, such as Filipino "ng".
MIN_FUNCTION_WORD_FREQUENCY = 1e-4
NAME_PREFIX_PATTERN = re.compile("(mc|o')(.{4,})")


class CaseAssigner:
    def __init__(self, language: Language, dictionary: Dictionary, text: TextCounts) -> None:
        self._language = language
        self._dictionary = dictionary
        self._evidence = text.spellings
        self._elided_prefixes = tuple(find_elided_prefixes(text.words))
        self._usual_spellings = {
            word: max(evidence, key=evidence.__getitem__)
            for word, evidence in text.spellings.items()
        }
        capitals = [s[0].isupper() for s in self._usual_spellings.values() if "'" in s]
        self._apostrophe_marks_names = sum(capitals) > MIN_APOSTROPHE_NAME_FRACTION * max(
            len(capitals), 1000
        )

    def assign_cases(self, frequencies: Mapping[str, float]) -> dict[str, float]:
        """Converts the frequencies of lower-case words to those of spellings."""
        predictions = self._predict_spellings(frequencies)
        spelling_frequencies = {}
        # A word with an apostrophe or hyphen follows its parts, which are shorter.
        for word in sorted(frequencies, key=len):
            is_function_word = len(word) <= 3 and frequencies[word] >= MIN_FUNCTION_WORD_FREQUENCY
            is_lower = is_function_word and not self._evidence
            weights = self._weigh_spellings(word, {word: 1} if is_lower else predictions.get(word))
            usual = self._usual_spellings[word] = max(weights, key=weights.__getitem__)
            frequency, total = frequencies[word], sum(weights.values())
            secondary = {
                spelling: frequency * weight / total
                for spelling, weight in weights.items()
                if spelling != usual and self._is_in_use(word, spelling, weight / total, frequency)
            }
            spelling_frequencies[usual] = frequency - sum(secondary.values())
            spelling_frequencies |= secondary
        return spelling_frequencies

    def _weigh_spellings(self, word: str, prediction: dict[str, float] | None) -> dict[str, float]:
        listed = self._dictionary.find_spellings(word)
        weight = VALID_PREDICTION_WEIGHT if word in listed else PREDICTION_WEIGHT
        weights = {s: weight * p for s, p in (prediction or {self._join_parts(word): 1}).items()}
        is_name = listed and word not in listed and self._dictionary.is_complete
        for spelling, evidence in self._evidence.get(word, {}).items():
            factor = INVALID_EVIDENCE_FACTOR if is_name and spelling == word else 1
            weights[spelling] = weights.get(spelling, 0) + factor * evidence
        return weights

    def _is_in_use(self, word: str, spelling: str, share: float, frequency: float) -> bool:
        """Returns whether to keep a `spelling` that is not the most frequent one of `word`."""
        evidence = self._evidence.get(word, {}).get(spelling, 0)
        is_listed = spelling in self._dictionary.find_spellings(word)
        if share >= MIN_RARE_SHARE and is_listed and spelling == word:
            return True
        if share * frequency < MIN_SECONDARY_FREQUENCY:
            return False
        if len(word) == 1 or not (evidence or (is_listed and self._evidence)):
            return share >= MIN_RARE_SHARE
        if not is_listed:
            return share >= (MIN_ATTESTED_SHARE if evidence >= MIN_EVIDENCE else MIN_UNLISTED_SHARE)
        is_symbol = len(word) == 2 and get_case(spelling) == Case.CAPITALIZED  # In, He
        return share >= MIN_LISTED_SHARE or (evidence >= MIN_EVIDENCE and not is_symbol)

    def _join_parts(self, word: str) -> str:
        """Returns a spelling such as "l'Europe", "John's" or "U-Bahn" from those of its parts."""
        if "-" in word:
            return "-".join(self._usual_spellings.get(part, part) for part in word.split("-"))
        first, apostrophe, rest = word.partition("'")
        if not apostrophe:
            return word
        if NAME_PREFIX_PATTERN.fullmatch(word) and first == "o":
            return self._capitalize_name(word)
        if word.startswith(self._elided_prefixes):
            return f"{first}'{self._usual_spellings.get(rest, rest)}"
        spelling = f"{self._usual_spellings.get(first, first)}'{rest}"
        return self._language.capitalize(spelling) if self._apostrophe_marks_names else spelling

    def _capitalize_name(self, word: str) -> str:
        for spelling in self._dictionary.find_spellings(word):
            if get_case(spelling) == Case.CAPITALIZED:
                return spelling
        match = NAME_PREFIX_PATTERN.fullmatch(word)
        return "".join(map(self._language.capitalize, match.groups() if match else [word]))

    def _predict_spellings(self, frequencies: Mapping[str, float]) -> dict[str, dict[str, float]]:
        """Returns the probability of each case for the words whose case is in doubt."""
        language, dictionary = self._language, self._dictionary
        words = [
            word
            for word in frequencies
            if word.isalpha()
            and word.islower()
            and not (dictionary.is_complete and dictionary.find_spellings(word) == (word,))
        ]
        if not words:
            return {}
        known_cases = {
            word: get_case(spellings[0])
            for word in frequencies
            if (spellings := dictionary.find_spellings(word))
        } | {word: get_case(spelling) for word, spelling in self._usual_spellings.items()}
        is_english = language.code == "en"
        foreign = wordfreq.get_frequency_dict("nl" if is_english else "en")
        native = wordfreq.get_frequency_dict(language.code)
        ratios = {w: foreign[w] / native[w] for w in words if w in foreign and w in native}
        has_names = any(package.name == NAME_DICTIONARY for package in language.packages)
        name_dictionary = Dictionary([NAME_DICTIONARY] * (has_names and not is_english), language)
        examples = {
            word: evidence
            for word, evidence in self._evidence.items()
            if sum(evidence.values()) <= MAX_EXAMPLE_EVIDENCE
        }
        model = CaseModel(dictionary, name_dictionary, known_cases, ratios)
        probabilities = model.predict(words, examples)
        name_dictionary.close()
        return {
            word: {language.upper(word): upper, self._capitalize_name(word): name, word: lower}
            for word, (lower, name, upper) in zip(words, probabilities, strict=True)
        }
