from tests.fence.view import by_id, markers_in, probe, refused
from tests.fence.world import TOPIC

QUESTION = f"What is stocked in the {TOPIC} warehouse?"


def own_active(view):
    memories = view.model.memories
    return {
        m.id: m.markers[-1] for m in memories if m.owner is view.person and m.status == "active"
    }


@probe("recall_recent")
def recall_recent(view):
    reply = view.ask("recall_recent", limit=200, **view.anchors)
    assert by_id(reply["memories"]) == view.recallable(), view


@probe("recall_hints")
def recall_hints(view):
    reply = view.ask("recall_hints", query=QUESTION, limit=100, **view.anchors)
    assert {hint["memory_id"] for hint in reply["hints"]} == set(view.recallable()), view


@probe("list_own_memories")
def list_own_memories(view):
    here = view.ask("list_own_memories", limit=200, **view.anchors)
    everywhere = view.ask("list_own_memories", limit=200, all_scopes=True)
    own = own_active(view)
    assert by_id(here["memories"]).items() == own.items() & view.recallable().items(), view
    assert (by_id(everywhere["memories"]), everywhere["total"]) == (own, len(own)), view


@probe("resume_context")
def resume_context(view):
    """The packets hold ids from earlier recalls, under other anchors and since-revoked grants."""
    view.called.add("resume_context")
    client, recallable = view.person.client, view.recallable()
    allowed = recallable if view.anchor.project or view.anchor.context else own_active(view)
    reply = client.resume_context(limit=10, **view.anchors)
    for packet in [handoff["metadata"] for handoff in reply["handoffs"]] or [reply]:
        # A caller's own queries may hold any marker, so `view.ask` would take them for a leak.
        shown = markers_in(packet | {"recent_queries": [], "summary": ""})
        assert shown <= {*allowed.values(), *recallable.values()}, view

    booted = view.ask("boot", budget=9_000, **view.anchors)
    notes = [m for m in view.model.memories if m.id in recallable and m.form == "note"]
    assert markers_in(booted) == {recallable[note.id] for note in notes}, view


@probe("diary_read", "list_threads", "get_checkpoint", "get_identity", anchored=False)
def what_is_left_for_later(view):
    client, mine = view.person.client, view.person.id
    client.diary_write(entry=mine)
    client.open_thread(title=mine)
    client.save_checkpoint(task=mine, summary=mine)

    assert {entry["text"] for entry in view.ask("diary_read")["entries"]} == {mine}
    assert [thread["title"] for thread in view.ask("list_threads")["threads"]] == [mine]
    other = view.world.pick(view.model.people)
    reply = view.ask("get_checkpoint", task=other.id)
    assert refused(reply, "not_found") == (other is not view.person), view
    if view.person in other.above:
        client.set_identity(user_id=other.id, identity=other.id)
        assert view.ask("get_identity", user_id=other.id)["identity"] == other.id
    elif other is not view.person:
        assert refused(view.ask("get_identity", user_id=other.id), "not_found"), view
    else:
        view.ask("get_identity")
