"""Matches words against a language's patterns of swear words and slurs."""

import re


def compile_word_pattern(patterns: str) -> re.Pattern[str]:
    """Returns a pattern whose `match` accepts a lower-case word if one of the whitespace-separated
    `patterns` matches all of it, or a part between apostrophes, hyphens or non-joiners."""
    alternatives = "|".join(patterns.split()) or "(?!)"
    return re.compile(f"(?:[^-'\u200c]*+[-'\u200c])*?(?:{alternatives})(?![^-'\u200c])")
