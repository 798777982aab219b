"""Fits a weight profile to sentences that people have rated."""
