"""Plain-text transcripts and captions."""
