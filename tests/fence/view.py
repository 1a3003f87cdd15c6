"""One principal's view under one anchor, and the probes that check each read operation from it."""

import re
from importlib import import_module
from pathlib import Path

from tests.clients import RefusedError
from tests.fence.world import arguments

_PROBES = {}
_MARKER = re.compile(r"crate-\d+x")


def probe(*operations, anchored=True):
    """Declare the check of some read operations; one that takes no anchor runs once a principal."""

    def declare(check):
        _PROBES.update(dict.fromkeys(operations, (check, anchored)))
        return check

    return declare


def probes():
    """Return the checks in `probes/`, by the operation that they cover."""
    for path in sorted((Path(__file__).parent / "probes").glob("*.py")):
        import_module(f"tests.fence.probes.{path.stem}")
    return _PROBES


def markers_in(reply):
    return set(_MARKER.findall(str(reply)))


class View:
    """Calls tools as a principal, and fails on any reply that holds text which it may not read."""

    def __init__(self, world, person, anchor):
        self.world = world
        self.model = world.model
        self.person = person
        self.anchor = anchor
        self.anchors = arguments(anchor)
        self.called = set()

    def __repr__(self):
        return f"{self.person.id} under {self.anchor}"

    def ask(self, tool, /, **given):
        """Return a tool's reply, or the text of its refusal."""
        self.called.add(tool)
        try:
            reply = self.person.client.call(tool, **given)
        except RefusedError as refused:
            reply = str(refused)
            assert reply.startswith(("[not_found]", "[forbidden]")), reply
        allowed = {m for memory in self.model.memories for m in self.readable(memory)}
        leaked = markers_in(reply) - allowed - markers_in(given)
        assert not leaked, f"{tool} leaked {leaked} to {self}"
        return reply

    def readable(self, memory):
        return self.model.readable(self.person, self.anchor, memory)

    def recallable(self, moment=None):
        return self.model.recallable(self.person, self.anchor, moment)

    def some_memories(self, count=2):
        memories = self.model.memories
        return self.world.random.sample(memories, min(count, len(memories)))

    def some_moment(self):
        return self.world.pick(self.world.moments)

    def colleagues(self):
        return [other for other in self.model.people if other.workspace == self.person.workspace]


def by_id(memories):
    """Map each memory of a reply to the marker in its content."""
    return {memory["memory_id"]: _MARKER.search(memory["content"])[0] for memory in memories}


def refused(reply, code):
    return isinstance(reply, str) and reply.startswith(f"[{code}]")
