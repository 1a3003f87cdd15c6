"""Runs named statements on Neo4j, and translates the driver's failures in one place."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Protocol, TypeVar

import neo4j
import numpy as np
from neo4j.exceptions import AuthError, DriverError, Neo4jError
from neo4j.vector import Vector
from numpy.typing import NDArray

from engram_graph.domain.errors import InvalidError, UnavailableError
from engram_graph.runtime.address import Neo4jAddress
from engram_graph.store.statements import statement

Row = dict[str, Any]
T = TypeVar("T")

_STREAMED_ROWS = 100


class Runner(Protocol):
    """A database or a transaction: whatever can run a statement."""

    def run(self, name: str, /, parts: tuple[str, ...] = (), **parameters: Any) -> list[Row]:
        """Run `queries/<name>.cypher` and return its rows."""


class Transaction:
    """Statements that commit together or not at all."""

    def __init__(self, transaction: neo4j.ManagedTransaction) -> None:
        self._transaction = transaction
        self.queued_jobs = False

    def run(self, name: str, /, parts: tuple[str, ...] = (), **parameters: Any) -> list[Row]:
        """Run `queries/<name>.cypher` and return its rows."""
        return _rows(self._transaction.run(statement(name, parts), parameters))


class Database:
    """One Neo4j database, shared by every thread."""

    def __init__(self, address: Neo4jAddress) -> None:
        self.address = address
        self.on_jobs_queued: Callable[[], None] = lambda: None
        try:
            self._driver = neo4j.GraphDatabase.driver(
                address.uri,
                auth=(address.user, address.password.get_secret_value()),
                telemetry_disabled=True,
                notifications_min_severity="OFF",
                connection_timeout=3,
                # Retry a deadlock at once, yet give up on an outage before the caller does.
                initial_retry_delay=0.02,
                max_transaction_retry_time=3,
            )
        except (DriverError, ValueError) as error:
            raise InvalidError(f"ENGRAM_NEO4J_URI is not a Neo4j address: {error}") from error

    def close(self) -> None:
        """Close every connection."""
        self._driver.close()

    def run(self, name: str, /, parts: tuple[str, ...] = (), **parameters: Any) -> list[Row]:
        """Run one statement by itself, which spares a read the round trips of a transaction."""
        return self.run_text(statement(name, parts), parameters)

    def run_text(self, text: str, parameters: dict[str, Any] | None = None) -> list[Row]:
        """Run a statement that is already loaded."""
        with self._session() as session:
            return _rows(session.run(text, parameters))

    def stream(self, name: str, /, parts: tuple[str, ...] = (), **parameters: Any) -> Iterator[Row]:
        """Run one long read, holding only a few of its rows at a time."""
        with self._session(fetch_size=_STREAMED_ROWS) as session:
            yield from map(dict, session.run(statement(name, parts), parameters))

    def write(self, work: Callable[[Transaction], T]) -> T:
        """Commit what `work` does. It is called again after a deadlock, so it must only query."""

        def attempt(managed: neo4j.ManagedTransaction) -> tuple[T, Transaction]:
            transaction = Transaction(managed)
            return work(transaction), transaction

        with self._session() as session:
            result, transaction = session.execute_write(attempt)
        if transaction.queued_jobs:
            self.on_jobs_queued()
        return result

    @contextmanager
    def _session(self, fetch_size: int = -1) -> Iterator[neo4j.Session]:
        # Reads keep the default access mode too: on a cluster that sends them to the leader,
        # which has every write that any process was told is committed.
        try:
            with self._driver.session(
                database=self.address.database, fetch_size=fetch_size
            ) as session:
                yield session
        except AuthError as error:
            raise UnavailableError(
                f"Neo4j at {self.address.uri} refused the login. "
                "Check ENGRAM_NEO4J_USER and ENGRAM_NEO4J_PASSWORD."
            ) from error
        except (DriverError, Neo4jError) as error:
            if isinstance(error, Neo4jError) and not _is_passing(error):
                raise
            raise UnavailableError(
                f"The database {self.address.database!r} at {self.address.uri} is not available "
                f"({type(error).__name__}). Try again shortly."
            ) from error


def as_vector(values: NDArray[np.float32]) -> Vector:
    """Pack an embedding as a parameter, several times cheaper to send than a list."""
    return Vector.from_numpy(values)


def _rows(result: neo4j.Result) -> list[Row]:
    keys = result.keys()
    return [dict(zip(keys, record, strict=True)) for record in result]


def _is_passing(error: Neo4jError) -> bool:
    return error.is_retryable() or error.code in {
        "Neo.ClientError.Database.DatabaseNotFound",
        "Neo.ClientError.Transaction.Terminated",
        # A purge deleted a node between this statement's finding and using it.
        "Neo.ClientError.Statement.EntityNotFound",
    }
