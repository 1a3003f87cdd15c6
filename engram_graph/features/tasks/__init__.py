"""Tasks: work that a human routes to an agent of theirs. The service runs none of it."""
