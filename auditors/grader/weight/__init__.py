"""Politeness Weight: the markers of each turn, and its score."""
