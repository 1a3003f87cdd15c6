"""Text that a command is given: as words, in a file, or on standard input."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from engram_graph.cli.identities import UsageError
from engram_graph.domain import limits
from engram_graph.domain.errors import InvalidError, TooLargeError

Words = Annotated[
    list[str] | None, typer.Argument(metavar="[TEXT]", help="The text, or - to read stdin.")
]
TextFile = Annotated[
    str | None, typer.Option("--file", "-f", help="Read the text from this file, or - for stdin.")
]


def given_text(words: list[str] | None, file: str | None) -> str:
    """Return the text, which is empty if none was given."""
    if words and file:
        raise UsageError("Give the text as words or with --file, not both.")
    if file or words == ["-"]:
        return _read(file or "-")
    return " ".join(words or []).rstrip()


def required_text(words: list[str] | None, file: str | None) -> str:
    """Return the text, for a command that needs some."""
    if words or file:
        return given_text(words, file)
    raise UsageError("There is no text. Give it as words, or with --file FILE (- for stdin).")


def _read(file: str) -> str:
    name = "The input" if file == "-" else file
    try:
        with sys.stdin.buffer if file == "-" else Path(file).expanduser().open("rb") as stream:
            content = stream.read(limits.FILE_BYTES + 1)
        if len(content) > limits.FILE_BYTES:
            raise TooLargeError(f"{name} has over {limits.FILE_BYTES:,} bytes. Shorten it.")
        text = content.decode("utf-8-sig")
    except OSError as error:
        raise InvalidError(f"Cannot read {name}: {error.strerror}. Check the path.") from None
    except UnicodeDecodeError as error:
        raise InvalidError(f"{name} is not UTF-8 text (byte {error.start}). Convert it.") from None
    if "\0" in text:
        raise InvalidError(f"{name} is not UTF-8 text (it holds NUL bytes). Convert it.")
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip()
