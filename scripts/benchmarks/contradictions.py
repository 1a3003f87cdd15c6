"""Measures the contradiction detector through a running service, as its operator.

    python scripts/benchmarks/contradictions.py --pairs FILE... --memories FILE...

A pairs file has a JSON object on each line, with `old`, `new` and `label` (update, compatible or
duplicate). A memories file has the arguments of `remember`, and a `store` that groups them.
Each run adds workspaces, so give it a scratch store.
"""

import argparse
import json
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from engram_graph.cli.client import Client

BATCH = 250


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=Path, nargs="*", default=[])
    parser.add_argument("--memories", type=Path, nargs="*", default=[])
    parser.add_argument("--undated", action="store_true", help="drop each memory's occurred_at")
    arguments = parser.parse_args()
    operator = Client.configured()
    for path in arguments.pairs:
        print(path, measure_pairs(operator, read_lines(path)), sep="\n")
    for path in arguments.memories:
        print(path, measure_load(operator, read_lines(path), arguments.undated), sep="\n")
    print(measure_delay(operator))


def measure_pairs(operator: Client, pairs: list[dict[str, Any]]) -> str:
    """Write each pair into a context of its own, and see what became of the old note."""
    client = new_workspace(operator)
    ids = {
        side: remember(
            client, [{"content": p[side], "active_context_id": str(n)} for n, p in enumerate(pairs)]
        )
        for side in ("old", "new")
    }
    wait_for_jobs(client)
    lanes = {item["memory_ids"][0]: "review" for item in pending(client)}
    lanes |= {memory["memory_id"]: "retire" for memory in retired(client)}
    counts = Counter(
        (pair["label"], lanes.get(id, "leave")) for pair, id in zip(pairs, ids["old"], strict=True)
    )
    labels = Counter(pair["label"] for pair in pairs)
    right, updates = counts["update", "retire"], labels["update"]
    return "\n".join(
        [
            share("retired rightly (precision)", right, len(list(retired(client)))),
            share("updates retired (recall)", right, updates),
            share("updates retired or in review", right + counts["update", "review"], updates),
            share("compatible in review", counts["compatible", "review"], labels["compatible"]),
        ]
    )


def measure_load(operator: Client, memories: list[dict[str, Any]], undated: bool) -> str:
    """Load memories that do not correct each other, and count what the detector did."""
    dropped = {"store", "id", "occurred_at"} if undated else {"store", "id"}
    stores = defaultdict(list)
    for memory in memories:
        stores[memory["store"]].append({k: v for k, v in memory.items() if k not in dropped})
    retirements = questions = 0
    writing = judging = 0.0
    for items in stores.values():
        client = new_workspace(operator)
        for start in range(0, len(items), BATCH):
            began = time.perf_counter()
            remember(client, items[start : start + BATCH])
            written = time.perf_counter()
            # Waiting after each batch keeps the job from hiding behind the next write.
            wait_for_jobs(client)
            writing += written - began
            judging += time.perf_counter() - written
        retirements += len(list(retired(client)))
        questions += len(list(pending(client)))
    each = 1000 / len(memories)
    return "\n".join(
        [
            share("retired", retirements, len(memories)),
            share("in review", questions, len(memories)),
            f"  ms a memory: {writing * each:.2f} to write, {judging * each:.2f} to judge",
        ]
    )


def measure_delay(operator: Client, rounds: int = 20) -> str:
    """Time from a `remember` to the retirement of the note that it corrects."""
    client = new_workspace(operator)
    delays = []
    for number in range(rounds):
        claim = f"The deploy target for app-{number} is"
        old = client.post("/api/memories", content=f"{claim} staging.")["memory_id"]
        wait_for_jobs(client)
        began = time.perf_counter()
        client.post("/api/memories", content=f"{claim} production.")
        wait_for_jobs(client)
        delays.append((time.perf_counter() - began) * 1000)
        if client.get(f"/api/memories/{old}")["status"] != "superseded":
            raise SystemExit(f"{old} was not retired.")
    return f"ms to retirement: median {sorted(delays)[rounds // 2]:.0f}, most {max(delays):.0f}"


def read_lines(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8-sig") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def new_workspace(operator: Client) -> Client:
    created = operator.post("/api/workspaces", name="contradictions", admin_name="benchmark")
    return Client(operator.url, created["raw_key"])


def remember(client: Client, items: list[dict[str, Any]]) -> list[str]:
    batches = (items[start : start + BATCH] for start in range(0, len(items), BATCH))
    replies = [client.post("/api/memories/batch", items=batch) for batch in batches]
    return [id for reply in replies for id in reply["memory_ids"]]


def wait_for_jobs(client: Client) -> None:
    while client.get("/healthz")["pending_jobs"]:
        time.sleep(0.01)


def pending(client: Client) -> Iterator[dict[str, Any]]:
    return listed(client, "/api/pending", "items", category="contradiction")


def retired(client: Client) -> Iterator[dict[str, Any]]:
    return listed(client, "/api/memories", "memories", status="superseded")


def listed(client: Client, path: str, field: str, **query: str) -> Iterator[dict[str, Any]]:
    cursor = None
    while True:
        page = client.get(path, cursor=cursor, **query)
        yield from page[field]
        if not (cursor := page["next_cursor"]):
            return


def share(what: str, part: int, whole: int) -> str:
    return f"  {what}: {part} of {whole}, {part / max(whole, 1):.3f}"


if __name__ == "__main__":
    main()
