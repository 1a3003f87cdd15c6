"""Memories and their versions."""
