"""The fitted weights, and the code that applies them."""
