"""`engram stop`."""

from contextlib import suppress

import psutil

from engram_graph.cli.key_folders import holds_only_a_key
from engram_graph.cli.output import command_app, say
from engram_graph.cli.store_lock import lock_file, lock_store, store_holder
from engram_graph.domain.errors import ConflictError
from engram_graph.locations import store_home
from engram_graph.runtime.neo4j_process import neo4j_folder, stop_neo4j, stop_process

app = command_app()

_STOP_SECONDS = 60


@app.command()
def stop() -> None:
    """Stop this store's service and its Neo4j."""
    home = store_home()
    stopped = False
    if holder := store_holder(home):
        stopped = True
        with suppress(psutil.Error):
            server = psutil.Process(holder.pid)
            # A server in a container goes by a number that means another process out here.
            if str(lock_file(home).resolve()) in (file.path for file in server.open_files()):
                stop_process(server, _STOP_SECONDS)
        if store_holder(home) == holder:
            raise ConflictError(
                f"The store {home} is served by another user or from a container. Stop it there."
            )
    if lock_file(home).exists():
        # A killed service leaves its Neo4j behind. The lock keeps a new service's Neo4j safe.
        with lock_store(home, url=""):
            stopped |= stop_neo4j(neo4j_folder(home))
    elif holds_only_a_key(home):
        raise ConflictError(
            f"{home} holds only the key to a workspace in another store. "
            "To stop that store's service, unset ENGRAM_HOME or set it to that store."
        )
    say("Stopped." if stopped else f"Nothing is serving the store {home}.")
