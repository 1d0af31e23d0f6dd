"""Trains the ranker, which rescores the N-best words of a swipe, and fits the score weights."""
