"""Transactions that a process which has vanished leaves open."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from engram_graph.store.database import Database
from engram_graph.store.orphans import Orphans
from tests.clients import eventually

LOCK = "MATCH (owner:Principal {id: $id}) SET owner.wrote_at = 0"


@pytest.fixture
def database(neo4j_address, service):
    with closing(Database(neo4j_address)) as database:
        yield database


@pytest.fixture
def holding(database, ada):
    """Begin a transaction that locks Ada, and then does nothing."""

    def hold(metadata):
        transaction = session.begin_transaction(metadata)
        transaction.run(LOCK, id=ada.id).consume()
        return transaction

    with ThreadPoolExecutor(1) as pool, database.link.session(-1) as session:
        yield hold, pool


def test_a_vanished_process_does_not_keep_its_locks(database, ada, holding):
    hold, pool = holding
    hold({"engram": "gone"})
    note, orphans = pool.submit(ada.note, "Clay shrinks."), Orphans(database)

    assert eventually(lambda: orphans.end() or note.done())
    assert note.result()


@pytest.mark.parametrize("metadata", [{"engram": "working"}, {}])
def test_a_transaction_that_works_or_is_not_ours_is_left_alone(database, ada, holding, metadata):
    hold, pool = holding
    transaction = hold(metadata)
    note, orphans = pool.submit(ada.note, "Clay shrinks."), Orphans(database)
    eventually(lambda: "Blocked" in str(database.run("transactions/open")))

    for _ in range(10):
        if metadata:
            transaction.run(LOCK, id=ada.id).consume()
        orphans.end()
    transaction.commit()
    assert note.result()
