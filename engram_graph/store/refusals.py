"""Translates what Neo4j will not store, for writes whose data we did not make."""

from collections.abc import Iterator
from contextlib import contextmanager

from neo4j.exceptions import ConstraintError, Neo4jError


class RefusedDataError(Exception):
    """Its text completes a sentence about the data's source."""


@contextmanager
def refusing_bad_data() -> Iterator[None]:
    """Translate Neo4j's refusals of the statements in the block."""
    try:
        yield
    except ConstraintError as error:
        raise RefusedDataError(
            f"holds an id twice, or one that the store has already ({error.message})"
        ) from error
    except Neo4jError as error:
        raise RefusedDataError(f"holds something that Neo4j refused ({error.code})") from error
