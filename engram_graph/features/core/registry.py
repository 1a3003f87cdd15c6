"""The operations by name, and which of them a caller is shown."""

from collections.abc import Iterator, Sequence
from typing import Any

from engram_graph.domain.errors import InvalidError, NotFoundError
from engram_graph.domain.principals import Caller
from engram_graph.features.core.discovery import Declarations
from engram_graph.features.core.operation import TOOLSETS, Operation


class Registry:
    """Every operation that the features declare."""

    def __init__(self, declared: Declarations) -> None:
        ordered = sorted(declared.of(Operation), key=lambda o: (TOOLSETS.index(o.toolset), o.name))
        self._by_name = {operation.name: operation for operation in ordered}
        if len(self._by_name) < len(ordered):
            raise ValueError("Two operations share a name.")

    def __iter__(self) -> Iterator[Operation[Any, Any]]:
        return iter(self._by_name.values())

    def find(self, name: str) -> Operation[Any, Any]:
        """Return an operation, listed or not."""
        if name not in self._by_name:
            raise NotFoundError(
                f"There is no tool named {name[:80]!r}. List them all with ?toolsets=all."
            )
        return self._by_name[name]

    def listed(self, caller: Caller, toolsets: Sequence[str]) -> list[Operation[Any, Any]]:
        """Return what the caller may use of these toolsets, or with none, of the everyday tools."""
        return [
            operation
            for operation in self
            if operation.access.allows(caller)
            and (operation.toolset in toolsets if toolsets else operation.everyday)
        ]


def parse_toolsets(text: str) -> Sequence[str]:
    """Read a comma-separated choice of toolsets."""
    chosen = [name.strip() for name in text.split(",") if name.strip()]
    if unknown := [name for name in chosen if name not in (*TOOLSETS, "all")]:
        raise InvalidError(
            f"{unknown[0][:80]!r} is no toolset. Choose from {', '.join(TOOLSETS)} or all."
        )
    return TOOLSETS if "all" in chosen else chosen
