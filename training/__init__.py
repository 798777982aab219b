"""The text and the script that fit the shipped models. Not part of the wheel."""
