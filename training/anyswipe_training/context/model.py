"""Trains one language's context model with the core's trainer, and writes it with its license."""

import gzip
from pathlib import Path

import anyswipe_native as native

from anyswipe_training.context.corpus import Source, format_credits, is_stock_name, read_sentences


def get_max_compressed_bytes(language: str) -> int:
    return 1_200_000 if language == "en" else 600_000


def train_context_model(language: str, sources: list[Source], max_compressed_bytes: int) -> bytes:
    texts = [("\n".join(read_sentences(s)), s.weight, s.is_cased) for s in sources]
    corpus = native.TextCorpus(texts, language)
    stock_names = [spelling for spelling, *_ in corpus.list_words() if is_stock_name(spelling)]
    # English has few words with the same swipe, and a higher priority costs it accuracy.
    priority = 3 if language == "en" else 8
    # The trainer only estimates the size after gzip, to within a few percent.
    budget = 0.985 * max_compressed_bytes
    while True:
        model: bytes = corpus.train_context_model(int(budget), stock_names, priority)
        size = len(gzip.compress(model))
        if size <= max_compressed_bytes:
            return model
        budget *= 0.99 * max_compressed_bytes / size


def format_license(language: str, sources: list[Source]) -> str:
    return (
        f"{language}.context is a statistical model of word sequences. It is licensed under\n"
        "Creative Commons Attribution-ShareAlike 4.0 International (CC BY-SA 4.0).\n\n"
        "It was trained on these texts, which were filtered, weighted and tokenized:\n\n"
        f"{format_credits(sources)}"
    )


def write_context_model(language: str, sources: list[Source], output_directory: Path) -> int:
    """Writes LANGUAGE.context and its license, and returns the model's size after gzip."""
    model = train_context_model(language, sources, get_max_compressed_bytes(language))
    (output_directory / f"{language}.context").write_bytes(model)
    (output_directory / f"{language}.context.LICENSE.txt").write_text(
        format_license(language, sources), encoding="utf-8"
    )
    return len(gzip.compress(model))
