"""The parts of the Calls page."""
