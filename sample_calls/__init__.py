"""Invented campaigns, and the seeded script that composes them."""
