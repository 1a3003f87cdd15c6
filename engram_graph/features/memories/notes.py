"""Writes notes: the one path behind `remember` and everything else that stores one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Literal

from engram_graph.domain.audiences import Home
from engram_graph.domain.identifiers import new_id
from engram_graph.domain.lessons import Pin, Standing
from engram_graph.domain.versions import Decision, Status, Wording, version_id
from engram_graph.features.core.call import Call
from engram_graph.features.core.discovery import Declaration
from engram_graph.features.lessons.standing import FULL_CONFIDENCE, first_standing, reaffirm, repin
from engram_graph.features.memories import versions
from engram_graph.features.memories.held import lock_memory
from engram_graph.features.memories.passages import add_passages, passages_of, read_all
from engram_graph.features.memories.versions import NewMemory, NewVersion
from engram_graph.features.sessions.lifecycle import join_notes
from engram_graph.language.cues import infer_kind
from engram_graph.language.reader import Reading
from engram_graph.store.database import Transaction

Outcome = Literal["stored", "updated", "skipped"]


@dataclass(frozen=True, slots=True)
class Note:
    """A note that is about to be written."""

    home: Home
    wording: Wording
    project_entity: str | None = None
    session: str | None = None
    """The session that its author named, in which it follows the note before."""
    properties: Mapping[str, object] = field(default_factory=dict)
    readings: Sequence[Reading] = ()
    pin: Pin | None = None
    """The class that its author chose; without one, it is inferred."""


@dataclass(frozen=True, slots=True)
class Written:
    """What became of a note."""

    memory_id: str
    outcome: Outcome
    note: Note
    standing: Standing
    kind: str | None


@dataclass(frozen=True)
class AfterNotes(Declaration):
    """Decorates work to be done in the transaction that writes notes, whatever became of each."""

    run: Callable[[Call, Transaction, Sequence[Written]], None]


def read_notes(call: Call, notes: Sequence[Note]) -> list[Note]:
    """Run the models over notes, before any lock is taken."""
    groups = [passages_of(note.wording, note.project_entity) for note in notes]
    readings = read_all(call.services.reader, groups)
    return [replace(note, readings=read) for note, read in zip(notes, readings, strict=True)]


def write_notes(call: Call, transaction: Transaction, notes: Sequence[Note]) -> list[Written]:
    """Store notes of the caller's that `read_notes` has read; an exact repeat is stored once."""
    known = _find_repeats(call, transaction, notes)
    written: list[Written] = []
    for note in notes:
        key = (note.home.audience, note.wording.fingerprint)
        outcome: Outcome = "skipped" if key in known else "stored"
        memory_id = known.setdefault(key, new_id("mem"))
        written.append(Written(memory_id, outcome, note, *_classify(call, note)))
    if new := [(one.memory_id, one.note) for one in written if one.outcome == "stored"]:
        add_notes(call, transaction, dict(new))
    if repeats := [one.memory_id for one in written if one.outcome == "skipped"]:
        stored = reaffirm(call, transaction, repeats)
        written = [
            _repeat(call, transaction, one, *stored[one.memory_id])
            if one.outcome == "skipped"
            else one
            for one in written
        ]
    if changed := [one.memory_id for one in written if one.outcome != "skipped"]:
        call.audit(transaction, "remember", changed)
    for hook in call.services.declared.of(AfterNotes):
        hook.run(call, transaction, written)
    return written


def add_notes(
    call: Call, transaction: Transaction, notes: Mapping[str, Note], status: Status = "active"
) -> None:
    """Add one owner's notes under these ids, unchecked. Only active ones can be recalled."""
    places = join_notes(call, transaction, [(note.session, note.home) for note in notes.values()])
    decision = Decision(call.caller.id)
    memories, first = [], []
    for (id, note), place in zip(notes.items(), places, strict=True):
        standing, kind = _classify(call, note)
        properties = {**asdict(standing), "confidence": FULL_CONFIDENCE, **note.properties, **place}
        memories.append(NewMemory(id, note.home, "note", status, properties))
        wording = replace(note.wording, memory_type=kind)
        first.append(NewVersion(id, 1, wording, "created", decision))
    versions.add_memories(transaction, memories[0].home.owner_id, memories)
    versions.add_versions(transaction, first)
    if status == "active":
        versions.open_versions(transaction, [version.id for version in first])
    readings = {version_id(id, 1): note.readings for id, note in notes.items()}
    add_passages(transaction, call.caller.workspace_id, readings)


def supersede(
    transaction: Transaction, workspace_id: str, version: NewVersion, readings: Sequence[Reading]
) -> None:
    """Make a new version of a locked memory its current one."""
    versions.add_versions(transaction, [version])
    versions.open_versions(transaction, [version.id])
    add_passages(transaction, workspace_id, {version.id: readings})


def _find_repeats(
    call: Call, transaction: Transaction, notes: Sequence[Note]
) -> dict[tuple[str, str], str]:
    # Its own statement, so that the search sees what a writer ahead of us has committed.
    transaction.run("memories/lock_owner", owner=call.caller.id)
    rows = transaction.run(
        "memories/repeats",
        owner=call.caller.id,
        fingerprints=list({note.wording.fingerprint for note in notes}),
    )
    return {(row["audience"], row["fingerprint"]): row["memory_id"] for row in rows}


def _classify(call: Call, note: Note) -> tuple[Standing, str | None]:
    """Return a new note's standing and kind, as pinned or else as inferred."""
    text = note.wording.text
    standing = first_standing(call.caller, text, note.pin)
    return standing, note.wording.memory_type or infer_kind(text, standing.memory_class == "RULE")


def _repeat(
    call: Call, transaction: Transaction, repeat: Written, standing: Standing, kind: str | None
) -> Written:
    """Take from a repeat whatever it adds to the stored note. What it only implies is not news."""
    repeat = _update(call, transaction, replace(repeat, standing=standing, kind=kind))
    if repeat.note.pin and (pinned := repin(call, transaction, repeat.memory_id, repeat.note.pin)):
        return replace(repeat, outcome="updated", standing=pinned)
    return repeat


def _update(call: Call, transaction: Transaction, repeat: Written) -> Written:
    """Give a repeated note a new version, if the repeat says anything new about it."""
    given = repeat.note.wording
    if given == Wording(given.text, given.title, given.occurred_at):
        return repeat
    held = lock_memory(transaction, repeat.memory_id)
    old = held.wording
    merged = replace(
        old,
        entities=tuple(dict.fromkeys(old.entities + given.entities)),
        tags=tuple(dict.fromkeys(old.tags + given.tags)),
        memory_type=given.memory_type or old.memory_type,
        importance=old.importance if given.importance is None else given.importance,
    )
    if merged == old or held.status != "active":
        return repeat
    readings = call.services.reader.read(passages_of(merged, held.project_entity))
    version = NewVersion(held.id, held.versions + 1, merged, "revised", Decision(call.caller.id))
    supersede(transaction, call.caller.workspace_id, version, readings)
    note = replace(repeat.note, wording=merged, readings=readings)
    return replace(repeat, outcome="updated", note=note, kind=merged.memory_type)
