"""Trains a language's vocabulary from wordfreq, running text and spelling dictionaries."""
