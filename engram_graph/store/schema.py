"""Checks that a database can be served, and brings its schema up to date."""

import re

from engram_graph.domain.errors import ConflictError
from engram_graph.store.database import Database
from engram_graph.store.statements import CYPHER, migration_statements

# The first release whose vector index can filter with IN, which the fence needs.
_OLDEST_SERVER = (2026, 6)


def check_server(database: Database) -> None:
    """Refuse a server that is too old."""
    # Sent without the `CYPHER 25` prefix, which an old server would answer with a syntax error.
    rows = database.run_text((CYPHER / "queries/schema/server_version.cypher").read_text("utf-8"))
    check_version(rows[0]["version"])


def check_version(version: str) -> None:
    """Refuse a Neo4j version without filtered vector search."""
    numbers = tuple(int(number) for number in re.findall(r"\d+", version)[:2])
    # Aura always runs the newest release, whatever number it reports.
    if numbers < _OLDEST_SERVER and not version.endswith("-aura"):
        raise ConflictError(
            f"Neo4j {version} is too old: engram needs 2026.06 or later. Upgrade it, or unset "
            "ENGRAM_NEO4J_URI to use the managed server."
        )


def migrate(database: Database, embedding_model: str, dimensions: int) -> None:
    """Apply the migrations that the database lacks, after making sure that it is ours to change."""
    known = {int(path.name[:4]): path for path in sorted((CYPHER / "migrations").glob("*.cypher"))}
    (state,) = database.run("schema/state")
    if newer := set(state["migrations"]) - set(known):
        raise ConflictError(
            f"This store has format {max(newer)}, from a newer engram. It was left untouched: "
            "upgrade engram to open it."
        )
    if state["embedding_model"] not in (None, embedding_model):
        raise ConflictError(
            f"This store was embedded with {state['embedding_model']}, not {embedding_model}. "
            f"Set ENGRAM_EMBEDDING_MODEL={state['embedding_model']}, or use a new store."
        )
    # Schema changes cannot share a transaction, so every statement must bear being repeated.
    for number, path in known.items():
        if number not in state["migrations"]:
            for text in migration_statements(path, dimensions):
                database.run_text(text)
            database.run("schema/record", number=number, name=path.stem, model=embedding_model)
    database.run("schema/await_indexes")
