from tests.fence.view import by_id, markers_in, probe, refused
from tests.fence.world import TOPIC


def articles(view):
    return [memory for memory in view.model.memories if memory.form == "article"]


@probe("get_article", "list_articles")
def read_articles(view):
    listed = view.ask("list_articles", status="any", limit=200, **view.anchors)["articles"]
    readable = {article.id for article in articles(view) if view.readable(article)}
    assert {article["article_id"] for article in listed} == readable, view
    for article in articles(view)[-2:]:
        reply = view.ask("get_article", article_id=article.id, **view.anchors)
        assert markers_in(reply) == set(view.readable(article)[-1:]), view
        assert refused(reply, "not_found") == (article.id not in readable), view


@probe("search_articles")
def search_articles(view):
    found = view.ask("search_articles", query=TOPIC, limit=100, **view.anchors)["articles"]
    ids = {article.id for article in articles(view)}
    assert by_id(found) == {id: m for id, m in view.recallable().items() if id in ids}, view


@probe("list_entities", "get_entity")
def entities(view):
    recallable = view.recallable()
    listed = view.ask("list_entities", limit=200, **view.anchors)["entities"]
    assert markers_in(listed) == set(recallable.values()), view
    topic = view.ask("get_entity", entity=TOPIC, **view.anchors)
    if recallable:
        assert topic["memory_count"] == len(recallable), view
        assert markers_in(topic) <= set(recallable.values()), view
    else:
        assert refused(topic, "not_found"), view
