"""Times the folder tools over REST, with the same documents in one folder and in a folder each.

Run it as the operator of a running service. It adds two workspaces.
"""

import argparse
import random
import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

from engram_graph.cli.client import Client

TEAMS = 20
CHORES = ("deploy", "restart", "audit", "scale", "back up", "migrate", "monitor")


def measure(operator: Client, documents: int, spread: bool, reads: int) -> dict[str, list[float]]:
    """Fill a workspace and read from it, and return each kind of call's times in milliseconds."""
    times: dict[str, list[float]] = defaultdict(list)
    chance = random.Random(1)

    def timed(name: str, call: Callable[..., Any], route: str, /, **arguments: Any) -> Any:
        start = time.perf_counter()
        reply = call(f"/api/{route}", **arguments)
        times[name].append((time.perf_counter() - start) * 1000)
        return reply

    created = operator.post("/api/workspaces", name="folder benchmark", admin_name="Admin")
    admin = Client(operator.url, created["raw_key"])
    ids = []
    for number in range(documents):
        path = f"/team-{number % TEAMS}/service-{number}" if spread else "/team-0"
        timed("create_folder", admin.post, "folders", path=path)
        text = f"To {chance.choice(CHORES)} service-{number} on Kubernetes, first drain its queue."
        ids.append(timed("capture_memory", admin.post, "captures", content=text, path=path))
    while admin.get("/healthz")["pending_jobs"]:
        time.sleep(0.2)
    for draft in ids:
        timed("approval_action", admin.post, f"approvals/{draft['memory_id']}", action="approve")

    minted = admin.post("/api/tokens/integration", name="bot", folders=["/team-0"])
    for who, client in (("admin", admin), ("one team", Client(operator.url, minted["raw_key"]))):
        for _ in range(reads):
            number = chance.randrange(0, documents, TEAMS)
            query = f"How do we {chance.choice(CHORES)} service-{number} on Kubernetes?"
            found = timed(f"recall, {who}", client.post, "recall", query=query)["memories"]
            assert ids[number]["memory_id"] in [memory["memory_id"] for memory in found]
            timed(f"get_memory, {who}", client.get, f"memories/{ids[number]['memory_id']}")
            timed(f"list_memories, {who}", client.get, "memories")
            timed(f"list_tree, {who}", client.get, "folders")
    return times


def main() -> None:
    """Print the median of each kind of call, for both layouts."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=1000)
    parser.add_argument("--reads", type=int, default=100)
    options = parser.parse_args()
    run = partial(measure, Client.configured(), options.documents, reads=options.reads)
    together, apart = run(spread=False), run(spread=True)
    print(f"| Median, ms | One folder | {options.documents:,} folders |\n| --- | --- | --- |")
    for name in together:
        medians = (f"{statistics.median(times[name]):.1f}" for times in (together, apart))
        print(f"| {name} | {' | '.join(medians)} |")


if __name__ == "__main__":
    main()
