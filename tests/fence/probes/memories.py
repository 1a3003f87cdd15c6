from tests.fence.view import by_id, markers_in, probe, refused
from tests.fence.world import TOPIC


@probe("recall")
def recall(view):
    def found(**question):
        return by_id(view.ask("recall", limit=100, **question, **view.anchors)["memories"])

    instant, moment = view.some_moment()
    assert found(entities=[TOPIC]) == view.recallable(), view
    assert found(query=f"What is stocked in the {TOPIC} warehouse?") == view.recallable(), view
    assert found(entities=[TOPIC], as_of=instant) == view.recallable(moment), view
    for memory in view.some_memories(1):
        visible = memory.id in view.recallable()
        assert (memory.id in found(query=memory.markers[-1])) == visible, view


@probe("get_memory")
def get_memory(view):
    for memory in view.some_memories(6):
        reply = view.ask("get_memory", memory_id=memory.id, **view.anchors)
        if view.readable(memory):
            assert (markers_in(reply), reply["status"]) == ({memory.markers[-1]}, memory.status)
            view.ask("get_memory", memory_id=memory.id, version=1, **view.anchors)
        else:
            assert refused(reply, "not_found"), view
    for memory in view.model.purged[-1:]:
        assert refused(view.ask("get_memory", memory_id=memory.id, **view.anchors), "not_found")


@probe("get_history")
def get_history(view):
    for memory in view.some_memories():
        reply = view.ask("get_history", memory_id=memory.id, **view.anchors)
        assert markers_in(reply) == set(view.readable(memory)), view
        assert refused(reply, "not_found") == (not view.readable(memory)), view


@probe("list_memories")
def list_memories(view):
    listed = view.ask("list_memories", status="any", limit=200, **view.anchors)
    expected = {m.id: m.markers[-1] for m in view.model.memories if view.readable(m)}
    assert by_id(listed["memories"]) == expected, view


@probe("point_in_time")
def point_in_time(view):
    instant, moment = view.some_moment()
    for owner in (view.person, view.world.pick(view.colleagues())):
        reply = view.ask("point_in_time", user_id=owner.id, as_of=instant, **view.anchors)
        assert by_id(reply["memories"]) == {
            memory.id: moment[memory]
            for memory in view.model.memories
            if memory in moment
            and memory.owner is owner
            and not memory.anchor.session
            and view.readable(memory)
        }, view


@probe("recall_explain")
def recall_explain(view):
    reply = view.ask("recall_explain", query=f"What is in the {TOPIC}?", limit=100, **view.anchors)
    named = {memory.id for memory in view.model.memories if memory.id in str(reply)}
    assert named <= set(view.recallable()), view
    assert bool(named) == bool(view.recallable()), view
