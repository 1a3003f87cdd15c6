"""Tells a store from a folder that `engram demo` or `engram workspace create` left a token in."""

from pathlib import Path

from engram_graph.cli.credentials import saved_token
from engram_graph.cli.store_lock import lock_file
from engram_graph.runtime.neo4j_process import neo4j_folder


def holds_only_a_key(home: Path) -> bool:
    """Say whether the folder has a token, and has never been served."""
    return bool(saved_token(home)) and not (lock_file(home).exists() or neo4j_folder(home).exists())
