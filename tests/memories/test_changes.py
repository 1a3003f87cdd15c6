from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta, timezone
from itertools import pairwise

OLD = "The nightly export of ledger-api keeps 14 days of files."
NEW = "The nightly export of ledger-api keeps 45 days of files."
QUESTION = "How many days of files does the ledger-api export keep?"


def believed(principal, **arguments):
    return [m["content"] for m in principal.recall(query=QUESTION, **arguments)["memories"]]


def history(principal, memory_id):
    return principal.get_history(memory_id=memory_id)["versions"][::-1]


def test_a_revision_supersedes_and_keeps_the_past(ada):
    memory_id = ada.note(OLD, title="Retention", tags=["export"])

    reply = ada.revise(memory_id=memory_id, new_content=NEW, reason="Audit asked.")
    first, second = history(ada, memory_id)
    memory = ada.get_memory(memory_id=memory_id)
    assert reply == {"memory_id": memory_id, "status": "active", "version": 2}
    assert believed(ada) == [NEW]
    assert believed(ada, as_of=first["valid_from"]) == [OLD]
    assert (first["valid_to"], first["ended_as"]) == (second["valid_from"], "superseded")
    assert (second["decided_by"], second["reason"], second["valid_to"]) == (
        ada.id,
        "Audit asked.",
        None,
    )
    assert (memory["title"], memory["tags"]) == ("Retention", ["export"])
    assert ada.get_memory(memory_id=memory_id, version=1)["content"] == OLD


def test_the_instant_of_a_change_is_the_same_in_every_offset(ada):
    memory_id = ada.note(OLD)
    ada.revise(memory_id=memory_id, new_content=NEW)
    changed = datetime.fromisoformat(history(ada, memory_id)[1]["valid_from"])

    for hours in (0, 5.5, -8):
        local = changed.astimezone(timezone(timedelta(hours=hours)))
        just_before = (local - timedelta(microseconds=1)).isoformat()
        assert believed(ada, as_of=local.isoformat()) == [NEW]
        assert believed(ada, as_of=just_before) == [OLD]
        assert ada.get_memory(memory_id=memory_id, as_of=just_before)["content"] == OLD
    assert "needs a time zone" in ada.refusal("recall", query=QUESTION, as_of="2027-01-01T10:00")


def test_point_in_time_composes_separate_histories(ada, bo):
    export, owner = ada.note(OLD), ada.note("Team Heron is on call.", active_context_id="rota")
    ada.note("Scratch.", scope="working")
    ada.revise(memory_id=export, new_content=NEW)
    ada.revise(memory_id=owner, new_content="Team Wren is on call.")
    between = history(ada, export)[1]["valid_from"].replace("Z", "+00:00")

    # The + is left unescaped, as people type it.
    path = f"/api/memory/long-term/point-in-time?user_id={ada.id}&as_of={between}"
    held = ada.rest.get(path).json()["memories"]
    assert [memory["content"] for memory in held] == ["Team Heron is on call.", NEW]
    assert bo.rest.get(path).json()["memories"] == []


def test_concurrent_revisions_leave_one_current_version_and_no_gap(ada):
    memory_id = ada.note(OLD)

    with ThreadPoolExecutor(10) as pool:
        texts = [OLD.replace("14", str(days)) for days in range(20, 40)]
        replies = list(pool.map(lambda t: ada.revise(memory_id=memory_id, new_content=t), texts))
    versions = history(ada, memory_id)
    assert sorted(reply["version"] for reply in replies) == list(range(2, 22))
    assert all(a["valid_to"] == b["valid_from"] for a, b in pairwise(versions))
    assert believed(ada) == [v["content"] for v in versions if v["valid_to"] is None]
    assert len(believed(ada)) == 1


def test_a_memory_is_never_missing_while_it_is_being_revised(ada):
    memory_id = ada.note(OLD)

    with ThreadPoolExecutor(6) as pool:
        texts = [OLD.replace("14", str(days)) for days in range(20, 60)]
        revising = pool.submit(
            lambda: [ada.revise(memory_id=memory_id, new_content=text) for text in texts]
        )

        def read(_):
            while not revising.done():
                assert ada.get_memory(memory_id=memory_id)["content"] in (OLD, *texts)

        list(pool.map(read, range(5)))
    assert revising.result()[-1]["version"] == 41


def test_a_stale_revision_is_refused_and_a_repeated_one_changes_nothing(ada):
    memory_id = ada.note(OLD)
    revision = {"memory_id": memory_id, "new_content": NEW, "expected_version": 1}

    assert [ada.revise(**revision)["version"] for _ in range(2)] == [2, 2]
    assert ada.refusal("revise", **revision | {"new_content": "Other."}).startswith("[conflict]")


