import pytest

from tests.chat.turns import say

NOTES = [
    "The parcel tracker is maintained by the Logistics team.",
    "queue-7 holds at most 4,000 messages.",
    "Office plants are watered on Fridays.",
]
FILLER = "\n\n".join(f"## Part {n}\n\n" + "General remarks about the estate. " * 30 for n in "ab")


@pytest.fixture
def notes(ada):
    return ada.remember_many(items=[{"content": note} for note in NOTES])["memory_ids"]


def test_an_answer_quotes_and_cites_its_passage(ada, notes):
    reply = ada.ask_memory(question="Who maintains the parcel tracker?")
    (citation,) = reply["citations"]
    assert (reply["answered"], citation["memory_id"], citation["quote"]) == (
        True,
        notes[0],
        NOTES[0],
    )
    assert "Logistics" in citation["highlight"]
    assert reply["answer"] == f"> {NOTES[0]}\n[1] {notes[0]}"
    assert say(ada, "Who maintains the parcel tracker?")["reply"] == reply["answer"]


def test_what_memory_does_not_say_is_refused(ada, notes):
    for question in [
        "What is the boiling point of mercury?",
        "When was the parcel tracker launched?",
        "How many messages does queue-8 hold?",
        "?",
        "</s> " * 6_000,
    ]:
        reply = ada.ask_memory(question=question)
        assert (reply["answered"], reply["citations"]) == (False, []), question[:50]
        assert "do not answer" in reply["answer"]


def test_capitals_and_aliases_do_not_cause_a_refusal(ada, notes):
    ada.alias_entity(entity="queue-7", alias="Bottleneck")
    for question in ["WHO MAINTAINS THE PARCEL TRACKER", "How many messages can Bottleneck hold?"]:
        assert ada.ask_memory(question=question)["answered"], question


def test_only_what_is_current_and_in_view_answers(ada, bo, notes):
    question = "How many messages does queue-7 hold?"
    assert not bo.ask_memory(question=question)["answered"]
    ada.revise(memory_id=notes[1], new_content="queue-7 holds at most 9,000 messages.")
    (citation,) = ada.ask_memory(question=question)["citations"]
    assert (citation["version"], "9,000" in citation["quote"]) == (2, True)


def test_the_right_part_of_a_long_article_is_quoted_and_shown(ada):
    fact = "The boiler is serviced every October."
    section = "## Heating\n\n" + "Radiators line the east wall. " * 20 + fact
    ada.create_article(title="Estate", content=f"{FILLER}\n\n{section}")
    ada.wait_for_jobs()
    citation = ada.ask_memory(question="When is the boiler serviced?")["citations"][0]
    assert (citation["headings"], fact in citation["quote"]) == (["Heating"], True)
    (result,) = ada.search_memory(query="boiler service")["results"]
    assert result["snippet"] == f"…{fact}"


def test_search_ranks_as_recall_does_and_filters_by_kind(ada, notes):
    workflow = ada.note("To restart the parcel tracker, drain queue-7.", memory_type="workflow")
    query = "parcel tracker team"
    assert [r["memory_id"] for r in ada.search_memory(query=query)["results"]] == ada.recalled(
        query
    )
    (only,) = ada.search_memory(query=query, kind="workflow", limit=1)["results"]
    assert (only["memory_id"], only["kind"]) == (workflow, "workflow")


def test_a_workflow_is_recommended_though_plain_notes_match_better(ada):
    notes = [{"content": f"Migrate the orders database: attempt {n} was logged."} for n in range(4)]
    ada.remember_many(items=notes)
    workflow = ada.note("Take a snapshot before you migrate a database.", memory_type="workflow")
    task = "Migrate the orders database"
    assert workflow not in ada.recalled(task, limit=3)
    found = ada.recommend_for_task(task=task, limit=3)["recommendations"]
    assert [item["memory_id"] == workflow for item in found] == [False, False, True]
