"""Entities, their aliases, and the names that people declare."""
