"""Connectors: a folder or a git repository, kept in step with a folder of memory."""
