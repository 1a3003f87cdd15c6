"""Finds the pairs of notes that are worth judging. Similarity only nominates."""

from collections.abc import Collection
from dataclasses import dataclass

from engram_graph.language.judge.lanes import LONGEST_CLAIM
from engram_graph.store.database import Runner

# The new note is one of its own nearest.
_NEAREST = 9
# A cosine of 0.4, on the index's scale.
_LEAST_SCORE = 0.7
# An entity with this many notes says little about any two of them.
_RARE = 16


@dataclass(frozen=True, slots=True)
class StoredNote:
    """A note as the detector sees it."""

    id: str
    status: str
    audience: str
    owner_id: str
    author_id: str
    project_id: str | None
    context_id: str | None
    is_fact: bool
    is_dated: bool
    version_id: str
    text: str
    title: str
    entities: list[str]
    tags: list[str]
    valid_from: int
    said_at: int
    """When it was written, or last repeated."""
    settled_with: list[str]
    """The notes that it has replaced, been replaced by, or been reviewed with."""


def load_notes(runner: Runner, memory_ids: Collection[str]) -> dict[str, StoredNote]:
    """Return the short notes among these memories."""
    rows = runner.run("contradictions/notes", ids=list(memory_ids), longest=LONGEST_CLAIM)
    return {row["note"]["id"]: StoredNote(**row["note"]) for row in rows}


def nominate(runner: Runner, memory_ids: list[str]) -> list[tuple[StoredNote, list[StoredNote]]]:
    """Return notes, the earliest said first, each with the earlier ones that it may contradict."""
    rows = runner.run(
        "contradictions/nominate",
        ids=memory_ids,
        nearest=_NEAREST,
        least_score=_LEAST_SCORE,
        rare=_RARE,
        longest=LONGEST_CLAIM,
    )
    pairs = [(row["id"], other) for row in rows for other in row["others"]]
    notes = load_notes(runner, {id for pair in pairs for id in pair}) if pairs else {}
    earlier: dict[str, dict[str, StoredNote]] = {}
    for pair in pairs:
        if all(id in notes for id in pair):
            # A nominee may be the later one: it may have been written, or repeated, since.
            old, new = sorted((notes[id] for id in pair), key=lambda note: (note.said_at, note.id))
            if old.status == "active" and new.id not in old.settled_with:
                earlier.setdefault(new.id, {})[old.id] = old
    found = [(notes[id], list(olds.values())) for id, olds in earlier.items()]
    return sorted(found, key=lambda group: group[0].said_at)
