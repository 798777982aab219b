"""The parts of the Coaching page."""
