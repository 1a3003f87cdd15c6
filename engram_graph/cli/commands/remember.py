"""`engram remember`."""

import sys
from typing import Annotated

import typer

from engram_graph.cli.client import Client
from engram_graph.cli.lessons import Class, Enforcement, Kind, Scope, describe_saved
from engram_graph.cli.options import Context, Project, Repo
from engram_graph.cli.output import JsonFlag, command_app, print_json, say
from engram_graph.domain import limits
from engram_graph.domain.errors import InvalidError, TooLargeError

app = command_app()


@app.command()
def remember(
    words: Annotated[
        list[str], typer.Argument(metavar="TEXT", help="What to remember, or - to read stdin.")
    ],
    memory_class: Class = None,
    kind: Kind = None,
    enforcement: Enforcement = None,
    title: Annotated[str | None, typer.Option(help="A title for it.")] = None,
    entity: Annotated[
        list[str] | None,
        typer.Option("--entity", "--node", help="A thing that it is about. Can be repeated."),
    ] = None,
    tag: Annotated[list[str] | None, typer.Option(help="A tag. Can be repeated.")] = None,
    owner_scope: Scope = None,
    occurred_at: Annotated[str | None, typer.Option(help="When it happened, in ISO 8601.")] = None,
    repo: Repo = None,
    project: Project = None,
    context: Context = None,
    as_json: JsonFlag = False,
) -> None:
    """Store a note in long-term memory. Its class and kind are inferred unless you give them."""
    stored = Client.configured().post(
        "/api/memories",
        content=_read_stdin() if words == ["-"] else " ".join(words),
        memory_class=memory_class,
        memory_type=kind,
        enforcement=enforcement,
        title=title,
        entities=entity,
        tags=tag,
        owner_scope=owner_scope,
        occurred_at=occurred_at,
        active_repo=repo,
        active_project_id=project,
        active_context_id=context,
    )
    if as_json:
        print_json(stored)
    else:
        say(describe_saved(stored))


def _read_stdin() -> str:
    piped = sys.stdin.buffer.read(limits.FILE_BYTES + 1)
    if len(piped) > limits.FILE_BYTES:
        raise TooLargeError(f"A note holds at most {limits.NOTE_CHARACTERS:,} characters.")
    try:
        return piped.decode("utf-8-sig").replace("\r\n", "\n").rstrip()
    except UnicodeDecodeError as error:
        raise InvalidError(
            f"The input is not UTF-8 text (byte {error.start}). Convert it."
        ) from None
