"""Time a launcher's calls, as whole processes, for a named agent with many memories.

Start a scratch service, and run this with its ENGRAM_HOME:
`.venv/bin/python scripts/benchmarks/named_agents.py [--memories 10000]`. It adds one agent there.
"""

import argparse
import json
import secrets
import statistics
import subprocess
import sys
import time
from pathlib import Path

from engram_graph.cli.client import Client
from engram_graph.cli.places import place_of
from engram_graph.domain import limits

ENGRAM = str(Path(sys.executable).with_name("engram"))
RUNS = 15


def seconds_for(arguments: list[str], stdin: str = "") -> float:
    """Run a command, and return how long it took."""
    started = time.perf_counter()
    subprocess.run([ENGRAM, *arguments], input=stdin, text=True, check=True, capture_output=True)
    return time.perf_counter() - started


def fill(client: Client, count: int) -> None:
    """Store notes in this place, and wait for the work that they queue."""
    anchors = place_of().anchors(client, writing=True)
    notes = [
        {"content": f"Build job-{n} of service-{n % 97} wrote artifact-{n * 7}.", **anchors}
        for n in range(count)
    ]
    for start in range(0, count, limits.BATCH_ITEMS):
        client.post("/api/memories/batch", items=notes[start : start + limits.BATCH_ITEMS])
    while client.get("/healthz")["pending_jobs"]:
        time.sleep(1)


def main() -> None:
    """Print each call's median and slowest time."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--memories", type=int, default=10_000)
    count = parser.parse_args().memories
    name = f"timed-{secrets.token_hex(3)}"
    seconds_for(["identity", "new", name])
    fill(Client.named(name), count)
    prompt = {"hook_event_name": "UserPromptSubmit", "session_id": "s", "prompt": "job-7?"}
    for call in (
        "where --json",
        "where --dir . --json",
        "identity list --json",
        "boot",
        "memories --all-scopes --limit 100 --json",
        "thread list --json",
        "hook",
        "session end",
    ):
        times = [
            seconds_for([*call.split(), "--as", name], json.dumps(prompt)) for _ in range(RUNS)
        ]
        print(f"{call:42} median {statistics.median(times):.3f} s, slowest {max(times):.3f} s")


if __name__ == "__main__":
    main()
