"""Vectors of two models must never meet: they would compare without an error, and wrongly."""

from engram_graph.domain.errors import UnavailableError


def check_model(ours: str, stores: str | None) -> None:
    """Refuse to go on in a process that outlived the model which it was started with."""
    if stores not in (None, ours):
        raise UnavailableError(
            "The store's embedding model is being changed, or has been. When `engram reembed` has "
            "finished, restart this service with the new ENGRAM_EMBEDDING_MODEL."
        )
