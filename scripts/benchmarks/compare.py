"""Compares engram with its peers in one run: quality, recall time, write rate and memory.

DATA holds one folder for each set, with `memories.jsonl` (`store`, `id`, and arguments of
`remember`) and `questions.jsonl` (`store`, `query`, `gold` ids). Everything is timed on the set
with the largest store. Each line of the output is one JSON result.
"""

import argparse
import asyncio
import json
from pathlib import Path

from harness import others, ours
from harness.chart import bar_chart
from harness.serving import serving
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
    times = {}

    def show(system: str, data: DataSet, figures: dict) -> None:
        print(
            json.dumps({"system": system, "set": data.name, "k": data.depth} | figures), flush=True
        )
        times.setdefault(system, figures["ms"])
        if "ms_one_look_up" in figures:
            times[f"{system}, one unfenced look-up"] = figures["ms_one_look_up"]

    for system in asked.systems:
        if system == "engram":
            for data in sets:
                with serving() as engram:
                    work = ours.measure(engram, data, timing=data is sets[0], rerank=asked.rerank)
                    show(system, data, asyncio.run(work))
        else:
            # mem0 is the yardstick of quality; the others are compared on the timed set alone.
            for data in sets if system == "mem0" else sets[:1]:
                show(system, data, others.measure(system, data))
    if asked.chart:
        asked.chart.write_text(bar_chart(times), "utf-8")
    if asked.growth:
        with serving() as engram:
            figures = asyncio.run(ours.growth(engram, sets, asked.growth))
        print(json.dumps({"system": "engram", "set": "growth"} | figures))


if __name__ == "__main__":
    main()
