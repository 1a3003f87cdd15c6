from tests.fence.model import LEVELS, ROLES
from tests.fence.view import by_id, markers_in, probe, refused


def filed(view):
    return [memory for memory in view.model.memories if memory.folder]


@probe("list_tree", anchored=False)
def list_tree(view):
    person, recallable = view.person, view.recallable()
    expected = {
        folder.path: (
            ROLES[person.rank(folder)],
            sum(memory.folder is folder and memory.id in recallable for memory in filed(view)),
        )
        for folder in view.model.folders
        if person.rank(folder)
    }
    listed = {f["path"]: (f["role"], f["memories"]) for f in view.ask("list_tree")["folders"]}
    assert listed == (expected if person.workspace == "home" else {"/": ("manager", 0)}), view

    folder, level = view.world.pick(view.model.folders), view.world.pick([None, *LEVELS])
    inside = view.ask("list_memories", path=folder.path, classification=level, status="any")
    assert by_id(inside["memories"]) == {
        memory.id: memory.markers[-1]
        for memory in filed(view)
        if memory.folder.within(folder) and level in (None, memory.level) and view.readable(memory)
    }, view


@probe("list_versions", "get_capture_status", anchored=False)
def drafts(view):
    for memory in filed(view):
        reply = view.ask("list_versions", memory_id=memory.id)
        assert markers_in(reply) == set(view.readable(memory)), view
        status = view.ask("get_capture_status", memory_id=memory.id)
        if view.model.drafts_shown(view.person, memory):
            assert status["path"] == memory.folder.path, view
        elif not view.readable(memory):
            assert refused(status, "not_found"), view


@probe("list_pending_approvals", anchored=False)
def approvals(view):
    expected = {
        memory.id: memory.open_draft.marker
        for memory in filed(view)
        if memory.open_draft and view.person.is_at_least("manager", memory.folder, memory.level)
    }
    items = view.ask("list_pending", category="approval")["items"]
    assert {id for item in items for id in item["memory_ids"]} == set(expected), view
    reply = view.ask("list_pending_approvals")
    if view.person.owner:
        assert refused(reply, "forbidden"), view
    else:
        assert by_id(reply["approvals"]) == expected, view


@probe("list_folder_roles", "list_role_mappings", anchored=False)
def roles(view):
    person = view.person
    held, mappings = view.ask("list_folder_roles"), view.ask("list_role_mappings")
    if person.admin:
        expected = view.world.governance.mappings * (person.workspace == "home")
        assert {m["mapping_id"] for m in mappings["mappings"]} == {m.id for m in expected}
    else:
        assert refused(mappings, "forbidden"), view
    if person.owner:
        assert refused(held, "forbidden"), view
        return

    def is_shown(holder, top):
        role = "viewer" if person in (holder, *holder.above) else "manager"
        return any(f.within(top) and person.is_at_least(role, f) for f in view.model.folders)

    assert {(role["user_id"], role["path"]) for role in held["roles"]} == {
        (holder.id, top.path)
        for holder in view.model.people + view.model.integrations
        for top in (holder.limits.folders if holder.limits else holder.roles)
        if is_shown(holder, top)
    }, view
