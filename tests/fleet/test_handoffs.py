import pytest

ITEMS = ["The ledger importer drops rows that have no currency.", "portal-web caches prices."]
CONTEXT = {"active_context_id": "audit/week-9"}


@pytest.fixture
def author(ada):
    return ada.add_agent("Author")


@pytest.fixture
def recap(ada, author):
    return author.suggest_memories(
        items=ITEMS, hand_off_to=ada.id, context_ref="audit/week-9", task_ref="Findings"
    )


def decisions(reply):
    return [item["decision"] for item in reply["items"]]


def test_a_suggestion_waits_in_the_inbox_recalled_by_nobody(ada, bo, author, recap):
    (item,) = ada.list_pending(category="suggestion")["items"]

    assert (item["item_id"], item["memory_ids"]) == (recap["recap_id"], recap["memory_ids"])
    assert (item["title"], item["from_user_id"]) == ("Findings", author.id)
    assert [i["content"] for i in ada.get_recap(recap_id=item["item_id"])["items"]] == ITEMS
    assert ada.get_memory(memory_id=item["memory_ids"][0])["status"] == "suggested"
    assert ada.recalled(ITEMS[0]) == author.recalled(ITEMS[0], **CONTEXT) == []
    assert bo.refusal("get_recap", recap_id=item["item_id"]).startswith("[not_found]")
    assert author.refusal("accept_memories", recap_id=item["item_id"]).startswith("[forbidden]")
    for tool in ("forget", "revert"):
        assert ada.refusal(tool, memory_id=item["memory_ids"][0]).startswith("[conflict]")


def test_accepting_moves_ownership_and_grants_back_in_context(ada, bo, author, recap):
    assert decisions(ada.accept_memories(recap_id=recap["recap_id"])) == ["accepted"] * 2

    own = ada.recall(query=ITEMS[0])["memories"][0]
    borrowed = author.recall(query=ITEMS[0], **CONTEXT)["memories"][0]
    assert (own["memory_id"], own["via"], own["scope"]) == (recap["memory_ids"][0], "own", "user")
    assert (borrowed["via"], borrowed["owner_user_id"]) == ("shared", ada.id)
    assert author.recalled(ITEMS[0]) == []
    assert {g["origin"] for g in author.list_grants()["grants"]} == {"grant_back"}
    assert ada.list_pending()["items"] == []
    assert ada.share_memory(selector_id=own["memory_id"], grantee=bo.id)["status"] == "active"


def test_some_can_be_edited_and_accepted_and_the_rest_rejected(ada, author, recap):
    first, second = recap["memory_ids"]
    one = {"recap_id": recap["recap_id"], "memory_ids": [first]}
    edited = "The ledger importer rejects rows that have no currency."

    ada.review_recap(**one, action="edit", new_content=edited)
    assert ada.recalled(edited) == []
    assert "rejects" not in str(author.get_recap(recap_id=recap["recap_id"]))
    assert decisions(ada.accept_memories(**one)) == decisions(ada.accept_memories(**one))
    assert ada.list_pending()["items"][0]["memory_ids"] == [second]
    assert decisions(ada.review_recap(recap_id=recap["recap_id"], action="reject")) == [
        "accepted",
        "rejected",
    ]
    assert ada.recall(query=edited)["memories"][0]["content"] == edited
    assert second not in ada.recalled(ITEMS[1]) + author.recalled(ITEMS[1], **CONTEXT)
    assert ada.refusal("review_recap", **one, action="reject").startswith("[conflict]")


def test_a_hand_off_to_an_agent_stays_in_its_project(ada, author):
    ada.create_project(name="ledger")
    receiver = ada.add_agent("Receiver")
    hand_off = {"items": ITEMS[:1], "hand_off_to": receiver.id, "active_project_id": "ledger"}

    assert author.refusal("suggest_memories", **hand_off).startswith("[forbidden]")
    ada.update_sub_agent(user_id=receiver.id, shareable=True)
    recap = author.suggest_memories(**hand_off)
    receiver.accept_memories(recap_id=recap["recap_id"])
    assert receiver.recalled(ITEMS[0]) == []
    assert receiver.recalled(ITEMS[0], active_project_id="ledger") == recap["memory_ids"]
    assert author.recalled(ITEMS[0], active_context_id=recap["context_ref"]) == recap["memory_ids"]


def test_a_retried_hand_off_makes_one_inbox_item(ada, author):
    replies = [author.suggest_memories(items=ITEMS, hand_off_to=ada.id) for _ in range(2)]

    assert replies[0] == replies[1]
    assert len(ada.list_pending()["items"]) == 1


def test_an_edited_suggestion_is_confirmed_only_if_a_human_edited_it(ada):
    agent = ada.add_agent("Receiver", shareable=True)
    for sender, receiver, confirmed in ((ada, agent, False), (agent, ada, True)):
        recap = sender.suggest_memories(items=ITEMS[:1], hand_off_to=receiver.id)
        receiver.review_recap(recap_id=recap["recap_id"], action="edit", new_content=ITEMS[1])
        receiver.accept_memories(recap_id=recap["recap_id"])
        assert receiver.get_memory(memory_id=recap["memory_ids"][0])["confirmed"] is confirmed


def test_a_hand_off_is_made_in_the_session_that_it_names(ada, author):
    author.suggest_memories(items=ITEMS, hand_off_to=ada.id, session_id="audit")
    assert [handoff["session_id"] for handoff in author.resume_context()["handoffs"]] == ["audit"]


def test_a_recap_and_its_title_go_with_the_purge_of_its_last_memory(ada, recap):
    first, second = recap["memory_ids"]
    ada.purge(memory_id=first)
    assert ada.get_recap(recap_id=recap["recap_id"])["title"] == "Findings"
    ada.purge(memory_id=second)
    assert ada.refusal("get_recap", recap_id=recap["recap_id"]).startswith("[not_found]")
