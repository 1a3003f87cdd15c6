from engram_graph.domain import audiences
from engram_graph.store.database import Database

QUERY = "how to deploy the billing-api"


def paths(reader, **query):
    return [folder["path"] for folder in reader.list_tree(**query)["folders"]]


def test_a_role_holds_in_its_subtree_and_changes_from_the_next_call(org, bo, filed):
    id = filed()
    filed("Deploy the billing-api only after the board has met.", "/exec")
    assert bo.recalled(QUERY) == paths(bo) == []

    org.set_folder_role(user_id="bo@example.com", path="/eng", role="viewer")
    assert bo.recalled(QUERY) == [id]
    tree = [(f["path"], f["role"], f["memories"]) for f in bo.list_tree()["folders"]]
    assert tree == [("/eng", "viewer", 0), ("/eng/flows", "viewer", 1), ("/eng/notes", "viewer", 0)]
    assert bo.refusal("capture_memory", content="x", path="/eng").startswith("[forbidden]")

    org.set_folder_role(user_id=bo.id, path="/eng", role="none")
    assert bo.recalled(QUERY) == []
    org.update_user(user_id=bo.id, role="admin")
    assert len(bo.recalled(QUERY)) == 2


def test_a_role_that_would_not_restrict_is_refused(org, member):
    user = member("contributor")
    for role in ("none", "viewer"):
        refusal = org.refusal("set_folder_role", user_id=user.id, path="/eng/flows", role=role)
        assert "is a contributor in /eng," in refusal
    org.set_folder_role(user_id=user.id, path="/eng/flows", role="manager")
    taken = org.set_folder_role(user_id=user.id, path="/eng/flows", role="none")
    assert taken["role"] == "contributor"


def test_a_manager_gives_and_sees_roles_only_where_they_manage(member, bo):
    manager, viewer = member("manager"), member("viewer", "/eng/notes")
    member("viewer", "/exec")
    manager.set_folder_role(user_id=bo.id, path="/eng/flows", role="contributor")
    for path in ("/exec", "/"):
        refusal = manager.refusal("set_folder_role", user_id=manager.id, path=path, role="viewer")
        assert refusal.startswith("[not_found]")
    assert "manager" in bo.refusal(
        "set_folder_role", user_id=bo.id, path="/eng/flows", role="manager"
    )
    assert "admin" in manager.refusal("set_clearance", user_id=manager.id, clearance="restricted")

    def holders(reader, **query):
        return {role["user_id"] for role in reader.list_folder_roles(**query)["roles"]}

    assert holders(manager) == {manager.id, viewer.id, bo.id}
    assert holders(manager, path="/eng/flows") == {manager.id, bo.id}
    assert holders(bo) == {bo.id}


def test_a_classification_above_the_clearance_hides_even_from_a_manager(org, member, filed):
    id = filed(classification="confidential")
    manager = member("manager")
    org.edit_memory(memory_id=id, title="Deploying")
    assert manager.recalled(QUERY) == manager.list_pending_approvals()["approvals"] == []
    assert manager.list_tree(path="/eng/flows")["folders"][0]["memories"] == 0
    assert "not cleared" in manager.refusal(
        "capture_memory", content="x", classification="restricted"
    )

    org.set_clearance(user_id=manager.id, clearance="confidential")
    assert manager.whoami()["clearance"] == "confidential"
    assert manager.recalled(QUERY) == [id]
    assert "not cleared" in manager.refusal(
        "classify_memory", memory_id=id, classification="restricted"
    )
    org.classify_memory(memory_id=id, classification="restricted")
    assert manager.recalled(QUERY) == manager.recalled(entities=["billing-api"]) == []


def test_a_folders_default_classification_passes_down(org):
    org.set_default_classification(path="/exec", classification="restricted")
    org.create_folder(path="/exec/deals/2027")
    assert (
        org.capture_memory(content="x", path="/exec/deals/2027")["classification"] == "restricted"
    )


def test_moving_changes_who_finds_a_memory_at_once(org, member, filed):
    id = filed()
    engineer, executive = member("viewer"), member("viewer", "/exec")
    assert org.move_memory(memory_id=id, path="/exec")["path"] == "/exec"
    assert (engineer.recalled(QUERY), executive.recalled(QUERY)) == ([], [id])
    assert engineer.refusal("list_versions", memory_id=id).startswith("[not_found]")

    org.move_memory(memory_id=id, path="/eng/flows")
    assert org.move_memory(folder="/eng/flows", path="/exec")["path"] == "/exec/flows"
    assert (engineer.recalled(QUERY), executive.recalled(QUERY)) == ([], [id])
    org.rename_memory(folder="/exec", title="Board")
    assert executive.get_memory(memory_id=id)["path"] == "/Board/flows"
    assert "inside itself" in org.refusal("move_memory", folder="/board", path="/board/flows")
    assert "exists" in org.refusal("rename_memory", folder="/board", title="ENG")


