"""Reads a caller's JSON, without letting a small text become a large heap."""

from codecs import BOM_UTF8
from typing import Any

from engram_graph.domain import limits
from engram_graph.domain.errors import InvalidError, TooLargeError


def read_json(data: bytes, what: str, most: int = limits.JSON_VALUES) -> Any:
    """Parse JSON of at most so many values, or say what is wrong with `what`."""
    # The stdio bridge only counts, and must start at once.
    from pydantic_core import from_json

    check_values(data, what, most)
    try:
        return from_json(data.removeprefix(BOM_UTF8))
    except ValueError as error:
        raise InvalidError(f"{what} is not JSON in UTF-8: {error}.") from None


def check_values(data: bytes, what: str, most: int = limits.JSON_VALUES) -> None:
    """Refuse a swarm of small values: each of two bytes would take hundreds, parsed and refused."""
    if len(data) > most and count_values(data) > most:
        raise TooLargeError(f"{what} holds over {most:,} JSON values. Send fewer at once.")


def count_values(data: bytes) -> int:
    """Count the values in JSON without building them. An empty list or object counts twice."""
    unescaped = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    # A value has two quotes and its key two more, so any left unsplit are past the limit.
    between_strings = unescaped.split(b'"', 4 * limits.JSON_VALUES)[::2]
    structure = b"".join(between_strings)
    return 1 + sum(structure.count(mark) for mark in (b",", b"[", b"{"))
