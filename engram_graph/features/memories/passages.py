"""Turns a version's text into the passages and entity links that recall reads."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice

from engram_graph.domain.embedding_models import check_model
from engram_graph.domain.names import entity_id
from engram_graph.domain.passages import Passage
from engram_graph.domain.versions import Wording, caption
from engram_graph.features.vocabulary.linking import link_vocabulary
from engram_graph.language.embedding import to_sketch
from engram_graph.language.passages import split_passages
from engram_graph.language.reader import Reader, Reading
from engram_graph.store.database import Row, Transaction, as_vector


def passages_of(wording: Wording, project_entity: str | None) -> list[Passage]:
    """Split a wording, and attach the entities that were declared for all of it."""
    project = (project_entity,) if project_entity else ()
    return [
        replace(
            passage,
            subjects=(*passage.subjects, *wording.entities),
            names=(*passage.names, *project),
        )
        for passage in split_passages(wording.text, wording.title)
    ]


def read_all(reader: Reader, groups: Sequence[Sequence[Passage]]) -> list[list[Reading]]:
    """Run the models over several versions' passages at once. Slow: hold no lock meanwhile."""
    readings = iter(reader.read([passage for group in groups for passage in group]))
    return [list(islice(readings, len(group))) for group in groups]


def add_passages(
    transaction: Transaction, workspace_id: str, readings: Mapping[str, Sequence[Reading]]
) -> None:
    """Store each version's passages, by version id, with its validity and its memory's audience."""
    entities = {
        entity_id(workspace_id, mention.key): mention.key
        for group in readings.values()
        for reading in group
        for mention in reading.mentions
    }
    (store,) = transaction.run(
        "passages/add",
        workspace=workspace_id,
        # A fixed order keeps two writers of the same new entities from deadlocking.
        entities=[{"id": id, "key": key} for id, key in sorted(entities.items())],
        versions=[
            {"id": id, "passages": [_row(workspace_id, reading) for reading in group]}
            for id, group in readings.items()
        ],
    )
    for model in {reading.embedding_model for group in readings.values() for reading in group}:
        check_model(model, store["embedding_model"])
    link_vocabulary(transaction, workspace_id, readings)


def _row(workspace_id: str, reading: Reading) -> Row:
    passage = reading.passage
    return {
        "text": passage.text,
        "name": caption(passage.text),
        "headings": passage.headings,
        "embedding": as_vector(reading.embedding),
        "sketch": to_sketch(reading.embedding),
        "terms": " ".join(reading.terms),
        "links": [
            {"id": entity_id(workspace_id, m.key), "name": m.name, "about": m.about}
            for m in reading.mentions
        ],
    }
