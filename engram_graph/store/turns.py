"""Makes processes take turns at changing the schema, where two at once would deadlock.

A new database has no constraint to make one lock node unique. So each process adds a node, and
then locks all that it sees: of any two processes, the later sees the earlier's.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from engram_graph.store.database import Database


@contextmanager
def in_turn(database: Database) -> Iterator[None]:
    """Wait until no other process is in such a block, or until one of them has completed it."""
    database.run("schema/ask_turn")
    with database.held("schema/take_turn"):
        yield
