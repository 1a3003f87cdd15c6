"""Checks that each parser's time and memory grow in step with its input.

    .venv/bin/python -m scripts.checks.growth [PARSER...]

Each parser reads each shape of text at two sizes, ten times apart. Time is CPU time.
"""

import gc
import sys
import time
import tracemalloc
from collections.abc import Callable

from tests.limits.parsers import PARSERS, PIECES

SMALL, LARGE = 3_000, 30_000
# Linear is 10 and quadratic 100. Below the floors, noise decides the ratio.
WORST_RATIO = 30
FLOOR_SECONDS, FLOOR_BYTES = 0.002, 100_000

_UNITS = [
    *PIECES,
    *("a ", "a.", "a-", "a/", "a\n", "a,", "aA", "1.", "1:", " \n", ". ", "a=b ", '"a ', "a: b\n"),
    *("# a\n", "# a\n\nb\n\n", "- a\n", "- ", "> ", "> a\n", "1. a\n", "a:\n\n", "|a", "```\n"),
    *("[a](", "[a]", "[[a", "[[a|", "[a]: b\n", "*a ", "**a* ", "_a*", "`a", "`` `", "<a ", "&#"),
    *("a aka b ", "A B (AB) ", "May ", "next:\n", "/.git", "a.git", "\u0301\u0316", "a@", '.""'),
    *("|a|\n|-|\n", "<!-- ", "[a](<", "|a" * 99 + "\n" + "|-" * 99 + "\na" * 300 + "\n\n"),
]
# A run is slowest where it starts a line or follows a word, and ends in what matches nothing.
SHAPES = [(start, unit, "\x01a") for unit in _UNITS for start in ("", "a")]


def seconds(parse: Callable[[str], None], text: str) -> float:
    """Return the CPU time of one parse."""
    gc.collect()
    began = time.process_time()
    parse(text)
    return time.process_time() - began


def peak_bytes(parse: Callable[[str], None], text: str) -> int:
    """Return the most memory that one parse holds."""
    tracemalloc.start()
    try:
        parse(text)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def check(name: str) -> int:
    """Print a parser's worst figures, and return how many shapes grow too fast."""
    parse, failures, timed = PARSERS[name], 0, []
    for start, unit, end in SHAPES:
        small, large = (start + unit * (size // len(unit)) + end for size in (SMALL, LARGE))
        allowed = WORST_RATIO * max(seconds(parse, small), FLOOR_SECONDS)
        # A second try, as other processes can slow the first.
        if (taken := seconds(parse, large)) > allowed and seconds(parse, large) > allowed:
            print(f"FAILED {name}: {taken:.2f} s on {start!r} + {unit!r}... + {end!r}")
            failures += 1
        timed.append((taken, unit, small, large))
    taken, unit, small, large = max(timed)
    peak = peak_bytes(parse, large)
    if peak > WORST_RATIO * max(peak_bytes(parse, small), FLOOR_BYTES):
        print(f"FAILED {name}: {peak:,} bytes on {unit!r}...")
        failures += 1
    print(f"{name:20} {taken:6.3f} s {peak / 1e6:6.1f} MB, on {unit[:20]!r}...", flush=True)
    return failures


if __name__ == "__main__":
    gc.freeze()  # As the service does, so that collections do not walk the libraries.
    names = sys.argv[1:] or list(PARSERS)
    failed = sum(map(check, names))
    print(f"{len(names)} parsers, {len(SHAPES)} shapes each: {failed} grow too fast.")
    sys.exit(bool(failed))
