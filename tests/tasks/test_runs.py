import pytest

RUNBOOK = "To rotate the signing key, drain the gateway, swap the key and restart it."


@pytest.fixture
def agent(ada):
    return ada.add_agent("rotator")


def start(human, agent, **task):
    task_id = human.create_task(title="Rotate the signing key", **task)["task_id"]
    return human.execute_task_with_agent(task_id=task_id, agent_id=agent.id)


def context(run):
    return {memory["memory_id"] for memory in run["context"]}


def inbox(principal):
    return principal.list_pending(category="task")["items"]


def citations(cypher, memory_id):
    found = "MATCH (c:Citation)-[:OF]->(:Memory {id: $id}) RETURN c.name AS name"
    return [row["name"] for row in cypher(found, id=memory_id)]


def test_a_run_goes_to_the_agent_comes_back_and_cites_what_it_used(ada, agent, cypher):
    used = ada.note(RUNBOOK, owner_scope="workspace")
    unused = ada.note("The signing key is rotated every year.", owner_scope="workspace")
    run_id = start(ada, agent)["run_id"]
    (item,) = inbox(agent)
    assert (item["item_id"], set(item["memory_ids"])) == (run_id, {used, unused})
    assert inbox(ada) == []

    agent.report_task_run(run_id=run_id, report="Rotated.", used_memory_ids=[used])
    assert inbox(agent) == []
    assert [item["from_name"] for item in inbox(ada)] == ["rotator"]

    run = ada.resolve_task_run(run_id=run_id, verdict="success", outcome="No downtime.")
    assert (run["status"], run["report"], run["outcome"]) == (
        "resolved",
        "Rotated.",
        "No downtime.",
    )
    assert inbox(ada) == []
    assert (citations(cypher, used), citations(cypher, unused)) == (["helpful, success"], [])
    assert ada.list_tasks()["tasks"][0]["runs"][0]["verdict"] == "success"
    assert agent.refusal("report_task_run", run_id=run_id, report="More.").startswith("[conflict]")


def test_the_context_is_the_agents_view_and_each_reader_sees_only_their_own(ada, agent):
    shared = ada.note(RUNBOOK, owner_scope="workspace")
    humans = ada.note("Ada keeps the old signing key in her desk.")
    agents = agent.note("Rotating the signing key is slow on Mondays.")
    run = start(ada, agent)
    assert context(run) == {shared}
    assert context(agent.get_task_run(run_id=run["run_id"])) == {shared, agents}
    for caller, tool, hidden, more in [
        (agent, "report_task_run", humans, {"report": "Done."}),
        (ada, "resolve_task_run", agents, {"verdict": "success"}),
    ]:
        refusal = caller.refusal(tool, run_id=run["run_id"], used_memory_ids=[hidden], **more)
        assert refusal.startswith("[not_found]")
    agent.report_task_run(run_id=run["run_id"], report="Done.", used_memory_ids=[agents])
    assert agents not in str([inbox(ada), ada.get_task_run(run_id=run["run_id"])])


def test_the_context_follows_the_tasks_anchors_and_later_changes(ada, agent):
    anchored = agent.note(RUNBOOK, active_context_id="security")
    assert context(agent.get_task_run(run_id=start(ada, agent)["run_id"])) == set()
    run_id = start(ada, agent, active_context_id="security")["run_id"]
    assert context(agent.get_task_run(run_id=run_id)) == {anchored}
    agent.forget(memory_id=anchored)
    assert context(agent.get_task_run(run_id=run_id)) == set()


def test_a_second_verdict_replaces_the_first(ada, agent, cypher):
    memory_id = ada.note(RUNBOOK, owner_scope="workspace")
    run_id = start(ada, agent)["run_id"]
    ada.resolve_task_run(run_id=run_id, verdict="success")
    ada.resolve_task_run(run_id=run_id, verdict="failure")
    assert citations(cypher, memory_id) == ["helpful, failure"]
    ada.resolve_task_run(run_id=run_id, verdict="failure", used_memory_ids=[])
    assert citations(cypher, memory_id) == ["unused, failure"]


def test_a_retry_opens_no_second_run(ada, agent):
    run = start(ada, agent)
    again = ada.execute_task_with_agent(task_id=run["task_id"], agent_id=agent.id)
    assert again["run_id"] == run["run_id"]
    ada.delete_task(task_id=run["task_id"])
    assert (inbox(agent), ada.list_tasks()["tasks"]) == ([], [])


def test_a_task_is_for_its_human_and_their_own_live_agents(ada, bo, agent):
    theirs = bo.add_agent("other")
    run = start(bo, theirs)
    task, run_id = {"task_id": run["task_id"]}, run["run_id"]
    for refusal in [
        ada.refusal("get_task", **task),
        ada.refusal("delete_task", **task),
        ada.refusal("resolve_task_run", run_id=run_id, verdict="success"),
        agent.refusal("get_task_run", run_id=run_id),
        bo.refusal("execute_task_with_agent", agent_id=agent.id, **task),
    ]:
        assert refusal.startswith("[not_found]")
    assert ada.list_tasks()["tasks"] == []
    assert "personal token" in theirs.refusal("resolve_task_run", run_id=run_id, verdict="success")
    bo.update_sub_agent(user_id=theirs.id, disabled=True)
    assert "disabled" in bo.refusal("execute_task_with_agent", agent_id=theirs.id, **task)
