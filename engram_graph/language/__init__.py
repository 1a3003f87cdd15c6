"""Text in, structure out."""
