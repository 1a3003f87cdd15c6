"""`engram status`."""

import os

from engram_graph.cli.client import Client
from engram_graph.cli.output import JsonFlag, command_app, print_json, say
from engram_graph.cli.store_lock import store_holder
from engram_graph.domain.errors import UnavailableError
from engram_graph.locations import store_home

app = command_app()


@app.command()
def status(as_json: JsonFlag = False) -> None:
    """Say whether the service answers, and as whom. Exits with 1 if it does not."""
    holder = None if os.environ.get("ENGRAM_URL") else store_holder(store_home())
    if holder and not holder.ready:
        raise UnavailableError(f"The service is still starting (process {holder.pid}). Try again.")
    client = Client.configured()
    health, identity = client.get("/healthz"), client.get("/api/whoami")
    if as_json:
        print_json({**health, "url": client.url, "pid": holder and holder.pid, **identity})
        return
    say(f"engram is running at {client.url}" + (f" (process {holder.pid})" if holder else ""))
    say(f"You are {identity['name']} in the workspace {identity['workspace_name']}.")
    say(f"Pending jobs: {health['pending_jobs']}")
