from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from tests.clients import RefusedError, eventually


def status(principal):
    return principal.rest.get("/api/whoami").status_code


@pytest.fixture
def lead(ada):
    return ada.add_agent("Lead", agent_manager=True, shareable=True)


def test_an_agent_records_its_owner_and_its_root(ada, lead):
    worker = lead.add_agent("Worker", agent_role="admin")

    identity = worker.whoami()
    assert (identity["kind"], identity["agent_role"]) == ("agent", "admin")
    assert (identity["owner_user_id"], identity["owner_root_user_id"]) == (lead.id, ada.id)
    assert not any(identity[right] for right in ("shareable", "agent_manager", "may_publish"))
    assert worker.refusal("list_users").startswith("[forbidden]")
    assert [a["user_id"] for a in ada.list_sub_agents()["agents"]] == [worker.id, lead.id]
    assert [a["user_id"] for a in lead.list_sub_agents()["agents"]] == [worker.id]


def test_only_managers_provision_and_only_two_levels_deep(ada, lead):
    plain, deep = ada.add_agent("Plain"), lead.add_agent("Deep", agent_manager=True)

    assert plain.refusal("create_sub_agent", name="x").startswith("[forbidden] Only a human")
    assert deep.refusal("create_sub_agent", name="x").startswith("[forbidden] Delegation stops")


def test_nobody_manages_an_agent_that_is_not_below_them(ada, bo, lead):
    theirs = bo.add_agent("Theirs")

    for caller, target in ((ada, theirs), (lead, lead), (lead, ada), (bo, lead)):
        for tool in ("update_sub_agent", "issue_sub_agent_pat", "rotate_sub_agent_pat"):
            assert caller.refusal(tool, user_id=target.id).startswith("[not_found]")


def test_only_a_human_lets_an_agent_publish(ada, lead):
    shared = {"content": "Releases freeze on Fridays.", "owner_scope": "workspace"}

    assert lead.refusal("remember", **shared).startswith("[forbidden]")
    assert lead.refusal("create_sub_agent", name="x", may_publish=True).startswith("[forbidden]")
    ada.update_sub_agent(user_id=lead.id, may_publish=True)
    memory_id = lead.note(**shared)
    ada.update_sub_agent(user_id=lead.id, may_publish=False)
    assert lead.refusal("revise", memory_id=memory_id, new_content="No.").startswith("[forbidden]")


def test_disabling_cuts_off_the_subtree_and_its_tokens_stay_dead(ada, lead):
    worker, other = lead.add_agent("Worker"), ada.add_agent("Other")
    worker_id = worker.id

    ada.update_sub_agent(user_id=lead.id, disabled=True)
    assert [status(agent) for agent in (lead, worker, other)] == [401, 401, 200]
    assert ada.refusal("issue_sub_agent_pat", user_id=worker_id).startswith("[conflict]")
    ada.update_sub_agent(user_id=lead.id, disabled=False)
    assert [status(agent) for agent in (lead, worker)] == [401, 401]
    assert status(ada.with_token(ada.issue_sub_agent_pat(user_id=worker_id)["raw_key"])) == 200


def test_an_agent_cannot_undo_its_humans_kill_switch(ada, lead):
    worker_id = lead.add_agent("Worker").id
    ada.update_sub_agent(user_id=worker_id, disabled=True)

    for disabled in (True, False):
        refusal = lead.refusal("update_sub_agent", user_id=worker_id, disabled=disabled)
        assert refusal.startswith("[forbidden]")


def test_disabling_a_human_cuts_off_their_agents(ada, bo):
    agent = bo.add_agent("Agent")

    ada.update_user(user_id="bo@example.com", disabled=True)
    assert (status(bo), status(agent)) == (401, 401)


def test_rotation_replaces_the_token_and_keeps_its_expiry(ada, lead):
    old = ada.issue_sub_agent_pat(user_id=lead.id, pat_name="ci", expires_in_days=2)

    new = ada.rotate_sub_agent_pat(user_id=lead.id, pat_name="ci")
    assert [status(ada.with_token(token["raw_key"])) for token in (old, new)] == [401, 200]
    assert new["expires_at"] == old["expires_at"]
    assert status(lead) == 200


def test_a_token_expires_and_cannot_issue_one_that_outlives_it(ada, lead, cypher):
    worker_id = lead.add_agent("Worker").id
    brief = ada.issue_sub_agent_pat(user_id=lead.id, expires_in_days=1)

    issued = ada.with_token(brief["raw_key"]).issue_sub_agent_pat(user_id=worker_id)
    assert issued["expires_at"] == brief["expires_at"]
    fleeting = ada.issue_sub_agent_pat(user_id=lead.id, expires_in_days=0.5 / 86_400)
    assert eventually(lambda: status(ada.with_token(fleeting["raw_key"])) == 401)
    assert "past" in ada.refusal(
        "issue_sub_agent_pat", user_id=lead.id, expires_at="2020-01-01T00:00Z"
    )


def test_the_agent_quota_covers_the_whole_fleet(ada, lead):
    ada.set_quota(max_agents=2)
    worker_id = lead.add_agent("Worker").id

    assert "quota of 2 agents" in lead.refusal("create_sub_agent", name="Third")
    assert lead.refusal("set_quota", max_agents=9).startswith("[forbidden]")
    lead.update_sub_agent(user_id=worker_id, disabled=True)
    lead.create_sub_agent(name="Third")
    assert "quota" in lead.refusal("update_sub_agent", user_id=worker_id, disabled=False)
    assert ada.set_quota(max_agents=-1)["max_agents"] is None


def test_racing_agents_cannot_pass_a_memory_quota(ada, lead):
    workers = [lead.add_agent(f"Worker {n}") for n in range(4)]
    assert all(worker.id for worker in workers)
    ada.set_quota(user_id=lead.id, max_memories=5)

    def fill(worker):
        for n in range(4):
            with suppress(RefusedError):
                worker.note(f"Shelf {n} is empty.")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(fill, workers))
    assert ada.get_quota(user_id=lead.id)["memories"] == 5
    assert "quota of 5 memories" in lead.refusal("remember", content="One more.")
    assert ada.remember(content="The quota is on the branch alone.")["status"] == "stored"


def test_a_human_audits_their_own_subtree_and_sees_no_text(ada, bo):
    worker = bo.add_agent("Lead", agent_manager=True).add_agent("Worker")
    memory_id = worker.note("The kiln runs at 900 degrees.", title="kiln")
    worker.revise(memory_id=memory_id, new_content="The kiln is cold.", reason="kiln fault")
    ada.note("Not in Bo's subtree.")

    events = bo.list_audit()["events"]
    assert [(e["action"], e["actor_id"], e["human_id"]) for e in events[:2]] == [
        ("revise", worker.id, bo.id),
        ("remember", worker.id, bo.id),
    ]
    assert ada.id not in {event["actor_id"] for event in events}
    assert len(ada.list_audit(subject_id=memory_id)["events"]) == 2
    assert "kiln" not in str(ada.list_audit())
    assert worker.refusal("list_audit").startswith("[forbidden]")
