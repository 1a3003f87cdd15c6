"""The entry point, which finds a command's module by name and reports refusals."""

import json
import pkgutil
import sys
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperGroup

from engram_graph import __version__
from engram_graph.cli import commands
from engram_graph.domain.errors import EngramError


class _LazyCommands(TyperGroup):
    """Imports only the command that is run, so that none pays for another's libraries."""

    def list_commands(self, ctx: Any) -> list[str]:
        # A trailing underscore lets a module stand for a keyword, as in `import`.
        return sorted(module.name.rstrip("_") for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        for module in pkgutil.iter_modules(commands.__path__):
            if module.name.rstrip("_") == cmd_name:
                declared = import_module(f"{commands.__name__}.{module.name}").app
                command = typer.main.get_command(declared)
                command.name = cmd_name
                return command
        return None


app = typer.Typer(
    cls=_LazyCommands, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False
)


def _print_version(asked: bool) -> None:
    if asked:
        print(__version__)
        raise typer.Exit


@app.callback()
def engram(
    version: bool = typer.Option(
        False, "--version", callback=_print_version, is_eager=True, help="Print the version."
    ),
) -> None:
    """Graph memory for AI agents. Begin with `engram serve`."""


def main() -> None:
    """Run the command line."""
    try:
        app(prog_name="engram")
    except EngramError as error:
        print(f"[{error.code}] {error}", file=sys.stderr)
        if "--json" in sys.argv:
            print(json.dumps({"error": {"code": error.code, "message": str(error)}}))
        sys.exit(1)
