"""`recall`."""

from typing import Annotated, Literal

from pydantic import StringConstraints

from engram_graph.domain import limits
from engram_graph.domain.audiences import Scope
from engram_graph.features.core.call import Call
from engram_graph.features.core.fields import Anchors, Instant, Limit, NotBlank, Result
from engram_graph.features.core.operation import operation
from engram_graph.features.core.viewers import viewer_for
from engram_graph.store.database import as_vector


class Question(Anchors):
    query: Annotated[str, StringConstraints(max_length=limits.QUERY_CHARACTERS), NotBlank]
    limit: Limit = 10
    as_of: Instant | None = None
    """Recall what was believed at this instant."""


class Recalled(Result):
    memory_id: str
    title: str
    content: str
    score: float
    scope: Scope
    via: Literal["own", "shared", "workspace"]
    owner_user_id: str
    entity_ids: list[str]


class Recollection(Result):
    memories: list[Recalled]


@operation("memory", "POST /recall", "reads", everyday=True)
def recall(call: Call, question: Question) -> Recollection:
    """Find the memories nearest to a question."""
    viewer = viewer_for(call, question, question.as_of)
    (vector,) = call.services.reader.embedder.embed([question.query])
    rows = call.database.run(
        "recall/nearest", vector=as_vector(vector), limit=question.limit, **viewer.parameters
    )
    return Recollection(
        memories=[Recalled(**r, via=viewer.via(r["owner_user_id"], r["scope"])) for r in rows]
    )
