"""What commands print: JSON for programs, and text that cannot drive a terminal."""

import json
import re
from typing import Annotated

import typer

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON.")]

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def command_app(help: str | None = None) -> typer.Typer:
    """Make the `app` of a command's module; `help` makes it a group of subcommands."""
    app = typer.Typer(add_completion=False, no_args_is_help=help is not None)
    if help is not None:
        app.callback(help=help)(lambda: None)
    return app


def say(text: str = "", *, err: bool = False) -> None:
    """Print text that may come from a memory, without its escape sequences."""
    typer.echo(_CONTROLS.sub("", text), err=err)


def print_json(value: object) -> None:
    """Print a reply for a program."""
    print(json.dumps(value, indent=2))


def report(reply: object, sentence: str, as_json: bool) -> None:
    """Print an outcome: the reply for a program, or a sentence for a person."""
    if as_json:
        print_json(reply)
    else:
        say(sentence)
