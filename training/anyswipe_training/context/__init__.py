"""Prepares running text, and trains the context models on it."""
