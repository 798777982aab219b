"""From the user's paths and uploads to streams of bytes or text."""
