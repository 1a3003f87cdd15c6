from datetime import UTC, datetime, timedelta

import pytest

from engram_graph.domain import limits


def test_a_paraphrase_finds_a_note_that_shares_no_word_with_it(ada, office):
    assert ada.recalled("What is our refund policy?")[0] == office["Customers"]
    assert ada.recalled("When can I get a new computer?")[0] == office["Laptops"]


def test_one_ordinary_word_in_common_does_not_outrank_the_meaning(ada, office, store):
    seasick, _ = store(ada, ["I get seasick on ferries.", "The summer party is on a boat."])
    assert ada.recalled("Should we take the boat?")[0] == seasick


def test_a_paraphrase_is_ranked_by_meaning_and_not_by_length(ada, office, store):
    notes = [
        "My passport expires in November.",
        "Contracts renew automatically unless cancelled a month ahead.",
    ]
    passport, _ = store(ada, notes)
    assert ada.recalled("When must I renew my travel document?")[0] == passport


@pytest.mark.parametrize("query", ["How do volcanoes form?", "tuning a banjo", "zxqv plorth"])
def test_an_off_topic_query_gets_nothing_and_a_hint(ada, office, query):
    reply = ada.recall(query=query)
    assert reply["memories"] == []
    assert reply["hint"].startswith("No entity resolved")


def test_unrelated_notes_do_not_pad_a_result(ada, office):
    reply = ada.recall(query="approvals for a pull request")
    assert [memory["memory_id"] for memory in reply["memories"]] == [office["Pull"]]
    assert reply["hint"] is None


def test_sharing_a_project_does_not_relate_two_notes(ada, store):
    ada.create_project(name="kiln")
    notes = ["Uploads are capped at 25 MB.", "Standup moved to 9:45."]
    ids = store(ada, notes, active_project_id="kiln")
    assert ada.recalled("size limit on uploads", active_project_id="kiln") == ids[:1]


def test_names_that_differ_by_a_digit_are_told_apart(ada, store):
    ids = store(ada, [f"The retry limit for worker-{n} is {70 + n}." for n in range(60)])
    for n in (1, 12, 21):
        assert ada.recalled(f"How often does worker-{n} try again?")[0] == ids[n]


def test_the_parts_of_an_identifier_find_it(ada, office):
    note = ada.note("Wrap every query in openLedgerTx, or ERR_LOCK_42 is raised from jobs/run.py.")
    for query in ("openLedgerTx", "openledgertx", "ledger tx", "ERR_LOCK_42", "run.py"):
        assert ada.recalled(query)[0] == note


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("数据库每天凌晨三点备份。", "数据库备份"),
        ("Резервная копия хранится в Казани.", "Казани"),
        ("Le café de l'équipe est à Orléans.", "orleans"),
    ],
)
def test_other_scripts_are_found_by_their_words(ada, office, text, query):
    note = ada.note(text)
    assert ada.recalled(query)[0] == note


def test_a_hop_reaches_a_memory_that_the_query_never_names(ada, store):
    store(ada, [f"Release {n} of the tool was written in a hurry." for n in range(60)])
    first, second = store(
        ada, ["The Heron scheduler was written by Ottla Vasko.", "Ottla Vasko grew up in Tartu."]
    )
    explained = ada.recall_explain(query="Where is the author of the Heron scheduler from?")
    assert [memory["memory_id"] for memory in explained["memories"][:2]] == [first, second]
    (path,) = explained["memories"][1]["paths"]
    assert (path["from_memory_id"], path["entity"]) == (first, "Ottla Vasko")


def test_only_a_named_session_makes_a_reply_follow_its_question(ada, bo, store):
    turns = ["Which linter did you settle on for the parser?", "The second one, in the end."]
    _, reply = store(ada, turns, session_id="chat")
    _, stray = store(bo, turns)
    assert reply in ada.recalled("linter chosen for the parser")
    assert stray not in bo.recalled("linter chosen for the parser")


def test_a_date_in_the_query_favours_what_occurred_then(ada, store):
    days = [datetime(2024, 1, 1, tzinfo=UTC) + timedelta(days=7 * n) for n in range(80)]
    ids = store(ada, [{"content": "We ran a drill.", "occurred_at": str(day)} for day in days])
    for query in ("the drill on 4 March 2024", "drill of March 4th, 2024", "drill 2024-03-04"):
        assert ada.recalled(query)[0] == ids[9]


def test_pinned_entities_restrict_results_by_name_or_id(ada, office):
    about = ada.remember(content="invoice-api stores prices in Postgres.")
    mention = ada.note("Never restart the Invoice API at month end.")
    ada.note("invoice-api-v2 is only a plan.")
    assert ada.recalled(entities=["invoice_api"]) == [about["memory_id"], mention]
    assert ada.recalled(entities=about["entity_ids"][:1]) == [about["memory_id"], mention]
    assert ada.recalled("How are prices stored?", entities=["invoice-api"]) == [
        about["memory_id"],
        mention,
    ]


def test_a_pinned_name_finds_a_note_that_wrote_it_as_a_plain_word(ada):
    note = ada.note("we use redis for marketing pages")
    assert ada.recalled(entities=["Redis"]) == [note]
    assert ada.recalled(entities=["market"]) == []


