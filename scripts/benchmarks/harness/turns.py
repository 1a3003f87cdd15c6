"""Times systems in short turns, so that a machine which speeds up or slows down favours none."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from harness.workload import SINGLE_WRITES, DataSet, percentiles

SECOND_STORE = "single-writes"
# Long enough that a turn's first call, which finds cold caches, does not set the 95th percentile.
_TURN = 50

Timed = tuple[list, list[float]]
"""The result of each call, and its seconds."""
Step = Callable[[list[dict]], Awaitable[Timed]]


@dataclass(frozen=True)
class Contender:
    """A running system that holds a set."""

    load_seconds: float
    searches: dict[str, Step]
    """Its ways to answer questions with the set's ids, the default under its own name."""
    write: Step
    megabytes: Callable[[], int]


async def contest(contenders: dict[str, Contender], data: DataSet, timing: bool) -> dict[str, dict]:
    """Return the figures of each way to search; with `timing`, warm them up and time writes too."""
    searches = {name: step for one in contenders.values() for name, step in one.searches.items()}
    if timing:
        await _in_turns(searches, data.warm_up())
    figures = {
        name: {"recall": data.recall(answers), "ms": percentiles(seconds)}
        for name, (answers, seconds) in (await _in_turns(searches, data.questions)).items()
    }
    for name, one in contenders.items():
        figures[name]["writes_a_second"] = round(len(data.memories) / one.load_seconds)
        figures[name]["megabytes"] = one.megabytes()
    if timing:
        writes = {name: one.write for name, one in contenders.items()}
        memories = [memory | {"store": SECOND_STORE} for memory in data.memories[:SINGLE_WRITES]]
        for name, (_, seconds) in (await _in_turns(writes, memories)).items():
            figures[name]["write_ms"] = percentiles(seconds)
    return figures


async def _in_turns(steps: dict[str, Step], items: list[dict]) -> dict[str, Timed]:
    timed = {name: ([], []) for name in steps}
    for start in range(0, len(items), _TURN):
        for name, step in steps.items():
            results, seconds = await step(items[start : start + _TURN])
            timed[name][0].extend(results)
            timed[name][1].extend(seconds)
    return timed
