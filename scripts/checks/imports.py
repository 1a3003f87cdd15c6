"""Imports a usual file or folder into a scratch service, then one ten times as large.

    .venv/bin/python -m scripts.checks.imports

Time is the CPU time of the command, the service and Neo4j together. Memory is the service's
growth at the peak. Linux only.
"""

import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import psutil

from engram_graph.cli.client import Client
from engram_graph.cli.store_lock import store_holder
from scripts.benchmarks.harness.serving import serving
from scripts.checks.growth import WORST_RATIO
from scripts.checks.oversize import measure

FILE_CHARACTERS, FOLDER_FILES = 10_000, 30
FLOOR_MEGABYTES = 10
_PARTS = ("gate", "ledger", "queue", "relay", "cache", "index", "worker", "router")


def sentence(chance: random.Random) -> str:
    """Return a sentence that names two things."""
    one, other = (f"{chance.choice(_PARTS)}-{chance.randrange(500)}" for _ in range(2))
    return f"The {one} calls {other} every {chance.randrange(60)} seconds and waits. "


def file_of(size: int, piece: Callable[[random.Random], str], seed: int = 0) -> str:
    """Return pieces of text, up to a size."""
    chance, text = random.Random(seed), ""
    while len(text) < size:
        text += piece(chance)
    return text


def section(chance: random.Random) -> str:
    """Return a heading and a paragraph."""
    return f"## Step {chance.randrange(1000)}\n\n{''.join(sentence(chance) for _ in range(9))}\n\n"


def one_file(piece: Callable[[random.Random], str]) -> Callable[[int], list[str]]:
    """Return what makes a file of such pieces, at a multiple of the usual size."""
    return lambda times: [file_of(times * FILE_CHARACTERS, piece)]


SHAPES = {
    "prose": one_file(section),
    "one line": one_file(sentence),
    "one word": one_file(lambda chance: chance.choice(_PARTS)),
    "headings": one_file(lambda chance: f"# {chance.choice(_PARTS)} {chance.randrange(9999)}\n"),
    "nested lists": one_file(lambda chance: f"{'- ' * 80}{sentence(chance)}\n"),
    "a folder": lambda times: [file_of(1_000, section, n) for n in range(times * FOLDER_FILES)],
}


def cost(home: Path, files: list[str]) -> tuple[float, float]:
    """Return the seconds and megabytes of importing files into a new workspace."""
    operator, service = Client.saved_in(home), psutil.Process(store_holder(home).pid)
    token = operator.post("/api/workspaces", name="imports", admin_name="admin")["raw_key"]
    variables = {"ENGRAM_URL": operator.url, "ENGRAM_TOKEN": token}

    def other_seconds() -> float:
        return sum(os.times()[2:4]) + sum(sum(p.cpu_times()[:2]) for p in service.children())

    with tempfile.TemporaryDirectory() as folder:
        for number, text in enumerate(files):
            Path(folder, f"{number}.md").write_text(text, "utf-8")
        command = [Path(sys.executable).with_name("engram"), "import", folder]
        began = other_seconds()
        _, seconds, megabytes = measure(
            service, partial(subprocess.check_output, command, env=variables, text=True)
        )
    return seconds + other_seconds() - began, megabytes


def check(home: Path) -> bool:
    """Print each shape's costs, and return whether all grew in proportion."""
    cost(home, SHAPES["prose"](1))  # The first import also pays for planning its statements.
    passed = True
    for name, make in SHAPES.items():
        (seconds, megabytes), (more_seconds, more_megabytes) = (
            cost(home, make(n)) for n in (1, 10)
        )
        ratio = max(more_seconds / seconds, more_megabytes / max(megabytes, FLOOR_MEGABYTES))
        passed &= ratio < WORST_RATIO
        print(
            f"{name:14} {seconds:5.1f} s {megabytes:4.0f} MB, then {more_seconds:5.1f} s "
            f"{more_megabytes:4.0f} MB {'' if ratio < WORST_RATIO else 'FAILED'}",
            flush=True,
        )
    return passed


if __name__ == "__main__":
    with serving() as engram:
        sys.exit(not check(engram.home))
