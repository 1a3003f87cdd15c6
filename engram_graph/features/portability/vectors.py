"""Every place where a vector is stored: what text it is made from, and in what form it is kept."""

from collections.abc import Collection

import numpy as np

from engram_graph.domain.passages import Passage
from engram_graph.language.embedding import Vectors, to_sketch
from engram_graph.language.passages import in_context, split_passages
from engram_graph.store.database import Row, as_vector

VECTOR_PROPERTIES = frozenset({"embedding", "sketch", "vector"})


def has_vector(labels: Collection[str]) -> bool:
    """Say whether such a node holds a vector."""
    return "Passage" in labels or "Gap" in labels


def embedded_text(labels: Collection[str], properties: Row) -> str:
    """Return the text that a node's vector was made from."""
    if "Gap" in labels:
        return str(properties["question"])
    text, title = properties["text"], properties.get("title") or ""
    if "Version" in labels:
        # A version that is its own passage does not store its headings.
        return in_context(split_passages(text, title)[0])
    return in_context(Passage(text, title, tuple(properties["headings"])))


def stored_vector(labels: Collection[str], properties: Row) -> Vectors:
    """Read a node's vector."""
    if "Gap" in labels:
        return np.frombuffer(properties["vector"], np.float16).astype(np.float32)
    return np.array(properties["embedding"], np.float32)


def vector_row(labels: Collection[str], vector: Vectors) -> Row:
    """Return the plain `properties` that hold a vector, and the `embedding` to index, if any."""
    if "Gap" in labels:
        return {"properties": {"vector": vector.astype(np.float16).tobytes()}}
    return {"properties": {"sketch": to_sketch(vector)}, "embedding": as_vector(vector)}
