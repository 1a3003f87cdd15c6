"""Prints what a recall found."""

from textwrap import indent
from typing import Any

from engram_graph.cli.output import print_json, say


def print_recollection(found: dict[str, Any], as_json: bool) -> None:
    """Print the instructions and then the other memories, or the whole reply as JSON."""
    if as_json:
        print_json(found)
        return
    labels = {
        rule["memory_id"]: (rule, f"INSTRUCTION {rule['enforcement']}")
        for rule in found["instructions"]
    }
    for memory in found["memories"]:
        _, label = labels.get(memory["memory_id"], (None, f"{memory['score']:.2f}"))
        labels[memory["memory_id"]] = memory, label
    for memory, label in labels.values():
        say(f"{memory['memory_id']}  {label}  {memory['title'] or ''}".rstrip())
        say(indent(memory["content"].rstrip(), "    ") + "\n")
    if found["hint"]:
        say(found["hint"], err=True)
