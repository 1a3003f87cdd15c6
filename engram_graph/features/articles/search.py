"""`search_articles`."""

from typing import Annotated

from pydantic import StringConstraints

from engram_graph.domain import limits
from engram_graph.features.core.call import Call
from engram_graph.features.core.fields import Anchors, Limit, NotBlank, Result
from engram_graph.features.core.operation import operation
from engram_graph.features.core.viewers import viewer_for
from engram_graph.features.recall.replies import Recalled, fields_of, fit_reply
from engram_graph.features.recall.search import search


class ArticleSearch(Anchors):
    query: Annotated[str, StringConstraints(max_length=limits.QUERY_CHARACTERS), NotBlank]
    limit: Limit = 10


class FoundArticle(Recalled):
    article_id: str


class FoundArticles(Result):
    articles: list[FoundArticle]
    truncated: bool
    """Whether passages were shortened or left out to fit the reply."""


@operation("knowledge", "POST /articles/search", "reads", everyday=True)
def search_articles(call: Call, request: ArticleSearch) -> FoundArticles:
    """Recall among articles only. Each comes with its best passage; get_article reads it all."""
    viewer = viewer_for(call, request)
    hits = search(call.services, viewer, request.query, limit=request.limit, form="article").hits
    articles, truncated = fit_reply(
        [FoundArticle(**fields_of(viewer, hit), article_id=hit.memory_id) for hit in hits]
    )
    return FoundArticles(articles=articles, truncated=truncated)
