from tests.clients import eventually


def gaps(principal):
    return [(gap["question"], gap["count"]) for gap in principal.list_gaps()["gaps"]]


def test_unanswered_questions_cluster_by_meaning(ada):
    for question in ["How do I claim expenses?", "how do I claim expenses", "claiming an expense"]:
        ada.ask_memory(question=question)
    ada.search_memory(query="fire drill dates")
    assert gaps(ada) == [("How do I claim expenses?", 3), ("fire drill dates", 1)]
    first = ada.list_gaps()["gaps"][0]
    assert first["other_wordings"] == ["claiming an expense"]
    assert ada.dismiss_gap(gap_id=first["gap_id"])["questions"] == 2
    assert ada.list_audit(action="dismiss_gap")["events"][0]["detail"] == {"questions": 2}
    assert gaps(ada) == [("fire drill dates", 1)]


def test_a_gap_closes_when_its_question_finds_an_answer(ada):
    ada.search_memory(query="fire drill dates")
    assert gaps(ada)
    ada.note("The fire drill dates are 3 March and 9 September.")
    ada.search_memory(query="fire drill dates")
    assert gaps(ada) == []


def test_a_members_question_reaches_admins_only_if_reported(ada, bo, operator):
    bo.ask_memory(question="How do I resign quietly?")
    bo.add_agent("helper").search_memory(query="salary bands")
    bo.ask_memory(question="Where is the first aid kit?", report_gap=True)
    assert len(gaps(bo)) == 3
    assert gaps(ada) == [("Where is the first aid kit?", 1)]
    assert gaps(ada.add_user("Cy")) == gaps(operator.add_workspace()) == []
    (private,) = (gap for gap in bo.list_gaps()["gaps"] if "resign" in gap["question"])
    assert ada.refusal("dismiss_gap", gap_id=private["gap_id"]).startswith("[not_found]")


def test_a_gap_keeps_no_secret(ada, cypher):
    ada.search_memory(query=f"who issued {ada.token}")
    assert gaps(ada) == [("who issued [hidden]", 1)]
    assert ada.token not in str(cypher("MATCH (gap:Gap) RETURN gap.question"))


def test_usage_counts_ones_own_calls_and_only_the_memories_in_view(ada, bo):
    ada.note("Lunch is at noon.", owner_scope="workspace")
    bo.note("Bo is looking for a new job.")
    bo.recall(query="lunch")
    bo.search_memory(query="submarine maintenance")
    members, admins = bo.usage_stats(), ada.usage_stats()
    assert members["calls_by_tool"] == {"remember": 1, "recall": 1, "search_memory": 1}
    assert (members["covers"], members["questions"], members["unanswered"]) == ("own", 1, 1)
    assert members["active_by_scope"] == {"user": 1, "workspace": 1}
    assert (admins["covers"], admins["calls_by_tool"]["remember"]) == ("workspace", 2)
    assert admins["memories_by_status"] == {"active": 1}


def test_usage_is_written_without_anyone_asking_for_it(ada, cypher):
    ada.recall(query="anything")
    counted = "MATCH (u:Usage {human_id: $id, name: 'recall'}) RETURN u.calls AS calls"
    assert eventually(lambda: cypher(counted, id=ada.id)) == [{"calls": 1}]
