import time

import pytest

from engram_graph.domain.errors import UnavailableError

# Until an instant, it reads a node that is gone, as a statement does beside another's commit.
TRIPS = """CYPHER 25
CREATE (node:Scratch {kept: true})
LET is_early = datetime.realtime().epochMillis < $until
CALL (node, is_early) { FILTER is_early DELETE node }
LET kept = node[$property]
DELETE node
RETURN kept
"""


def test_a_statement_that_trips_over_a_commit_is_run_again_but_not_for_ever(service):
    def run(seconds):
        until = int((time.time() + seconds) * 1000)
        return service.services.database.run_text(TRIPS, {"until": until, "property": "kept"})

    with pytest.raises(UnavailableError, match="EntityNotFound"):
        run(600)
    assert run(0.3) == [{"kept": True}]
