"""Politeness Weight: a score for each turn, the profiles that shape it, and their calibration."""
