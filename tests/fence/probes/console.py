from tests.fence.view import probe, refused


@probe("list_changes")
def list_changes(view):
    changes = view.ask("list_changes", limit=200, **view.anchors)["changes"]
    own = [m for m in view.model.memories if m.owner is view.person]
    listed = {change["memory_id"] for change in changes}
    assert listed <= {m.id for m in own}, view
    assert listed >= {m.id for m in own if m.status == "active" and not m.anchor.session}, view


@probe("list_sessions", anchored=False)
def list_sessions(view):
    person, reply = view.person, view.ask("list_sessions", limit=200)
    assert refused(reply, "forbidden") == bool(person.owner), view
    if not person.owner:
        fleet = {other.id for other in view.colleagues() if person in (other, *other.above)}
        working = {m.owner.id for m in view.model.memories if m.anchor.session} & fleet
        assert working <= {session["user_id"] for session in reply["sessions"]} <= fleet, view
        assert all(s["user_id"] == person.id for s in reply["sessions"] if s["session_id"]), view


@probe("get_neighbourhood")
def get_neighbourhood(view):
    newest = view.ask("get_neighbourhood", **view.anchors)
    recallable = set(view.recallable())
    assert {m["memory_id"] for m in newest["memories"]} <= recallable, view
    assert len(newest["memories"]) == min(len(recallable), 20), view
    for memory in view.some_memories():
        reply = view.ask("get_neighbourhood", entity=memory.markers[-1], **view.anchors)
        assert refused(reply, "not_found") == (memory.id not in recallable), view
        alone = view.ask("get_neighbourhood", memory_id=memory.id, **view.anchors)
        assert bool(alone["entities"]) == (memory.id in recallable), view
