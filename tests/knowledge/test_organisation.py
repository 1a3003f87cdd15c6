"""The organisation's tools together, over MCP and chat."""

from tests.chat.turns import refused, say

WORKFLOW = "To deploy the storefront, tag a release, ship it to the canary, then promote it."
OUTCOME = "The storefront deployment of release 41 took nine minutes."
FINANCE = "The acquisition of Zephyrine Holdings closes in March for 40 million."


def capture(principal, content, path, **more):
    memory_id = principal.capture_memory(content=content, path=path, **more)["memory_id"]
    principal.wait_for_jobs()
    return memory_id


def approved(admin, content, path, **more):
    admin.create_folder(path=path)
    memory_id = capture(admin, content, path, **more)
    admin.approval_action(memory_id=memory_id, action="approve")
    return memory_id


def integration(admin, path):
    minted = admin.mint_token(name="coder", folders=[path], role="contributor")
    return admin.with_token(minted["raw_key"], query="?toolsets=all")


def activity(principal):
    events = principal.get_activity()["events"]
    return [(e["action"], e["actor_name"], e["subjects"][0]["name"]) for e in events]


def test_an_agent_pulls_a_workflow_and_an_admin_approves_its_outcome_from_chat(ada):
    workflow = approved(ada, WORKFLOW, "/engineering", title="Deploying", kind="workflow")
    coder = integration(ada, "/engineering")

    (found,) = coder.recommend_for_task(task="Deploy the storefront")["recommendations"]
    assert (found["memory_id"], found["kind"]) == (workflow, "workflow")
    assert coder.get_memory(memory_id=workflow)["content"] == WORKFLOW

    outcome = capture(coder, OUTCOME, "/engineering", title="Release 41", kind="lesson")
    question = "How long did the deployment of release 41 take?"
    assert coder.get_memory(memory_id=outcome)["status"] == "draft"
    assert outcome not in str(coder.ask_memory(question=question))
    assert "personal token" in refused(coder, f"/approval_action {outcome} approve")

    assert outcome in str(say(ada, "/list_pending_approvals")["calls"])
    card = say(ada, f"/approval_action {outcome} approve")["confirmation"]
    assert coder.get_memory(memory_id=outcome)["status"] == "draft"
    say(ada, confirm=card)

    citation = coder.ask_memory(question=question)["citations"][0]
    assert (citation["memory_id"], citation["path"]) == (outcome, "/engineering")
    assert activity(ada)[:2] == [
        ("approve", "Ada", "Release 41"),
        ("capture_memory", "coder", "Release 41"),
    ]


def test_an_integration_token_gets_nothing_of_another_folder_by_asking_or_in_chat(ada):
    approved(ada, WORKFLOW, "/engineering")
    hidden = approved(ada, FINANCE, "/executive/finance", title="Zephyrine")
    coder = integration(ada, "/engineering")
    question = "When does the acquisition close?"
    assert ada.ask_memory(question=question, path="/executive")["answered"]
    assert not ada.ask_memory(question=question, path="/engineering")["answered"]
    for path in ("/executive/finance", "/executive/none"):
        assert not coder.ask_memory(question=question, path=path)["answered"]
        assert coder.search_memory(query=question, path=path)["results"] == []
        assert coder.recommend_for_task(task=question, path=path)["recommendations"] == []
    for message in (question, "/search_memory acquisition"):
        assert "Zephyrine" not in str(say(coder, message))
    assert refused(coder, f"/get_memory {hidden}").startswith("[not_found]")
    gap = ada.list_gaps()["gaps"][0]
    assert (gap["question"], gap["askers"]) == (question, 2)


def test_activity_shows_what_one_did_or_manages_and_no_private_memory(ada, bo):
    approved(ada, WORKFLOW, "/engineering", title="Deploying")
    approved(ada, FINANCE, "/finance", title="Zephyrine")
    private = bo.note("Bo is looking for a new job.")
    bo.edit_memory(memory_id=private, content="Bo has found a new job.")
    bo.create_task(title="Write the resignation letter")
    assert activity(bo) == [("create_task", "Bo", "Write the resignation letter")]
    assert activity(ada)[0] == ("create_task", "Bo", None)
    assert private not in str(ada.get_activity())

    ada.set_folder_role(user_id=bo.id, path="/engineering", role="viewer")
    assert len(activity(bo)) == 1
    ada.set_folder_role(user_id=bo.id, path="/engineering", role="manager")
    assert activity(bo)[1:] == [
        ("approve", "Ada", "Deploying"),
        ("capture_memory", "Ada", "Deploying"),
    ]
