"""Times export, restore, backup and re-embedding through the real commands, on scratch stores."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path

from harness.serving import free_port

from engram_graph.cli.client import Client
from engram_graph.domain import limits

ENGRAM = Path(sys.executable).with_name("engram")
DATA = Path(__file__).parent / "data/recall/services"


def lines(name: str) -> list[dict]:
    return [json.loads(line) for line in (DATA / name).read_bytes().splitlines()]


def engram(home: Path, *arguments: object, **variables: str) -> str:
    """Run a command, and return its time and the peak memory of its largest process."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("ENGRAM_")}
    began = time.monotonic()
    process = subprocess.Popen(
        [ENGRAM, *map(str, arguments)],
        env=env | {"ENGRAM_HOME": str(home), **variables},
        stdout=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"engram {arguments[0]} failed.")
    return f"{time.monotonic() - began:.1f} s, {usage.ru_maxrss / 1024:.0f} MiB"


@contextmanager
def served(home: Path, **variables: str) -> Iterator[str]:
    port = free_port()
    engram(home, "serve", "--detach", "--port", port, **variables)
    try:
        yield f"http://127.0.0.1:{port}"
    finally:
        engram(home, "stop")


def fill(client: Client, count: int) -> None:
    """Store the services set over and over. Dates keep the copies apart, as episodes."""
    items = (
        {
            "content": memory["content"],
            "title": memory.get("title") or "",
            "occurred_at": time.strftime("%FT%TZ", time.gmtime(1_600_000_000 + 60 * number)),
        }
        for number, memory in enumerate(islice(cycle(lines("memories.jsonl")), count))
    )
    while batch := list(islice(items, limits.BATCH_ITEMS)):
        client.post("/api/memories/batch", items=batch)
    while client.get("/healthz")["pending_jobs"]:
        time.sleep(0.5)


def best_answers(client: Client) -> list[str | None]:
    replies = (client.post("/api/recall", query=q["query"]) for q in lines("questions.jsonl"))
    return [reply["memories"][0]["content"] if reply["memories"] else None for reply in replies]


def agreement(ours: list[str | None], theirs: list[str | None]) -> str:
    same = sum(a == b for a, b in zip(ours, theirs, strict=True))
    return f"the same first hit for {same} of {len(ours)} questions"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--memories", type=int, default=3000)
    parser.add_argument("--model", help="Also re-embed under this model.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        old, new, copy, file, backup = (
            Path(scratch, name) for name in ("old", "new", "copy", "export.jsonl", "backup.zip")
        )
        with served(old):
            client = Client.saved_in(old)
            fill(client, options.memories)
            expected = best_answers(client)
            print("export:", engram(old, "export", file), f"{file.stat().st_size / 1e6:.1f} MB")
            print("export --markdown:", engram(old, "export", "--markdown", Path(scratch, "md")))
        with served(new) as url:
            print("restore:", engram(new, "restore", file))
            print("restored:", agreement(expected, best_answers(Client(url, client.token))))
        took = engram(old, "backup", "create", backup)
        print("backup create:", took, f"{backup.stat().st_size / 1e6:.1f} MB")
        print("backup restore:", engram(copy, "backup", "restore", backup))
        if options.model:
            print("reembed, with its Neo4j:", engram(copy, "reembed", options.model))
            with served(copy, ENGRAM_EMBEDDING_MODEL=options.model):
                print("re-embedded:", agreement(expected, best_answers(Client.saved_in(copy))))


if __name__ == "__main__":
    main()
