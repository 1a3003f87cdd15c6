"""Fetches every page of a listing and prints it as columns."""

from collections.abc import Sequence
from typing import Any

from engram_graph.cli.client import Client
from engram_graph.cli.output import print_json, say
from engram_graph.domain import limits


def fetch_all(path: str, key: str, **arguments: Any) -> list[dict[str, Any]]:
    """Return the items under `key` from every page of a route."""
    client, items, cursor = Client.configured(), [], None
    while True:
        page = client.get(path, limit=limits.PAGE_ITEMS, cursor=cursor, **arguments)
        items += page[key]
        if not (cursor := page["next_cursor"]):
            return items


def print_listing(
    key: str, items: list[dict[str, Any]], columns: Sequence[str], as_json: bool
) -> None:
    """Print the items whole as JSON, or these fields of each under a line of headings."""
    if as_json:
        print_json({key: items})
        return
    rows = [[column.upper() for column in columns]]
    rows += [[_cell(column, item[column]) for column in columns] for item in items]
    widths = [max(map(len, cells)) for cells in zip(*rows, strict=True)]
    for row in rows:
        say("  ".join(map(str.ljust, row, widths)).rstrip())


def _cell(column: str, value: object) -> str:
    if value is None or value is False:
        return "-"
    if column.endswith("_at"):
        return f"{str(value)[:16]}Z"
    return "yes" if value is True else " ".join(str(value).split())
