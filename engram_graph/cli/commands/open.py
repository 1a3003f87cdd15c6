"""`engram open`."""

from typing import Annotated

import typer

from engram_graph.cli.client import Client
from engram_graph.cli.output import command_app, say

app = command_app()


@app.command("open")
def open_console(
    print_only: Annotated[
        bool, typer.Option("--print", help="Only print the link, for a browser elsewhere.")
    ] = False,
) -> None:
    """Open the console in your browser, signed in by a link that works once."""
    import webbrowser

    client = Client.configured()
    link = client.url + client.post("/api/sign-in-links")["path"]
    say("This link signs you in, once, within five minutes:", err=True)
    say(link)
    if not print_only:
        webbrowser.open(link)
