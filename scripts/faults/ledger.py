"""What the writers asked for and were told, and the comparison of that with the graph."""

import itertools
import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from scripts.faults.rig import BrokenPromiseError, Rig

_MARKER = re.compile(r"mk\d+x")
_VERSIONS = """
MATCH (memory:Memory)-[:HAS_VERSION]->(version)
RETURN memory.id AS id, version.text AS text, version.valid_to > 0 AS served,
  COUNT { (memory)<-[:OF]-(:Grant) } AS grants
"""
_EVENTS = """
MATCH (event:Event) WHERE event.name IN ['remember', 'revise', 'save_article', 'suggest_memories']
UNWIND event.subject_ids AS id FILTER id STARTS WITH 'mem_' RETURN id
"""


@dataclass
class Write:
    """Something that must be stored whole or not at all. Each of its parts bears a marker."""

    kind: str
    markers: list[str]
    stored: bool | None = None
    """True once it is acknowledged. Of any other write, what the first check finds must last."""
    acknowledged: bool = False


class Ledger:
    """Every write of the campaign."""

    def __init__(self) -> None:
        self.writes: list[Write] = []
        self._numbers = itertools.count(1)

    def markers(self, count: int) -> list[str]:
        """Return words that no other write has."""
        return [f"mk{next(self._numbers)}x" for _ in range(count)]

    def add(self, kind: str, markers: list[str]) -> Write:
        """Note a write that is about to be sent."""
        self.writes.append(write := Write(kind, markers))
        return write

    def check(self, rig: Rig) -> None:
        """Compare every write so far with the graph, which must be at rest."""
        traces = _traces(rig)
        for write in self.writes:
            found = {tuple(traces[trace][m] for trace in _NEEDS[write.kind]) for m in write.markers}
            counts = set().union(*found)
            if max(counts) > 1:
                raise BrokenPromiseError(f"Applied twice: {write}, {found}")
            if len(counts) > 1:
                raise BrokenPromiseError(f"Half applied: {write}, {found}")
            stored = counts == {1}
            if (write.acknowledged or write.stored) and not stored:
                raise BrokenPromiseError(f"Lost: {write}")
            if write.stored is False and stored:
                raise BrokenPromiseError(f"Applied long after it was refused: {write}")
            write.stored = stored


_NEEDS = {
    "remember": ("version", "served"),
    "remember_many": ("version", "served"),
    "revise": ("version", "served"),
    "import": ("version", "served"),
    "suggest": ("version",),
    "accept": ("served", "grant"),
    "create_user": ("user", "token"),
}


def _traces(rig: Rig) -> dict[str, Counter[str]]:
    """Count, for each kind of trace that a write leaves, how often each marker has left it."""
    traces: dict[str, Counter[str]] = defaultdict(Counter)
    versions = rig.cypher(_VERSIONS)
    for version in versions:
        for marker in _MARKER.findall(version["text"])[-1:]:
            traces["version"][marker] += 1
            traces["served"][marker] += version["served"]
            traces["grant"][marker] += version["grants"]
    for user in rig.cypher(
        "MATCH (user:User) RETURN user.name AS name, COUNT { (user)<--(:Token) } AS tokens"
    ):
        traces["user"][user["name"]] += 1
        traces["token"][user["name"]] += user["tokens"]
    written = Counter(version["id"] for version in versions if _MARKER.search(version["text"]))
    audited = Counter(event["id"] for event in rig.cypher(_EVENTS))
    if unequal := [id for id in written if written[id] != audited[id]]:
        raise BrokenPromiseError(f"The audit trail and the versions of {unequal[:5]} differ.")
    return traces
