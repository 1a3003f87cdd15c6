from functools import partial

from tests.analysts.pages import copied, labelled
from tests.fence.view import markers_in, probe, refused


@probe("copy_workspace", "copy_all_private", anchored=False)
def copy_workspace(view):
    person, model = view.person, view.model
    assert refused(view.ask("copy_all_private", store_key="guess"), "forbidden")
    if person.owner:
        assert refused(view.ask("copy_workspace"), "forbidden")
        return
    nodes = copied(partial(view.ask, "copy_workspace"), limit=15)
    readable = {memory.id: view.readable(memory) for memory in model.memories}
    assert set(labelled(nodes, "Memory")) == {id for id in readable if readable[id]}, view
    assert markers_in(labelled(nodes, "Version")) == {m for ms in readable.values() for m in ms}
    assert {link["to"] for node in nodes.values() for link in node["links"]}.isdisjoint(
        id for id in readable if not readable[id]
    )
    assert set(labelled(nodes, "Grant")) <= {
        grant.id
        for grant in model.grants
        if any(person in (party, *party.above) for party in (grant.grantor, grant.grantee))
    }
    strangers = {other.id for other in model.people if other.workspace != person.workspace}
    assert strangers.isdisjoint(nodes)
