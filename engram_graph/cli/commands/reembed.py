"""`engram reembed`."""

import shlex
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from engram_graph.cli.output import JsonFlag, command_app, report, say
from engram_graph.cli.store_lock import check_stopped

app = command_app()


@app.command(epilog="Example: engram reembed sentence-transformers/all-mpnet-base-v2")
def reembed(
    model: Annotated[str, typer.Argument(help="A sentence-transformers model on Hugging Face.")],
    as_json: JsonFlag = False,
) -> None:
    """Change the embedding model of a stopped store. Run it again to go on after a break."""
    # Imported here, since listing the commands must not load the driver.
    from engram_graph.cli.own_database import own_database
    from engram_graph.cli.server_settings import read_settings
    from engram_graph.features.portability import reembedding
    from engram_graph.language.embedding import Embedder

    settings = read_settings()
    check_stopped(settings.home)
    say(f"Loading {model}. Its first use downloads and converts it.", err=True)
    # Before the store is touched, so that a model which cannot be had changes nothing.
    embedder = Embedder(model)
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with (
        own_database(settings) as database,
        Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar,
    ):
        task = bar.add_task("Embedding", total=None)
        count = reembedding.reembed(
            database, embedder, lambda done, total: bar.update(task, completed=done, total=total)
        )
    report(
        {"model": model, "dimensions": embedder.dimensions, "embedded": count},
        f"Embedded {count:,} texts. From now on, serve this store with:\n"
        f"  ENGRAM_EMBEDDING_MODEL={shlex.quote(model)} engram serve",
        as_json,
    )
