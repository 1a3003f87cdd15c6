"""Prints one memory in full."""

from textwrap import indent
from typing import Any

from engram_graph.cli.client import Client
from engram_graph.cli.lessons import Reply, describe_standing, may_fade
from engram_graph.cli.output import say


def with_whole_text(client: Client, lesson: Reply, **anchors: Any) -> Reply:
    """Read on where a memory's content was cut."""
    if not lesson["truncated"]:
        return lesson
    pieces, offset = [], 0
    while offset is not None:
        path = f"/api/memories/{lesson['memory_id']}"
        piece = client.get(path, version=lesson["version"], offset=offset, **anchors)
        pieces.append(piece["content"])
        offset = piece["next_offset"]
    return lesson | {"content": "".join(pieces), "truncated": False}


def print_detail(lesson: Reply) -> None:
    """Print a memory's facts, its text, and the changes to its standing."""
    facts = {
        "title": lesson["title"],
        "class": describe_standing(lesson),
        "confirmed": {True: "by a human", False: "no"}.get(lesson["confirmed"]),
        "confidence": lesson["confidence"],
        "citations": f"{lesson['citations']}, of which {lesson['successes']} helped work succeed",
        "status": lesson["status"] + (", archived once it fades" if may_fade(lesson) else ""),
        "scope": lesson["scope"],
        "owner": lesson["owner_user_id"],
        "anchored to": ", ".join(lesson["entities"]),
        "tags": ", ".join(lesson["tags"]),
        "created": f"{lesson['created_at'][:16]}Z",
    }
    say(f"{lesson['memory_id']}  version {lesson['version']}")
    for label, value in facts.items():
        if value not in (None, ""):
            say(f"{label:<12} {value}")
    say("\n" + indent(lesson["content"].rstrip(), "    "))
    for made in lesson["assessments"]:
        say(
            f"\n{made['at'][:16]}Z  {made['action']} by {made['decided_by']}: "
            f"{describe_standing(made)} · confidence {made['confidence']:g}"
        )
        if made["rationale"]:
            say(indent(made["rationale"], "    "))
