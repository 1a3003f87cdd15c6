"""The records of an export file, one to a line: a header, nodes, links and an end."""

from typing import Annotated, Literal, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from engram_graph.features.portability.contents import LABELS, TYPES
from engram_graph.features.portability.vectors import VECTOR_PROPERTIES, has_vector
from engram_graph.language.embedding import Vectors

FORMAT = "engram-export"
VERSION = 1
"""Of the file's own layout. What the nodes mean is versioned by the header's `store_format`."""

_Integer = Annotated[int, Field(ge=-(2**63), lt=2**63)]
_Scalar = str | bool | _Integer | float
Properties = dict[str, _Scalar | list[str] | list[_Integer]]


class Record(BaseModel):
    """One line."""

    model_config = ConfigDict(
        extra="forbid",
        strict=True,
        allow_inf_nan=False,
        ser_json_bytes="base64",
        val_json_bytes="base64",
    )


class Header(Record):
    format: str = FORMAT
    version: int = VERSION
    store_format: int
    """The last migration of the store that it came from."""
    workspace_id: Annotated[str, Field(pattern=r"^wsp_[0-9A-Z]{26}$")]
    workspace_name: str
    embedding_model: str
    exported_at: str


class Node(Record):
    record: Literal["node"] = "node"
    key: Annotated[str, Field(max_length=200)]
    """Names the node within this file only."""
    labels: Annotated[list[str], Field(min_length=1)]
    properties: Properties
    vector: bytes | None = None
    """Little-endian 32-bit floats."""

    @property
    def values(self) -> Vectors:
        """Return the vector's numbers."""
        return np.frombuffer(self.vector or b"", "<f4").astype(np.float32)

    @model_validator(mode="after")
    def _is_of_the_graph_model(self) -> Self:
        if unknown := set(self.labels) - LABELS:
            raise ValueError(f"no export holds the label {min(unknown)[:80]!r}")
        if any(name in VECTOR_PROPERTIES or name.startswith("restore") for name in self.properties):
            raise ValueError("it has a property that no export holds")
        if has_vector(self.labels) != bool(self.values.any() and np.isfinite(self.values).all()):
            raise ValueError("its vector is missing, damaged or out of place")
        return self


class Link(Record):
    record: Literal["link"] = "link"
    type: str
    source: str
    target: str
    properties: Properties

    @field_validator("type")
    @classmethod
    def _is_of_the_graph_model(cls, name: str) -> str:
        if name not in TYPES:
            raise ValueError(f"no export holds the relationship {name[:80]!r}")
        return name


class End(Record):
    record: Literal["end"] = "end"
    sha256: str
    """Of every line before it, each without its line end."""
