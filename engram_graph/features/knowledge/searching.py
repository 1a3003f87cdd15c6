"""`search_memory` and `recommend_for_task`: recall's ranker, shown as snippets."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field, StringConstraints

from engram_graph.domain import limits
from engram_graph.domain.audiences import Viewer
from engram_graph.domain.folders import Classification
from engram_graph.domain.principals import ANY_TOKEN
from engram_graph.features.core.call import Call
from engram_graph.features.core.fields import Anchors, Limit, Name, NotBlank, Result
from engram_graph.features.core.operation import operation
from engram_graph.features.core.paging import cut_page
from engram_graph.features.core.viewers import viewer_for
from engram_graph.features.folders.paths import FolderPath, narrow
from engram_graph.features.knowledge.passages import Source, read_passages
from engram_graph.features.knowledge.usage import note_question
from engram_graph.features.recall.search import Hit, search
from engram_graph.language.snippets import snippet
from engram_graph.store.database import Row

Query = Annotated[str, StringConstraints(max_length=limits.QUERY_CHARACTERS), NotBlank]

_GUIDING_KINDS = ("workflow", "prompt", "agent", "decision", "lesson")
_CONSIDERED = 30


class Inquiry(Anchors):
    """Where to look."""

    path: FolderPath | None = None
    """Only this folder and those below it."""
    classification: Classification | None = None
    report_gap: bool = False
    """If nothing is found, let admins see these words in list_gaps."""

    def viewer(self, call: Call) -> Viewer:
        """Return what the caller may see there."""
        return narrow(call, viewer_for(call, self), self.path, self.classification)


class Search(Inquiry):
    query: Query
    kind: Name | None = None
    """Such as workflow, prompt or decision."""
    limit: Limit = 10


class TaskInquiry(Inquiry):
    task: Query
    """What you are about to do."""
    limit: Annotated[int, Field(ge=1, le=_CONSIDERED)] = 8


class Found(Source):
    snippet: str
    """The part that best matches; get_memory reads all of it."""
    score: float


class SearchResults(Result):
    results: list[Found]
    truncated: bool
    """Whether results were left out to fit the reply."""


class Recommendations(Result):
    recommendations: list[Found]


@operation("knowledge", "POST /search", "reads", access=ANY_TOKEN, everyday=True)
def search_memory(call: Call, request: Search) -> SearchResults:
    """Search as recall does, but for snippets, and within a folder or a kind if you like."""
    viewer, query = request.viewer(call), request.query
    hits = search(call.services, viewer, query, limit=request.limit, memory_type=request.kind).hits
    rows = _read(call, viewer, hits)
    note_question(call, "search_memory", query, answered=bool(rows), report=request.report_gap)
    results = _fitted(rows, query)
    return SearchResults(results=results, truncated=len(results) < len(rows))


@operation("knowledge", "POST /recommendations", "reads", access=ANY_TOKEN)
def recommend_for_task(call: Call, request: TaskInquiry) -> Recommendations:
    """Before a task, get the workflows, prompts, agents, decisions and lessons that bear on it."""
    task = request.task
    found = recommend(call, request.viewer(call), task, request.limit)
    note_question(call, "recommend_for_task", task, answered=bool(found), report=request.report_gap)
    return Recommendations(recommendations=found)


def recommend(call: Call, viewer: Viewer, task: str, limit: int) -> list[Found]:
    """Return the best matches, keeping a place for the best of each kind that guides work."""
    rows = _read(call, viewer, search(call.services, viewer, task, limit=_CONSIDERED).hits)
    leaders: dict[str, str] = {}
    for row in rows:
        if row["kind"] in _GUIDING_KINDS and row["score"] >= rows[0]["score"] / 2:
            leaders.setdefault(row["kind"], row["memory_id"])
    chosen = sorted(rows, key=lambda row: row["memory_id"] not in leaders.values())[:limit]
    return _fitted(sorted(chosen, key=lambda row: row["score"], reverse=True), task)


def _read(call: Call, viewer: Viewer, hits: Sequence[Hit]) -> list[Row]:
    passages = read_passages(call, viewer, [hit.passage_id for hit in hits])
    return [
        row | {"score": round(hit.score, 4)}
        for hit in hits
        if (row := passages.get(hit.passage_id))
    ]


def _fitted(rows: list[Row], query: str) -> list[Found]:
    found = [Found(**row, snippet=snippet(row["text"], query)) for row in rows]
    return cut_page(found, len(found), lambda item: item.memory_id)[0]
