"""Ends the transactions of processes that Neo4j has not noticed are gone.

When a machine or its link vanishes, no packet tells Neo4j. The open transactions would keep their
locks, and hold up every writer of the same owner, for the hours that TCP takes to give up.
"""

import logging
import re
from collections import Counter

from engram_graph.store.database import Database

_log = logging.getLogger(__name__)

LOOK_SECONDS = 2
_STALLED_LOOKS = 6


class Orphans:
    """Remembers from one look to the next which transactions have stood still."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._stalled: Counter[tuple[object, ...]] = Counter()

    def end(self) -> None:
        """End all that came over a link which we cut, or which idles while others wait for it."""
        cut = set(self._database.link.cut_ids)
        rows = self._database.run("transactions/open")
        # A status reads like `Blocked by: [neo4j-transaction-12]`.
        awaited = {int(id) for row in rows for id in re.findall(r"\d+(?=[],])", row["status"])}
        ours = [row for row in rows if row["link"]]
        idle = [
            (row["link"], row["id"], *row["progress"])
            for row in ours
            if row["is_idle"] and int(row["id"].rpartition("-")[2]) in awaited
        ]
        self._stalled = Counter({state: self._stalled[state] + 1 for state in idle})
        gone = {state[0] for state, looks in self._stalled.items() if looks >= _STALLED_LOOKS}
        if ids := [
            row["id"]
            for row in ours
            if row["link"] in gone | cut and not row["status"].startswith("Terminated")
        ]:
            _log.warning("Ending %d transactions whose connections were lost.", len(ids))
            self._database.run("transactions/end", ids=ids)
