"""What a read costs does not depend on memories that its caller cannot see."""

import pytest

from engram_graph.store.statements import statement

NOTE = "The heron-scheduler runs job {}."
WATCHED = {"lessons/get", "vocabulary/get", "memories/entity_names"}


@pytest.fixture
def database_hits(service, monkeypatch):
    """Count what Neo4j reads for each of some statements, when a call last ran it."""
    database = service.services.database
    run, hits = database.run, {}

    def total(plan):
        return plan.get("dbHits", 0) + sum(map(total, plan.get("children", ())))

    def profiled(name, /, parts=(), **parameters):
        if name in WATCHED:
            with database._session() as session:
                result = session.run(f"PROFILE {statement(name, parts)}", parameters)
                hits[name] = total(result.consume().profile)
        return run(name, parts, **parameters)

    monkeypatch.setattr(database, "run", profiled)
    return hits


def test_hidden_memories_cost_nothing(ada, bo, database_hits):
    (heron,) = ada.remember(content="It runs.", entities=["heron-scheduler"])["entity_ids"]

    def after_crowding(jobs):
        bo.remember_many(
            items=[{"content": NOTE.format(job), "occurred_at": "2026-01-01"} for job in jobs]
        )
        ada.get_lesson(memory_id="mem_0")
        ada.get_entity(entity=heron)
        ada.note("It runs.", entities=[heron])
        return dict(database_hits)

    # Until a node has 50 relationships, Neo4j reads all of them to find those of one type.
    before = after_crowding(range(55))
    assert before.keys() == WATCHED
    assert after_crowding(range(55, 60)) == before
