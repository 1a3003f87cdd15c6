"""`engram backup`."""

from pathlib import Path
from typing import Annotated

import typer

from engram_graph.cli.output import JsonFlag, command_app, report
from engram_graph.cli.store_lock import check_stopped, lock_store
from engram_graph.locations import store_home
from engram_graph.runtime.backups import check_managed, create_backup, restore_backup
from engram_graph.runtime.neo4j_process import neo4j_folder, stop_neo4j
from engram_graph.runtime.private_files import make_private_folder

app = command_app("Back up and restore a stopped store that runs its own Neo4j.")


@app.command()
def create(
    path: Annotated[Path, typer.Argument(help="A new file, such as store.zip.")],
    as_json: JsonFlag = False,
) -> None:
    """Write the database, its password and the saved tokens to one file."""
    home = store_home()
    check_managed(home)
    check_stopped(home)
    with lock_store(home, url=""):
        # A killed service leaves its Neo4j behind, still writing.
        stop_neo4j(neo4j_folder(home))
        create_backup(home, path)
    size = path.stat().st_size
    report(
        {"path": str(path), "bytes": size},
        f"Backed up {home} to {path} ({size / 1e6:.1f} MB). Whoever reads it reads everything.",
        as_json,
    )


@app.command()
def restore(
    path: Annotated[Path, typer.Argument(help="A file from `engram backup create`.")],
    as_json: JsonFlag = False,
) -> None:
    """Make ENGRAM_HOME, a new folder, the store that was backed up."""
    home = store_home()
    make_private_folder(home)
    check_stopped(home)
    with lock_store(home, url=""):
        restore_backup(path, home)
    report({"home": str(home)}, f"Restored {home}. Start it with `engram serve`.", as_json)
