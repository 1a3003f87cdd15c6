"""Folders in the download cache, which appear whole or not at all."""

import hashlib
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from engram_graph.domain.errors import UnavailableError
from engram_graph.locations import cache_home


def cached_folder(name: str, recipe: str, fill: Callable[[Path], None]) -> Path:
    """Return the folder made from `recipe`, calling `fill(partial)` if it is missing.

    `partial` may hold what an interrupted call left; it takes its final name when `fill` returns.
    """
    final = cache_home() / f"{name}-{hashlib.sha256(recipe.encode()).hexdigest()[:8]}"
    if final.is_dir():
        return final
    partial = final.with_name(f"{final.name}.partial")
    try:
        final.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(final.with_name(f"{final.name}.lock")):
            if not final.is_dir():
                partial.mkdir(exist_ok=True)
                fill(partial)
                partial.rename(final)
    except OSError as error:
        raise UnavailableError(
            f"Cannot write downloads to {final.parent}: {error}. "
            "Make room there, or set XDG_CACHE_HOME to another folder."
        ) from error
    return final
