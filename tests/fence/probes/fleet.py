from itertools import product

from tests.fence.model import Anchor
from tests.fence.view import markers_in, probe, refused
from tests.fence.world import CONTEXTS, PROJECTS


def ids(items, key):
    return {item[key] for item in items}


@probe("whoami", "list_sub_agents", "list_grantees", "list_projects", anchored=False)
def fleet(view):
    person, colleagues = view.person, view.colleagues()
    assert view.ask("whoami")["user_id"] == person.id
    assert sorted(p["name"] for p in view.ask("list_projects")["projects"]) == list(PROJECTS)
    assert ids(view.ask("list_grantees")["grantees"], "user_id") == {
        other.id for other in colleagues if other.shareable and other is not person
    }
    agents = view.ask("list_sub_agents")
    if person.manager:
        assert ids(agents["agents"], "user_id") == {o.id for o in colleagues if person in o.above}
    else:
        assert refused(agents, "forbidden")


@probe("list_audit", "list_tokens", "get_quota", anchored=False)
def oversight(view):
    person = view.person
    audit, tokens = view.ask("list_audit", limit=200), view.ask("list_tokens")
    quota = view.ask("get_quota")
    if person.owner:
        assert all(refused(reply, "forbidden") for reply in (audit, tokens, quota))
        return
    subtree = [other for other in view.colleagues() if person in (other, *other.above)]
    overseen = {other.id for other in (view.colleagues() if person.admin else subtree)}
    if person.admin:
        overseen |= {t.id for t in view.model.integrations if t.workspace == person.workspace}
    assert not markers_in(audit)
    assert ids(audit["events"], "actor_id") <= overseen
    assert ids(tokens["tokens"], "user_id") == overseen
    assert quota["memories"] == sum(memory.owner in subtree for memory in view.model.memories)


@probe("list_users", "list_jobs", "list_workspaces", anchored=False)
def administration(view):
    users, jobs = view.ask("list_users"), view.ask("list_jobs", limit=200)
    assert refused(view.ask("list_workspaces"), "forbidden")
    if not view.person.admin:
        assert refused(users, "forbidden")
        assert refused(jobs, "forbidden")
        return
    foreign = {m.id for m in view.model.memories if m.owner.workspace != view.person.workspace}
    assert ids(users["users"], "user_id") == {o.id for o in view.colleagues() if not o.owner}
    assert not markers_in(jobs)
    assert not ids(jobs["jobs"], "subject_id") & foreign


@probe("list_grants", anchored=False)
def list_grants(view):
    assert ids(view.ask("list_grants", limit=200)["grants"], "grant_id") == {
        g.id for g in view.model.grants if g.live and view.person in (g.grantor, g.grantee)
    }


@probe("who_can_see", anchored=False)
def who_can_see(view):
    anchors = [Anchor(*pair) for pair in product(PROJECTS, CONTEXTS)]
    for memory in view.model.memories:
        if memory.owner is view.person:
            assert ids(view.ask("who_can_see", memory_id=memory.id)["viewers"], "user_id") == {
                other.id
                for other in view.model.people
                if any(view.model.readable(other, anchor, memory) for anchor in anchors)
            }
    for memory in view.some_memories():
        reply = view.ask("who_can_see", memory_id=memory.id)
        assert isinstance(reply, str) == (memory.owner is not view.person)


@probe("list_pending", "get_recap", anchored=False)
def inbox(view):
    view.ask("list_pending")
    items = view.ask("list_pending", category="suggestion")["items"]
    assert {id for item in items for id in item["memory_ids"]} == {
        m.id for m in view.model.memories if m.owner is view.person and m.status == "suggested"
    }
    for recap in view.model.recaps:
        reply = view.ask("get_recap", recap_id=recap.id)
        assert refused(reply, "not_found") == (view.person not in (recap.owner, recap.author))
        if view.person is recap.owner:
            assert markers_in(reply) == {memory.markers[-1] for memory in recap.memories}
