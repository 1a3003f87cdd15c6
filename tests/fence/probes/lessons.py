from functools import cache

from tests.fence.view import by_id, markers_in, probe, refused


def notes_in(view):
    return [m for m in view.model.memories if m.form == "note" and view.readable(m)]


@cache
def ripened(world):
    """Have everyone cite their notes until each is a candidate, and return those notes' ids."""
    cited = set()
    for person in world.model.people:
        own = [m.id for m in world.model.memories if m.owner is person and m.form == "note"]
        for work in "abc" if own else "":
            person.client.cite_memories(memory_ids=own, outcome="success", work_id=work)
        cited.update(own)
    return cited


@probe("list_lessons")
def list_lessons(view):
    sort = view.world.pick(["recent", "citations"])
    listed = view.ask("list_lessons", status="any", sort=sort, limit=200, **view.anchors)
    assert by_id(listed["memories"]) == {m.id: m.markers[-1] for m in notes_in(view)}, view


@probe("get_lesson")
def get_lesson(view):
    for memory in view.some_memories():
        reply = view.ask("get_lesson", memory_id=memory.id, **view.anchors)
        assert refused(reply, "not_found") == (not view.readable(memory)), view
        assert markers_in(reply) == set(view.readable(memory)[-1:]), view


@probe("list_promotion_candidates")
def list_promotion_candidates(view):
    ripe = ripened(view.world)
    listed = view.ask("list_promotion_candidates", limit=200, **view.anchors)
    expected = {m.id for m in notes_in(view) if m.status == "active" and m.id in ripe}
    assert set(by_id(listed["memories"])) == expected, view
