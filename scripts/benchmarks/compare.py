"""Compares engram with its peers in one run: quality, recall time, write rate and memory.

DATA holds one folder for each set, with `memories.jsonl` (`store`, `id`, and arguments of
`remember`) and `questions.jsonl` (`store`, `query`, `gold` ids). Everything is timed on the set
with the largest store. Each line of the output is one JSON result.
"""

import argparse
import asyncio
import json
from contextlib import AsyncExitStack
from pathlib import Path

from harness import others, ours
from harness.chart import bar_chart
from harness.serving import serving
from harness.turns import contest
from harness.workload import DataSet


def main() -> None:
    """Run what the arguments ask for."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--systems", nargs="*", default=["engram", *others.PACKAGES])
    parser.add_argument("--sets", nargs="*", help="Only these folders of DATA.")
    parser.add_argument("--most", type=int, help="For a trial: only so many memories of each set.")
    parser.add_argument("--rerank", action="store_true", help="Also ask with rerank=true.")
    parser.add_argument("--growth", nargs="*", type=int, default=[], help="As in: 10000 100000.")
    parser.add_argument("--chart", type=Path, help="Where to draw the recall times, as SVG.")
    asked = parser.parse_args()
    folders = [path.parent for path in sorted(asked.data.glob("*/questions.jsonl"))]
    sets = [DataSet.read(f, asked.most) for f in folders if not asked.sets or f.name in asked.sets]
    if not sets:
        parser.error(f"no folder of {asked.data} has a questions.jsonl")
    sets.sort(key=lambda data: -max(map(len, data.stores.values())))
    for data in sets:
        timing = data is sets[0]
        # mem0 is the yardstick of quality; the others are compared on the timed set alone.
        systems = [system for system in asked.systems if timing or system in ("engram", "mem0")]
        figures = asyncio.run(measure(systems, data, timing, asked.rerank))
        for name, own in figures.items():
            print(json.dumps({"system": name, "set": data.name, "k": data.depth} | own), flush=True)
        if timing and asked.chart:
            times = {name: own["ms"] for name, own in figures.items()}
            asked.chart.write_text(bar_chart(times), "utf-8")
    if asked.growth:
        with serving() as engram:
            figures = asyncio.run(ours.growth(engram, sets, asked.growth))
        print(json.dumps({"system": "engram", "set": "growth"} | figures))


async def measure(systems: list[str], data: DataSet, timing: bool, rerank: bool) -> dict[str, dict]:
    """Load a set into one system after another, and then ask them all in turns."""
    async with AsyncExitStack() as stack:
        contenders = {
            peer: await stack.enter_async_context(others.loaded(peer, data))
            for peer in systems
            if peer != "engram"
        }
        # Last, so that its polling for jobs takes nothing from the peers' loads.
        if "engram" in systems:
            engram = stack.enter_context(serving())
            own = await stack.enter_async_context(ours.loaded(engram, data, rerank))
            contenders = {"engram": own} | contenders
        figures = await contest(contenders, data, timing)
        if timing and "engram" in systems:
            figures["engram"] |= await ours.other_paths(engram, data)
    return figures


if __name__ == "__main__":
    main()
