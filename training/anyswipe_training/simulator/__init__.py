"""Trains the generative swipe model that cross-checks the layout score."""