def test_revert_undoes_forget_and_the_past_shows_the_gap(ada):
    memory_id = ada.note(OLD, title="Retention")

    assert [ada.forget(memory_id=memory_id)["status"] for _ in range(2)] == ["retracted"] * 2
    assert believed(ada) == []
    assert "Revert it first" in ada.refusal("revise", memory_id=memory_id, new_content=NEW)
    assert [ada.revert(memory_id=memory_id)["version"] for _ in range(2)] == [2, 2]
    first, second = history(ada, memory_id)
    assert believed(ada) == [OLD]
    assert believed(ada, as_of=first["valid_to"]) == []
    assert (first["ended_as"], second["change"]) == ("retracted", "restored")
    assert second["title"] == "Retention"


def test_a_revision_is_undone_only_by_naming_the_version(ada):
    memory_id = ada.note(OLD)
    ada.revise(memory_id=memory_id, new_content=NEW)

    assert ada.refusal("revert", memory_id=memory_id).startswith("[conflict]")
    assert ada.refusal("revert", memory_id=memory_id, version=9).startswith("[not_found]")
    assert ada.revert(memory_id=memory_id, version=1)["version"] == 3
    assert believed(ada) == [OLD]


def test_purge_leaves_no_trace_of_the_text_in_the_graph(ada, cypher):
    kept = ada.note("ledger-api is written in Go.")
    memory_id = ada.note("The ledger-api password is zugzwang-7741.", entities=["zugzwang-7741"])
    ada.revise(
        memory_id=memory_id, new_content="ledger-api had zugzwang-7741. " * 200, reason="zugzwang"
    )

    ada.purge(memory_id=memory_id)
    everything = cypher(
        "MATCH (n) RETURN n {.*, embedding: null} AS kept "
        "UNION ALL MATCH ()-[r]->() RETURN properties(r) AS kept"
    )
    assert "zugzwang" not in str(everything)
    assert ada.refusal("get_history", memory_id=memory_id).startswith("[not_found]")
    assert ada.recalled("ledger-api") == [kept]


def test_hidden_and_missing_memories_look_the_same_even_to_an_admin(ada, bo, operator):
    hidden, absent = bo.note(OLD), "mem_01ARZ3NDEKTSV4RRFFQ69G5FAV"

    for stranger in (ada, operator):
        assert believed(stranger) == []
        for tool in ("get_memory", "get_history", "revise", "forget", "revert", "purge"):
            extra = {"new_content": NEW} if tool == "revise" else {}
            refusal = stranger.refusal(tool, memory_id=hidden, **extra)
            assert refusal.startswith("[not_found]")
            assert refusal.replace(hidden, absent) == stranger.refusal(
                tool, memory_id=absent, **extra
            )


def test_a_workspace_memory_is_its_owners_to_change_and_an_admins_to_retire(ada, bo, operator):
    memory_id = bo.note(OLD, owner_scope="workspace")
    cy = ada.add_user("Cy")

    assert cy.get_memory(memory_id=memory_id)["via"] == "workspace"
    assert cy.refusal("forget", memory_id=memory_id).startswith("[forbidden]")
    assert ada.refusal("revise", memory_id=memory_id, new_content=NEW).startswith("[forbidden]")
    assert ada.refusal("purge", memory_id=memory_id).startswith("[forbidden]")
    assert operator.refusal("forget", memory_id=memory_id).startswith("[not_found]")
    assert ada.forget(memory_id=memory_id)["status"] == "retracted"


def test_listings_page_through_everything_within_the_reply_budget(ada, bo):
    ids = ada.remember_many(items=[{"content": f"Log {n}: " + "é\n" * 700} for n in range(40)])
    shared = bo.note(OLD, owner_scope="workspace")

    seen, cursor = [], None
    while True:
        page = ada.rest.get("/api/memories", params={"cursor": cursor} if cursor else {})
        assert len(page.text) < 50_000
        seen += [memory["memory_id"] for memory in page.json()["memories"]]
        if not (cursor := page.json()["next_cursor"]):
            break
    assert seen == [shared, *ids["memory_ids"][::-1]]


def test_a_new_title_keeps_the_text_of_a_revision_that_got_there_first(ada, service, monkeypatch):
    memory_id, reader = ada.note(OLD), service.services.reader

    def overtaken(passages):
        monkeypatch.undo()
        ada.rest.post(f"/api/memories/{memory_id}/revise", json={"new_content": NEW})
        return reader.read(passages)

    ada.wait_for_jobs()
    monkeypatch.setattr(reader, "read", overtaken)
    assert ada.revise(memory_id=memory_id, title="Exports")["version"] == 3
    memory = ada.get_memory(memory_id=memory_id)
    assert (memory["title"], memory["content"]) == ("Exports", NEW)
    assert believed(ada) == [NEW]
