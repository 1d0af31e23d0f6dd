"""Builds a language's word list from wordfreq and a trained vocabulary in models/languages."""
