import pytest

from tests.clients import eventually

NOTE = "The ledger importer drops rows that have no currency."
LEDGER, PORTAL = {"active_project_id": "ledger"}, {"active_project_id": "portal"}


@pytest.fixture
def lead(ada):
    ada.create_project(name="ledger")
    ada.create_project(name="portal")
    return ada.add_agent("Lead", agent_manager=True, shareable=True)


@pytest.fixture
def worker(lead):
    return lead.add_agent("Worker")


def test_a_grant_is_by_default_as_narrow_as_its_memory(lead, worker):
    memory_id = worker.note(NOTE, **LEDGER)

    grant = worker.share_memory(selector_id=memory_id, grantee=lead.id)
    (found,) = lead.recall(query=NOTE, **LEDGER)["memories"]
    assert grant["bound_scope"] == "project"
    assert (found["via"], found["owner_user_id"]) == ("shared", worker.id)
    assert lead.recalled(NOTE) == lead.recalled(entities=["project-ledger"], **PORTAL) == []
    assert lead.refusal("get_memory", memory_id=memory_id, **PORTAL).startswith("[not_found]")


def test_a_grant_follows_revisions_and_ends_when_revoked(lead, worker):
    memory_id = worker.note(NOTE)
    grant_id = worker.share_memory(selector_id=memory_id, grantee=lead.id)["grant_id"]

    worker.revise(memory_id=memory_id, new_content="The ledger importer keeps every row.")
    assert "every row" in lead.recall(query="ledger importer")["memories"][0]["content"]
    then = lead.get_history(memory_id=memory_id)["versions"][-1]["valid_from"]
    assert worker.revoke_grant(grant_id=grant_id)["status"] == "revoked"
    assert lead.recalled(NOTE) == lead.recalled(NOTE, as_of=then) == []
    assert worker.share_memory(selector_id=memory_id, grantee=lead.id)["grant_id"] != grant_id
    assert lead.recalled(NOTE) == [memory_id]


def test_a_project_grant_covers_later_memories_but_not_private_ones(lead, worker):
    worker.share_memory(selector_kind="project", selector_id="ledger", grantee=lead.id)

    later = worker.note(NOTE, **LEDGER)
    worker.note(NOTE, owner_scope="user", **LEDGER)
    worker.note(NOTE, scope="working", **LEDGER)
    worker.note(NOTE, **PORTAL)
    assert lead.recalled(NOTE, **LEDGER) == [later]
    assert lead.recalled(NOTE, **PORTAL) == []


def test_a_grant_expires(lead, worker):
    memory_id = worker.note(NOTE)
    share = {"selector_id": memory_id, "grantee": lead.id}

    first = worker.share_memory(**share, expires_in_days=1)
    assert lead.recalled(NOTE) == [memory_id]
    assert (
        worker.share_memory(**share, expires_in_days=0.3 / 86_400)["grant_id"] == first["grant_id"]
    )
    assert eventually(lambda: lead.recalled(NOTE) == [])
    assert [g["status"] for g in lead.list_grants(include_ended=True)["grants"]] == ["expired"]


def test_a_receiver_must_opt_in_and_is_named_by_id_or_email(ada, bo, lead, worker, operator):
    memory_id = lead.note(NOTE)

    assert {g["user_id"] for g in lead.list_grantees()["grantees"]} == {ada.id, bo.id}
    assert "shareable" in lead.refusal("share_memory", selector_id=memory_id, grantee=worker.id)
    for unknown in ("Bo", operator.id):
        refusal = lead.refusal("share_memory", selector_id=memory_id, grantee=unknown)
        assert refusal.startswith("[not_found]")
    lead.share_memory(selector_id=memory_id, grantee="BO@example.com")
    assert bo.recalled(NOTE) == [memory_id]


def test_an_agent_that_opts_out_stops_seeing_what_it_borrowed(ada, lead, worker):
    worker.share_memory(selector_id=worker.note(NOTE), grantee=lead.id)

    ada.update_sub_agent(user_id=lead.id, shareable=False)
    assert lead.recalled(NOTE) == []


def test_a_borrowed_memory_cannot_be_changed_or_shared_on(ada, lead, worker):
    memory_id = worker.note(NOTE, **LEDGER)
    worker.share_memory(selector_id=memory_id, grantee=lead.id, bound_scope="none")

    assert "shared on" in lead.refusal("share_memory", selector_id=memory_id, grantee=ada.id)
    assert lead.refusal("forget", memory_id=memory_id).startswith("[forbidden]")
    lead.share_memory(selector_kind="project", selector_id="ledger", grantee=ada.id)
    assert ada.recalled(NOTE, **LEDGER) == []


def test_a_bound_needs_its_anchor(lead, worker):
    share = {"selector_id": worker.note(NOTE), "grantee": lead.id}

    assert "active_repo" in worker.refusal("share_memory", **share, bound_scope="project")
    assert "active_context_id" in worker.refusal("share_memory", **share, bound_scope="context")
    assert "bound_scope" in worker.refusal("share_memory", **share, bound_id="ledger")
    assert worker.list_grants()["grants"] == []


def test_grants_are_listed_from_both_ends_and_by_the_human_above(ada, bo, lead, worker):
    grant = worker.share_memory(selector_id=worker.note(NOTE), grantee=lead.id)

    assert worker.list_grants(direction="given")["grants"] == [grant]
    assert lead.list_grants(direction="received")["grants"] == [grant]
    assert lead.list_grants(direction="given")["grants"] == ada.list_grants()["grants"] == []
    assert ada.list_grants(direction="fleet")["grants"] == [grant]
    assert bo.refusal("revoke_grant", grant_id=grant["grant_id"]).startswith("[not_found]")
    assert ada.revoke_grant(grant_id=grant["grant_id"])["status"] == "revoked"


def test_an_owner_learns_who_can_see_a_memory_and_why(lead, worker):
    memory_id = worker.note(NOTE, **LEDGER)
    grant = worker.share_memory(selector_kind="project", selector_id="ledger", grantee=lead.id)

    ways = {s["user_id"]: s["ways"] for s in worker.who_can_see(memory_id=memory_id)["viewers"]}
    bound = {"bound_scope": "project", "bound_id": grant["selector_id"]}
    assert ways == {
        worker.id: [{"reason": "owner", "grant_id": None, **bound}],
        lead.id: [{"reason": "grant", "grant_id": grant["grant_id"], **bound}],
    }
