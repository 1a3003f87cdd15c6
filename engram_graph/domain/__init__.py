"""Plain types and pure rules."""
