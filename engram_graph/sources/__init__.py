"""Finds Markdown files, keys them and reads them. Nothing here writes to a source."""
