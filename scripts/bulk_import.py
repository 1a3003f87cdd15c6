"""Load a JSON Lines file of notes through `remember_many`.

    .venv/bin/python scripts/bulk_import.py notes.jsonl

Each line holds the arguments of one `remember`, such as {"content": "...", "tags": ["ops"]}.
A bad line is reported and the others are stored. Running it again stores nothing twice.
"""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from engram_graph.cli.client import Client
from engram_graph.cli.output import say
from engram_graph.domain import limits
from engram_graph.domain.errors import EngramError, InvalidError, NotFoundError, TooLargeError

Line = tuple[int, object]


def batches(path: Path, totals: Counter[str]) -> Iterator[list[Line]]:
    """Read the notes, with their line numbers, in batches that the service accepts."""
    batch: list[Line] = []
    size = 0
    with path.open("rb") as file:
        for number, line in enumerate(file, start=1):
            if len(batch) == limits.BATCH_ITEMS or size > limits.BATCH_CHARACTERS // 2:
                yield batch
                batch, size = [], 0
            try:
                if text := line.decode("utf-8-sig").strip():
                    batch.append((number, json.loads(text)))
                    size += len(text)
            except json.JSONDecodeError as error:
                report(number, f"not JSON: {error.msg} at column {error.colno}", totals)
            except (ValueError, RecursionError) as error:
                report(number, f"not JSON in UTF-8: {error}", totals)
    if batch:
        yield batch


def store(client: Client, batch: list[Line], totals: Counter[str]) -> None:
    """Store a batch. It is refused as a whole, so a refused one is halved down to its bad lines."""
    try:
        reply = client.post("/api/memories/batch", items=[note for _, note in batch])
        totals.update({outcome: reply[outcome] for outcome in ("stored", "updated", "skipped")})
    except (InvalidError, NotFoundError, TooLargeError) as error:
        if len(batch) == 1:
            report(batch[0][0], str(error).replace("items[0]", "note"), totals)
        else:
            store(client, batch[: len(batch) // 2], totals)
            store(client, batch[len(batch) // 2 :], totals)


def report(number: int, cause: str, totals: Counter[str]) -> None:
    """Name a bad line, and count it."""
    say(f"line {number}: {cause}", err=True)
    totals["failed"] += 1


def main() -> None:
    """Load the file, and exit with 1 if any line was not stored."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("file", type=Path)
    path = parser.parse_args().file
    totals = Counter(stored=0, updated=0, skipped=0, failed=0)
    try:
        client = Client.configured()
        for batch in batches(path, totals):
            store(client, batch, totals)
    except (EngramError, OSError) as error:
        sys.exit(f"Stopped: {error}")
    finally:
        say(", ".join(f"{count} {outcome}" for outcome, count in totals.items()))
    sys.exit(1 if totals["failed"] else 0)


if __name__ == "__main__":
    main()