def test_closer_unconnected_memories_do_not_crowd_out_a_pinned_one(ada, store):
    store(ada, [f"The cache of node-{n} expires hourly." for n in range(260)])
    note = ada.note("Entries last a day.", entities=["Abacus"])
    assert ada.recalled("When does the cache expire?", entities=["Abacus"]) == [note]


def test_an_unknown_pinned_entity_gets_nothing_and_a_hint(ada, office):
    reply = ada.recall(query="backup", entities=["nowhere-api"])
    assert reply["memories"] == []
    assert "nowhere-api" in reply["hint"]


def test_a_long_memory_is_one_result_and_leaves_room_for_others(ada, store):
    sections = [f"## Step {n}\n\n" + f"Rotate signing key {n} with care. " * 25 for n in range(70)]
    sections[40] = "## Revoking\n\n" + "Revoke the leaked signing key at the gateway. " * 20
    long = ada.note("\n\n".join(sections))
    others = store(ada, [f"Office key {n} is at reception." for n in range(4)])
    assert sorted(ada.recalled("rotate signing key", limit=5)) == sorted([long, *others])
    best = ada.recall(query="revoke a leaked key")["memories"][0]
    assert (best["memory_id"], best["truncated"]) == (long, True)
    assert "Revoke the leaked" in best["content"]


def test_of_many_like_sections_the_one_that_names_the_entity_is_shown(ada):
    filler = "Check the queue depth and wait until it drains. " * 13
    ada.note("\n\n".join(f"## Step {n}\n\nRestart worker-{n}. {filler}" for n in range(40)))
    for query in ("worker-17", "How do I restart worker-17?"):
        assert "worker-17." in ada.recall(query=query)["memories"][0]["content"]


def test_limit_or_top_k_sets_the_number_of_results(ada, store):
    store(ada, [f"Shard {n} holds invoices." for n in range(70)])
    assert len(ada.recalled("invoices")) == 10
    assert len(ada.recalled("invoices", limit=60)) == 60
    assert len(ada.recalled("invoices", top_k=3)) == 3
    assert "top_k" in ada.refusal("recall", query="invoices", top_k=3, limit=4)
    assert len(ada.list_memories(top_k=2)["memories"]) == 2


@pytest.mark.parametrize("tool", ["recall", "recall_explain"])
def test_a_reply_keeps_to_its_budget_and_flags_the_cut(ada, store, tool):
    store(ada, [f'Ledger {n}: "' + '"entry"\n' * 100 for n in range(120)])
    path = "/api/" + tool.replace("_", "/")
    for limit in (45, 200):
        response = ada.rest.post(path, json={"query": "ledger entry", "limit": limit})
        assert len(response.text) < limits.REPLY_CHARACTERS + 200
        assert response.json()["truncated"]
        assert response.json()["memories"][0]["truncated"]


def test_no_query_text_is_taken_for_syntax(ada, office):
    cpp = ada.note("The codec is written in C++.")
    ada.note("The installer is written in C#.")
    assert ada.recalled("C++")[0] == cpp
    for text in ["/", '"', "AND", "a OR", "(", "*", "\\", "terms:x", "the of", "~2^", "\0", "\\E["]:
        assert len(ada.recalled(text)) <= 2
        assert ada.recalled(f"{text} nightly backup {text}")[0] == office["The"]
        assert ada.recalled(entities=[f"qq{text}"]) == []


def test_a_pasted_stack_trace_is_a_query_like_any_other(ada, office):
    note = ada.note("QuotaLatchError means that the tenant has run out of seats.")
    frames = "\n".join(f"at pkg{n}.mod{n}.fn{n}(F{n}.java)" for n in range(900))
    assert ada.recalled(f"{frames}\nQuotaLatchError")[0] == note
    assert ada.refusal("recall", query="x" * 32_001).startswith("[too_large]")


def test_many_long_pinned_names_fit_in_one_search(ada, office):
    names = [" ".join(f"w{n}x{part}" for part in range(25)) for n in range(99)]
    query = " ".join(f"word{n}" for n in range(200))
    assert ada.recalled(query, entities=[*names, "laptops"]) == [office["Laptops"]]


@pytest.mark.parametrize("arguments", [{}, {"query": "  "}, {"entities": ["--"]}])
def test_a_request_for_nothing_is_refused(ada, arguments):
    assert ada.refusal("recall", **arguments).startswith("[invalid]")


def test_an_explanation_matches_the_recall_and_changes_nothing(ada, office, cypher):
    ada.note("Ines Duarte owns the nightly backup.")
    query = "Does Ines Duarte look after backups?"
    count = "MATCH (event:Event {human_id: $id}) RETURN count(event) AS events"
    before = cypher(count, id=ada.id)
    explained = ada.recall_explain(query=query)
    assert cypher(count, id=ada.id) == before
    assert [seed["name"] for seed in explained["seeds"]] == ["Ines Duarte"]
    assert [memory["memory_id"] for memory in explained["memories"]] == ada.recalled(query)
    totals = [sum(memory["signals"].values()) for memory in explained["memories"]]
    assert totals == sorted(totals, reverse=True)
    assert explained["memories"][0]["signals"]["about"] > 0


def test_reranking_adds_the_cross_encoder_as_a_signal(ada, office):
    ada.note("The backup job is named after a cat.")
    explained = ada.recall_explain(query="How long is the backup kept?", rerank=True)
    assert explained["memories"][0]["memory_id"] == office["The"]
    assert explained["memories"][0]["signals"]["rerank"] > 0
