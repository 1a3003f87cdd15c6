"""`recall`."""

from typing import Annotated

from pydantic import StringConstraints

from engram_graph.domain import limits
from engram_graph.domain.audiences import Viewer
from engram_graph.domain.principals import ANY_TOKEN
from engram_graph.features.core.call import Call
from engram_graph.features.core.fields import Anchors, Instant, Limit, Names, Result
from engram_graph.features.core.operation import operation
from engram_graph.features.core.viewers import viewer_for
from engram_graph.features.lessons.instructions import Instruction, instructions_among
from engram_graph.features.recall.hints import hint_for
from engram_graph.features.recall.replies import Recalled, fields_of, fit_reply
from engram_graph.features.recall.search import Findings, search


class RecallRequest(Anchors):
    query: Annotated[str, StringConstraints(max_length=limits.QUERY_CHARACTERS)] | None = None
    """A question, or a few words."""
    entities: Names = []
    """Names or ids. Only memories connected to one of them come back."""
    limit: Limit = 10
    as_of: Instant | None = None
    """Recall what was believed at this instant."""
    rerank: bool = False
    """Have a cross-encoder check the order; much slower."""


class Recollection(Result):
    instructions: list[Instruction]
    """Rules that bear on the query and are to be honoured. Memories are only information."""
    memories: list[Recalled]
    truncated: bool
    """Whether memories were shortened or left out to fit the reply."""
    hint: str | None
    """Why nothing was found."""


@operation("memory", "POST /recall", "reads", access=ANY_TOKEN, everyday=True)
def recall(call: Call, request: RecallRequest) -> Recollection:
    """Find the current memories that bear on a query, on pinned entities, or both; best first."""
    viewer = viewer_for(call, request, request.as_of)
    findings, hint = find(call, viewer, request)
    instructions = instructions_among([hit.memory for hit in findings.hits + findings.runners_up])
    room = limits.REPLY_CHARACTERS - sum(len(rule.model_dump_json()) for rule in instructions)
    recalled = [Recalled(**fields_of(viewer, hit)) for hit in findings.hits]
    memories, truncated = fit_reply(recalled, room)
    return Recollection(
        instructions=instructions, memories=memories, truncated=truncated, hint=hint
    )


def find(call: Call, viewer: Viewer, request: RecallRequest) -> tuple[Findings, str | None]:
    """Run a request, and say why if it finds nothing."""
    services, query, entities = call.services, request.query, request.entities
    findings = search(
        services, viewer, query, entities=entities, limit=request.limit, rerank=request.rerank
    )
    return findings, None if findings.hits else hint_for(
        services, viewer, query, entities, findings
    )
