"""`engram workspace`."""

import os
import shlex
from pathlib import Path
from typing import Annotated

import typer

from engram_graph.cli.client import Client
from engram_graph.cli.credentials import save_credentials
from engram_graph.cli.listing import print_listing
from engram_graph.cli.output import JsonFlag, command_app, print_json, say
from engram_graph.domain.errors import ConflictError, InvalidError
from engram_graph.locations import client_file
from engram_graph.runtime.private_files import make_private_folder

app = command_app("Create and list workspaces. For the operator.")


@app.command()
def create(
    name: str,
    home: Annotated[Path, typer.Option(help="The folder for its admin's client.json.")],
    as_json: JsonFlag = False,
) -> None:
    """Create a workspace, which shares nothing with the others."""
    client, home = Client.configured(), home.expanduser().absolute()
    # The admin's token is given once, so its place is checked first.
    make_private_folder(home)
    if not os.access(home, os.W_OK | os.X_OK):
        raise InvalidError(f"You may not write to {home}. Choose another --home.")
    if client_file(home).exists():
        raise ConflictError(f"{client_file(home)} already holds a token. Choose another --home.")
    created = client.post("/api/workspaces", name=name)
    save_credentials(home, client.url, created.pop("raw_key"))
    if as_json:
        print_json({**created, "home": str(home)})
    else:
        say(f"Created {name} as {created['workspace_id']}. To work in it:")
        say(f"  export ENGRAM_HOME={shlex.quote(str(home))}")


@app.command("list")
def list_workspaces(as_json: JsonFlag = False) -> None:
    """List the store's workspaces."""
    workspaces = Client.configured().get("/api/workspaces")["workspaces"]
    print_listing("workspaces", workspaces, ["workspace_id", "name", "created_at"], as_json)
