"""Searching and questioning what is in view, and what that leaves behind: gaps and usage."""