def test_a_contributor_moves_only_what_changes_nobodys_access(member, filed):
    id = filed()
    contributor = member("contributor")
    contributor.move_memory(memory_id=id, path="/eng/notes")
    assert contributor.refusal("move_memory", memory_id=id, path="/exec").startswith("[not_found]")
    member("viewer", "/eng/flows")
    for node in ({"memory_id": id}, {"folder": "/eng/notes"}):
        assert "manager of both" in contributor.refusal("move_memory", **node, path="/eng/flows")
    assert contributor.refusal("rename_memory", folder="/eng", title="x").startswith("[forbidden]")


def test_an_agent_reaches_no_further_than_its_human(org, member, filed):
    id = filed()
    filed("Deploy the billing-api with the root key.", classification="restricted")
    human = member("manager")
    agent = human.add_agent("helper")
    assert agent.recalled(QUERY) == []
    assert "human" in human.refusal(
        "set_folder_role", user_id=agent.id, path="/eng", role="manager"
    )
    human.set_folder_role(user_id=agent.id, path="/eng", role="contributor")
    human.set_clearance(user_id=agent.id, clearance="restricted")
    assert agent.recalled(QUERY) == [id]
    assert org.set_folder_role(user_id=agent.id, path="/exec", role="viewer")["role"] is None
    org.set_folder_role(user_id=human.id, path="/eng", role="none")
    assert agent.recalled(QUERY) == []


def test_folders_are_one_in_any_spelling_and_list_in_pages(org):
    assert org.create_folder(path="Eng//Flows/ ")["created"] is False
    assert org.create_folder(path="/ENG/cafe\u0301 日本")["path"] == "/eng/café 日本"
    org.create_folder(path="/eng-old")
    everything = ["/", "/eng", "/eng/café 日本", "/eng/flows", "/eng/notes", "/eng-old", "/exec"]
    first = org.list_tree(limit=3)
    assert paths(org, limit=3) + paths(org, cursor=first["next_cursor"]) == everything
    assert paths(org, depth=1) == ["/", "/eng", "/eng-old", "/exec"]
    for path in ("/eng/../exec", "eng\\flows", "/a" * 21, "/a\0b"):
        assert org.refusal("create_folder", path=path).startswith("[invalid] path:")


def test_only_an_empty_folder_is_deleted(org, member):
    member("viewer", "/eng/notes")
    org.capture_memory(content="x", path="/eng/flows")
    for path in ("/eng", "/eng/flows"):
        assert org.refusal("delete_folder", path=path).startswith("[conflict]")
    org.delete_folder(path="/eng/notes")
    assert paths(org, path="/eng") == ["/eng", "/eng/flows"]
    assert org.list_folder_roles()["roles"] == []


def test_folders_do_not_cross_workspaces(operator, filed):
    id = filed()
    stranger = operator.add_workspace()
    stranger.create_folder(path="/eng/flows")
    assert stranger.recalled(QUERY) == stranger.list_memories(path="/eng")["memories"] == []
    assert stranger.refusal("move_memory", memory_id=id, path="/eng").startswith("[not_found]")


def test_a_viewer_with_many_keys_sees_the_same(org, member, filed, monkeypatch):
    viewer = member("viewer")
    viewer.note("Deploy the billing-api from your own laptop.")
    for number in range(4):
        filed(f"Quota, quota: the quota for region {number}.", "/exec")
    filed("The quota is secret.", classification="restricted")
    org.capture_memory(content="A draft about the quota.", path="/eng")
    wanted = filed("Ask the platform team before you raise any quota for the cluster.")
    filed()

    def seen():
        listings = [viewer.list_memories(status="any", path=path) for path in (None, "/eng")]
        return viewer.recalled("quota"), viewer.recalled(entities=["billing-api"]), listings

    few = seen()
    monkeypatch.setattr(audiences, "_FEW_KEYS", 0)
    assert seen() == few
    assert few[0][0] == wanted


def test_folders_cost_a_read_no_further_round_trip(member, filed, monkeypatch):
    id, user = filed(), member("manager")
    user.get_memory(memory_id=id)
    names, run = [], Database.run

    def counting(database, name, /, *parts, **parameters):
        names.append(name)
        return run(database, name, *parts, **parameters)

    monkeypatch.setattr(Database, "run", counting)
    user.get_memory(memory_id=id)
    assert "memories/get" in names
    assert not {"folders/tree", "viewers/granted"} & set(names)
