from tests.fence.view import probe, refused


@probe("check_graph", anchored=False)
def check_graph(view):
    """Whatever the world has done, the invariants hold, and only its own memories are counted."""
    reply = view.ask("check_graph")
    if not view.person.admin:
        assert refused(reply, "forbidden")
        return
    assert reply["findings"] == []
    ours = [m for m in view.model.memories if m.owner.workspace == view.person.workspace]
    assert reply["memories"] == len(ours)
