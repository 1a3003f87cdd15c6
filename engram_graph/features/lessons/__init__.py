"""Lessons: how far a note is believed and followed, and how it earns that."""
