"""Decides whether a new note makes an old one untrue."""
