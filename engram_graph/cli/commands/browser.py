"""`engram browser`."""

from functools import partial
from typing import Annotated

import typer

from engram_graph.cli.client import Client
from engram_graph.cli.output import command_app
from engram_graph.domain.errors import ForbiddenError, InvalidError
from engram_graph.locations import store_home, store_key_file

app = command_app()


@app.command()
def browser(
    port: Annotated[int, typer.Option(min=1, max=65535, help="The loopback port.")] = 7474,
    all_private: Annotated[
        bool,
        typer.Option(
            "--all-private",
            help="Copy everyone's private memories too. For the operator, on the store's own "
            "machine; it is audited.",
        ),
    ] = False,
    workspace: Annotated[
        str | None, typer.Option(help="With --all-private, the id of another workspace.")
    ] = None,
) -> None:
    """Open a read-only copy of the workspace in Neo4j Browser, until Ctrl-C."""
    if workspace is not None and not all_private:
        raise InvalidError(
            "--workspace goes with --all-private. For your own view of another workspace, set "
            "ENGRAM_HOME to the folder of its client.json."
        )
    client = Client.configured()
    if all_private:
        key = _store_key(client)
        fetch = partial(client.post, "/api/copy/all-private", store_key=key, workspace_id=workspace)
    else:
        fetch = partial(client.get, "/api/copy")

    # Imported here, since listing the commands must not load the driver.
    from engram_graph.cli.browsing import run_browser

    run_browser(fetch, port)


def _store_key(client: Client) -> str:
    home = store_home()
    refusal = ForbiddenError(
        f"--all-private is for the operator, on the store's own machine, and {home} is not the "
        f"store behind {client.url}. Set ENGRAM_HOME to that store, as the user who serves it."
    )
    try:
        key = store_key_file(home).read_text(errors="replace")
    except OSError:
        raise refusal from None
    # The key must not go to some other service that ENGRAM_URL names.
    if Client.saved_in(home).url != client.url:
        raise refusal
    return key
