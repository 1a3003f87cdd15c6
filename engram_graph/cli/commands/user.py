"""`engram user`."""

from typing import Annotated

import typer

from engram_graph.cli.client import Client
from engram_graph.cli.listing import fetch_all, print_listing
from engram_graph.cli.output import JsonFlag, command_app, print_json, say

app = command_app("Add and list the workspace's people. For admins.")


@app.command()
def add(
    name: str,
    email: Annotated[str | None, typer.Option(help="Others can then name them by it.")] = None,
    admin: Annotated[bool, typer.Option("--admin", help="Make them an admin.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Add a person, and print their first token this once."""
    role = "admin" if admin else "member"
    token = Client.configured().post("/api/users", name=name, email=email, role=role)
    if as_json:
        print_json(token)
    else:
        say(f"Added {name} as {token['user_id']}. Their token is shown only now:", err=True)
        say(token["raw_key"])


@app.command("list")
def list_users(as_json: JsonFlag = False) -> None:
    """List the workspace's people."""
    columns = ["user_id", "name", "email", "role", "disabled"]
    print_listing("users", fetch_all("/api/users", "users"), columns, as_json)
