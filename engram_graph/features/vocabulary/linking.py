"""Links declared names to the passages that spell them, whichever was written first."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from engram_graph.domain.audiences import workspace_audience
from engram_graph.domain.names import entity_id
from engram_graph.features.jobs.declaration import JobHandler, JobRun
from engram_graph.features.vocabulary.declarations import declared_aliases, declared_keys
from engram_graph.language.reader import Reading
from engram_graph.language.spellings import find_spelling
from engram_graph.language.terms import terms_of
from engram_graph.store import jobs
from engram_graph.store.database import Row, Transaction

_ENTITIES_PER_TRANSACTION = 50


class _Placed(NamedTuple):
    place: Row
    reading: Reading


def link_vocabulary(
    transaction: Transaction, workspace_id: str, readings: Mapping[str, Sequence[Reading]]
) -> None:
    """Record what versions' stored passages declare, and link them to what is declared."""
    passages = [
        _Placed({"version": version, "position": position}, reading)
        for version, group in readings.items()
        for position, reading in enumerate(group)
    ]
    _declare(transaction, workspace_id, passages)
    terms = [set(passage.reading.terms) for passage in passages]
    declared = transaction.run(
        "vocabulary/cued",
        workspace=workspace_id,
        versions=list(readings),
        terms=dict.fromkeys(set().union(*terms), True),
    )
    _link(transaction, workspace_id, list(_spelt(declared, passages, terms)))


def relink(transaction: Transaction, workspace_id: str, memory_id: str) -> None:
    """Bring links into line with the new audience of a memory that has moved."""
    public = workspace_audience(workspace_id)
    rows = transaction.run("vocabulary/relink", id=memory_id, public=public)
    _queue_linking(transaction, workspace_id, rows)


@JobHandler
def link_earlier_memories(run: JobRun) -> None:
    """Link newly declared names to the passages that were stored before them."""
    database, workspace_id = run.services.database, run.job.workspace_id
    ids = run.job.payload["entity_ids"]

    def link(some: list[str], transaction: Transaction) -> None:
        rows = transaction.run(
            "vocabulary/unlinked",
            ids=some,
            workspace=workspace_id,
            public=workspace_audience(workspace_id),
        )
        spelt = [(row["link"], find_spelling(row["key"], row["text"])) for row in rows]
        _link(transaction, workspace_id, [link | {"name": name} for link, name in spelt if name])

    database.run("vocabulary/await_writers", workspace=workspace_id)
    for start in range(0, len(ids), _ENTITIES_PER_TRANSACTION):
        database.write(partial(link, ids[start : start + _ENTITIES_PER_TRANSACTION]))


def _declare(transaction: Transaction, workspace_id: str, passages: Sequence[_Placed]) -> None:
    id_of = partial(entity_id, workspace_id)
    names = [
        place | {"entity": id_of(key), "terms": terms, "cue": max(terms, key=len)}
        for place, reading in passages
        for key in sorted(declared_keys(reading))
        if (terms := terms_of(key))
    ]
    aliases = [
        place | {"alias": id_of(alias), "name": id_of(name)}
        for place, reading in passages
        for alias, name in sorted(declared_aliases(reading))
    ]
    if names or aliases:
        rows = transaction.run(
            "vocabulary/declare",
            workspace=workspace_id,
            public=workspace_audience(workspace_id),
            names=names,
            aliases=aliases,
        )
        _queue_linking(transaction, workspace_id, rows)


def _spelt(
    declared: Sequence[Row], passages: Sequence[_Placed], terms: Sequence[set[str]]
) -> Iterator[Row]:
    """Yield a link for each declared name that a passage spells and is not yet linked to."""
    by_cue = defaultdict(list)
    for entity in declared:
        by_cue[max(entity["terms"], key=len)].append(entity)
    for (place, reading), present in zip(passages, terms, strict=True):
        linked = {mention.key for mention in reading.mentions}
        for entity in (entity for cue in present for entity in by_cue.get(cue, ())):
            if entity["key"] in linked or not present.issuperset(entity["terms"]):
                continue
            if name := find_spelling(entity["key"], reading.passage.text):
                yield place | {"entity": entity["id"], "name": name}


def _link(transaction: Transaction, workspace_id: str, links: list[Row]) -> None:
    if links:
        transaction.run("vocabulary/link", links=links, public=workspace_audience(workspace_id))


def _queue_linking(transaction: Transaction, workspace_id: str, entities: Sequence[Row]) -> None:
    if entities:
        payload = {"entity_ids": [entity["id"] for entity in entities]}
        jobs.enqueue(transaction, link_earlier_memories.kind, workspace_id, payload=payload)
