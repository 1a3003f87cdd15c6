from concurrent.futures import ThreadPoolExecutor


def use(principal, memory_id):
    lesson = principal.get_lesson(memory_id=memory_id)
    return lesson["citations"], lesson["successes"], lesson["confidence"]


def candidates(principal):
    return [lesson["memory_id"] for lesson in principal.list_promotion_candidates()["memories"]]


def test_retries_count_once_even_when_they_race(ada):
    note = ada.note("The mailer retries twice.")
    ada.set_salience(memory_id=note, confidence=20)
    body = {"memory_ids": [note, note], "outcome": "success"}
    rest = ada.rest
    with ThreadPoolExecutor(4) as pool:
        replies = pool.map(lambda _: rest.post("/api/lessons/citations", json=body), range(8))
    assert sum(len(reply.json()["recorded"]) for reply in replies) == 1
    assert use(ada, note) == (1, 1, 60)
    assert len(ada.list_audit(action="cite")["events"]) == 1


def test_a_second_verdict_on_the_same_work_replaces_the_first(ada):
    note = ada.note("The mailer retries twice.")
    ada.cite_memories(memory_ids=[note], outcome="success", work_id="t1")
    ada.cite_memories(memory_ids=[note], outcome="failure", influence="misleading", work_id="t1")
    assert use(ada, note) == (1, 0, 50)


def test_an_observation_is_ripe_when_it_mostly_helps_and_only_for_those_who_see_it(ada, bo):
    proven, private, mixed, rule = notes = [
        ada.note("The mailer retries twice.", owner_scope="workspace"),
        ada.note("The cache is warmed at six."),
        ada.note("The canary job is slow."),
        ada.note("Use UTC in logs."),
    ]
    for work in "abc":
        assert candidates(ada) == []
        ada.cite_memories(memory_ids=notes, outcome="success", work_id=work)
    bo.cite_memories(memory_ids=[proven], outcome="success", work_id="a")
    for work in "def":
        ada.cite_memories(memory_ids=[mixed], outcome="failure", work_id=work)
    assert use(ada, rule)[:2] == (3, 3)
    assert candidates(ada) == [proven, private]
    assert candidates(bo) == [proven]


def test_a_hidden_memory_cannot_be_cited_and_the_call_changes_nothing(ada, bo):
    hidden, own = ada.note("The cache is warmed at six."), bo.note("The canary job is slow.")
    refusal = bo.refusal("cite_memories", memory_ids=[own, hidden], outcome="success")
    assert refusal.startswith("[not_found]")
    assert use(ada, hidden) == use(bo, own) == (0, 0, 100)
