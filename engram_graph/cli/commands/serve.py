"""`engram serve`."""

from typing import Annotated

import typer

from engram_graph.cli.output import command_app

app = command_app()


@app.command()
def serve(
    host: Annotated[
        str | None, typer.Option(help="The address to listen on.", show_default="127.0.0.1")
    ] = None,
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="The port.", show_default="8765")
    ] = None,
    detach: Annotated[
        bool, typer.Option("--detach", help="Go on in the background once ready.")
    ] = False,
) -> None:
    """Run the service and its Neo4j, downloading what a first start needs."""
    # `engram --help` imports every command, and should not pay for the server.
    from engram_graph.cli.server_settings import read_settings
    from engram_graph.cli.serving import run_server

    run_server(read_settings(host=host, port=port), detached=detach)
