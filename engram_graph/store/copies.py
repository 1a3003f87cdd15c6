"""Loads the pages of a workspace's copy into an empty database."""

from collections.abc import Iterable
from itertools import chain

from engram_graph.store.database import Database, Row


def load_copy(database: Database, pages: Iterable[list[Row]]) -> None:
    """Load each page's nodes as it comes, keeping only their keys and the links that must wait."""
    elements: dict[str, str] = {}
    # By target. A link to a node that never comes is left out.
    waiting: dict[str, list[Row]] = {}
    for page in pages:
        nodes = [node for node in page if node["key"] not in elements]
        for node in nodes:
            for link in node["links"]:
                waiting.setdefault(link["to"], []).append(link | {"from": node["key"]})
        bare = [node | {"links": None} for node in nodes]
        for row in database.run("analysts/load_nodes", nodes=bare):
            elements[row["key"]] = row["element"]
        ready = chain.from_iterable(waiting.pop(key) for key in list(waiting) if key in elements)
        links = [
            link | {"source": elements[link["from"]], "target": elements[link["to"]]}
            for link in ready
        ]
        database.run("analysts/load_links", links=links)
