"""Grants and hand-offs: the only ways that a private memory reaches someone else."""
