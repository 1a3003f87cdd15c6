"""`engram restore`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from engram_graph.cli.credentials import save_credentials
from engram_graph.cli.listening import service_url
from engram_graph.cli.output import JsonFlag, command_app, report
from engram_graph.cli.store_lock import store_holder

app = command_app()


@app.command(epilog="Example: ENGRAM_HOME=~/new-store engram restore team.jsonl")
def restore(
    path: Annotated[Path, typer.Argument(help="A file from `engram export`.")],
    check: Annotated[
        bool, typer.Option("--check", help="Only check that the file is whole.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Add an exported workspace to this store, which may be new. For the store's owner."""
    # Imported here, since listing the commands must not load the driver.
    from engram_graph.cli.own_database import own_database
    from engram_graph.cli.server_settings import read_settings
    from engram_graph.features.portability.export_file import ExportFile
    from engram_graph.features.portability.restoring import check_export, restore_workspace
    from engram_graph.language.embedding import Embedder
    from engram_graph.runtime.private_files import make_private_folder
    from engram_graph.store.schema import migrate, read_state

    file = ExportFile(path)
    counts, header = check_export(file), file.header
    reply = {"workspace_id": header.workspace_id, "nodes": counts}
    what = f"{header.workspace_name} ({header.workspace_id}), with {counts['Memory']:,} memories"
    if check:
        report(reply, f"{path} is a whole export of {what}.", as_json)
        return

    settings = read_settings()
    holder = store_holder(settings.home)
    url = holder.url if holder else service_url(settings.host, settings.port)
    keys = settings.home / "workspaces" / header.workspace_id
    with own_database(settings, create=True) as database:
        embedder = Embedder(read_state(database).embedding_model or settings.embedding_model)
        migrate(database, embedder.name, embedder.dimensions)
        # The admin's token is given once, so its place is checked first.
        make_private_folder(keys.parent)
        restored = restore_workspace(database, embedder, file)
        make_private_folder(keys)
        save_credentials(keys, url, restored.token)
    if restored.is_operator:
        next_step = f"{restored.admin_name} is this store's operator. Start it with `engram serve`."
    else:
        next_step = (
            f"To work in it as {restored.admin_name}"
            f"{'' if holder else ', once `engram serve` runs'}:\n"
            f"  export ENGRAM_HOME={shlex.quote(str(keys))}"
        )
    report(
        reply | {"home": str(keys), "operator": restored.is_operator},
        f"Restored {what}. The tokens that it had then work here.\n{next_step}",
        as_json,
    )
