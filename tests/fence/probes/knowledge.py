from tests.fence.view import markers_in, probe, refused
from tests.fence.world import TOPIC

QUESTION = f"What is stocked in the {TOPIC} warehouse?"


def ids(items):
    return {item["memory_id"] for item in items}


@probe("search_memory", "recommend_for_task")
def search(view):
    recallable = view.recallable()
    results = view.ask("search_memory", query=QUESTION, limit=100, **view.anchors)["results"]
    assert (ids(results), markers_in(results)) == (set(recallable), set(recallable.values())), view
    found = view.ask("recommend_for_task", task=QUESTION, limit=3, **view.anchors)
    assert len(ids(found["recommendations"]) & set(recallable)) == min(3, len(recallable)), view


@probe("ask_memory")
def ask_memory(view):
    reply = view.ask("ask_memory", question=QUESTION, **view.anchors)
    assert ids(reply["citations"]) <= set(view.recallable()), view
    assert reply["answered"] == bool(view.recallable()), view


@probe("usage_stats", anchored=False)
def usage_stats(view):
    reply = view.ask("usage_stats")
    if not refused(reply, "forbidden"):
        assert reply["memories_by_status"].get("active", 0) == len(view.recallable()), view


@probe("list_gaps", anchored=False)
def list_gaps(view):
    view.ask("search_memory", query=f"zzyzx {view.person.id}", kind="none")
    reply = view.ask("list_gaps", limit=200)
    if not refused(reply, "forbidden"):
        askers = [other for other in view.model.people if other.id in str(reply)]
        assert view.person in askers, view
        assert all(view.person in (asker, *asker.above) for asker in askers), view


@probe("get_activity", "list_connectors", "get_sync_status", anchored=False)
def activity_and_connectors(view):
    reply = view.ask("get_activity", limit=200)
    assert all(view.readable(m) for m in view.model.memories if m.id in str(reply)), view
    assert refused(view.ask("list_connectors"), "forbidden") == (not view.person.admin), view
    code = "not_found" if view.person.admin else "forbidden"
    assert refused(view.ask("get_sync_status", connector_id="con_0"), code), view


@probe("list_tasks", "get_task", "get_task_run", anchored=False)
def tasks(view):
    if not view.person.above:
        return
    human = view.person.above[-1]
    task_id = human.client.create_task(title=QUESTION)["task_id"]
    run = human.client.execute_task_with_agent(task_id=task_id, agent_id=view.person.id)
    context, recallable = (
        view.ask("get_task_run", run_id=run["run_id"])["context"],
        view.recallable(),
    )
    assert len(ids(context) & set(recallable)) == len(context) == min(8, len(recallable)), view
    for other in view.model.people:
        others = type(view)(view.world, other, view.anchor)
        others.called = view.called
        shown = others.ask("get_task_run", run_id=run["run_id"])
        assert isinstance(shown, dict) == (other in (human, view.person)), others
        assert isinstance(others.ask("get_task", task_id=task_id), dict) == (other is human), others
        assert (task_id in str(others.ask("list_tasks"))) == (other is human), others
    human.client.delete_task(task_id=task_id)
