"""The stores that earlier versions made, and ways to look at a graph or an export."""

import hashlib
import json
from collections import Counter
from pathlib import Path

KEPT = sorted((Path(__file__).parent / "kept").iterdir())
FIRST = KEPT[0]


def known(folder):
    return json.loads((folder / "known.json").read_text())


def records_of(path):
    """Return an export's records, without the end."""
    return [json.loads(line) for line in path.read_bytes().splitlines()][:-1]


def write_records(path, records):
    """Write an export whose checksum is right, whatever is in it."""
    lines = [json.dumps(record).encode() for record in records]
    end = {"record": "end", "sha256": hashlib.sha256(b"".join(lines)).hexdigest()}
    path.write_bytes(b"\n".join([*lines, json.dumps(end).encode(), b""]))
    return path


def nodes_of(records, label):
    return [record for record in records if label in record.get("labels", ())]


def graph_of(database, keys=None):
    """Read nodes by their keys, and the relationships among them, without the export's queries."""
    chosen = "$keys IS NULL OR elementId({}) IN $keys".format
    nodes = database.run_text(
        f"MATCH (n) WHERE {chosen('n')} "
        "RETURN elementId(n) AS key, labels(n) AS labels, properties(n) AS properties",
        {"keys": keys},
    )
    links = database.run_text(
        f"MATCH (a)-[r]->(b) WHERE ({chosen('a')}) AND ({chosen('b')}) RETURN type(r) AS type, "
        "elementId(a) AS source, elementId(b) AS target, properties(r) AS properties",
        {"keys": keys},
    )
    return {node["key"]: node for node in nodes}, links


def facts(nodes, links, without=()):
    """Count nodes and relationships by their content alone, which tells 1 from 1.0."""

    def content(thing):
        return repr(sorted(item for item in thing["properties"].items() if item[0] not in without))

    named = {key: (*sorted(node["labels"]), content(node)) for key, node in nodes.items()}
    return Counter(named.values()) + Counter(
        (named[link["source"]], link["type"], content(link), named[link["target"]])
        for link in links
        if link["source"] in named and link["target"] in named
    )


def ask(person, question):
    """Ask one of a kept store's questions, check the answer, and return it."""
    reply = person.call(question["tool"], **question["arguments"])
    assert (question["words"] in str(reply)) == bool(question["memory_id"]), (question, reply)
    if question["memory_id"]:
        assert question["memory_id"] in str(reply.get("memories", [reply])[0]), (question, reply)
    return reply
