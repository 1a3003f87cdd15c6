import pytest

from tests.clients import eventually

RULE = "Never deploy the ledger on a Friday."
SEEN = "The reporting replica lags by about a minute."


def standing(principal, memory_id, *names):
    lesson = principal.get_lesson(memory_id=memory_id)
    return tuple(lesson[name] for name in names or ("memory_class", "enforcement"))


def confidence(principal, memory_id):
    return principal.get_memory(memory_id=memory_id)["confidence"]


def listed(principal, **filters):
    return [lesson["memory_id"] for lesson in principal.list_lessons(**filters)["memories"]]


def test_class_and_kind_are_inferred_unless_pinned(ada):
    rule = ada.remember(content=RULE)
    assert (rule["memory_class"], rule["memory_type"], rule["enforcement"]) == (
        "RULE",
        "gotcha",
        50,
    )
    assert standing(ada, ada.note(SEEN), "memory_class", "confidence") == ("OBSERVATION", 100)
    pinned = ada.note("Ledger rows are immutable.", memory_class="fact", kind="design")
    assert standing(ada, pinned, "memory_class", "memory_type") == ("FACT", "design")
    assert standing(ada, ada.note("Tabs in Makefiles.", enforcement=75)) == ("RULE", 75)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"memory_class": "FACT", "enforcement": 80}, "Only a RULE"),
        ({"memory_class": "LAW"}, "'OBSERVATION', 'RULE' or 'FACT'"),
        ({"enforcement": 101}, "enforcement"),
        ({"kind": "a", "memory_type": "b"}, "another name"),
    ],
)
def test_a_standing_that_cannot_be_is_refused(operator, arguments, cause):
    refusal = operator.refusal("remember", content=SEEN, **arguments)
    assert refusal.startswith("[invalid]")
    assert cause in refusal


def test_a_repeat_keeps_a_promotion_unless_it_pins_another_standing(ada):
    note = ada.note(SEEN)
    ada.promote_memory(memory_id=note, enforcement=80)
    for pin in ({}, {"memory_class": "RULE"}):
        again = ada.remember(content=SEEN, **pin)
        assert (again["status"], again["enforcement"]) == ("skipped", 80)
    assert ada.remember(content=SEEN, enforcement=90)["status"] == "updated"
    assert standing(ada, note) == ("RULE", 90)


def test_confidence_halves_towards_its_floor_at_the_rate_of_its_class(ada, age):
    notes = [ada.note(SEEN), ada.note(RULE), ada.note("Rows are immutable.", memory_class="FACT")]
    for note in notes:
        age(note, 90)
    for _ in range(2):
        assert [confidence(ada, note) for note in notes] == [16.9, 52.5, 100]
    ada.set_salience(memory_id=notes[1], enforcement=60)
    age(notes[1], 90)
    assert confidence(ada, notes[1]) == pytest.approx(28.75, abs=0.1)


def test_confidence_recovers_with_each_sort_of_evidence(ada, age):
    note = ada.note(SEEN)
    for evidence, expected in [
        (lambda: ada.remember(content=SEEN), 100),
        (lambda: ada.revise(memory_id=note, new_content="The replica lags by an hour."), 100),
        (lambda: ada.cite_memories(memory_ids=[note], outcome="success"), 76.25),
    ]:
        age(note, 30)
        assert confidence(ada, note) == 52.5
        evidence()
        assert confidence(ada, note) == pytest.approx(expected, abs=0.1)


def test_only_a_pinned_observation_is_archived_and_it_comes_back(ada, age, sweep):
    faded = ada.note("The canary job is slow on Mondays.", memory_class="OBSERVATION")
    cited = ada.note("The mailer retries twice.", memory_class="OBSERVATION")
    kept = ada.note("The cache is warmed at six.", memory_class="OBSERVATION")
    ada.set_salience(memory_id=kept, fades=False)
    stay = [cited, kept, ada.note(SEEN), ada.note(RULE), ada.note("Pi > 3.", memory_class="FACT")]
    for note in (faded, *stay):
        age(note, 3000)
    ada.cite_memories(memory_ids=[cited], outcome="failure")
    sweep()

    assert sorted(listed(ada)) == sorted(stay)
    assert listed(ada, status="ARCHIVED") == [faded]
    assert ada.get_history(memory_id=faded)["versions"][0]["ended_by"] == "decay"
    assert ada.list_audit(action="archive")["events"][0]["subject_ids"] == [faded]

    assert ada.set_salience(memory_id=faded, status="ACTIVE")["confidence"] == 100
    sweep()
    assert faded in ada.recalled("canary job")


def test_an_observation_that_is_still_recalled_is_not_archived(ada, age, sweep, cypher):
    note = ada.note("The canary job is slow on Mondays.", memory_class="OBSERVATION")
    age(note, 3000)
    assert ada.recalled("canary job") == [note]
    recorded = "MATCH (m:Memory {id: $id}) WHERE m.recalled_at > 0 RETURN m.id"
    eventually(lambda: cypher(recorded, id=note))
    for days, status in [(89, "active"), (2, "archived")]:
        age(note, days)
        sweep()
        assert standing(ada, note, "status") == (status,)


def test_promotion_and_demotion_are_recorded_once_with_agent_and_human(ada, scout):
    note = scout.note(SEEN)
    for _ in range(2):
        scout.promote_memory(memory_id=note, to="rule", enforcement=80, rationale="bit us twice")
    scout.demote_memory(memory_id=note, rationale="fixed upstream")
    made = scout.get_lesson(memory_id=note)["assessments"]
    assert [(a["action"], a["memory_class"], a["enforcement"], a["rationale"]) for a in made] == [
        ("demote", "OBSERVATION", None, "fixed upstream"),
        ("promote", "RULE", 80, "bit us twice"),
    ]
    (event,) = ada.list_audit(action="promote")["events"]
    assert (event["actor_id"], event["human_id"]) == (scout.id, ada.id)
    assert "bit us" not in str(event)


def test_the_ladder_is_climbed_in_the_direction_that_is_named(ada):
    fact, seen = ada.note("Rows are immutable.", memory_class="FACT"), ada.note(SEEN)
    assert "Demote it instead" in ada.refusal("promote_memory", memory_id=fact, to="RULE")
    assert "Promote it instead" in ada.refusal("demote_memory", memory_id=seen, to="RULE")
    ada.demote_memory(memory_id=fact, to="RULE")
    assert standing(ada, fact) == ("RULE", 50)
    ada.forget(memory_id=seen)
    assert "Revert it first" in ada.refusal("promote_memory", memory_id=seen)


def test_salience_sets_scores_and_status_but_no_class(ada):
    rule = ada.note(RULE)
    ada.set_salience(memory_id=rule, confidence=0, enforcement=95)
    assert standing(ada, rule, "memory_class", "confidence", "enforcement") == ("RULE", 0, 95)
    assert ada.recalled("deploy the ledger") == [rule]
    for status in ("archived", "superseded", "retracted"):
        assert ada.set_salience(memory_id=rule, status=status.upper())["status"] == status
    assert "never fades" in ada.refusal("set_salience", memory_id=rule, status="active", fades=True)
    assert ada.recalled("deploy the ledger") == []
    assert "Only a RULE" in ada.refusal("set_salience", memory_id=ada.note(SEEN), enforcement=9)
    assert "Give a confidence" in ada.refusal("set_salience", memory_id=rule)


def test_lessons_are_filtered_sorted_and_paged(ada):
    strong = ada.note(RULE, enforcement=90, entities=["Release Train"])
    seen, weak = ada.note(SEEN, kind="Latency"), ada.note("Use UTC in logs.")
    ada.cite_memories(memory_ids=[seen], outcome="success")
    ada.set_salience(memory_id=weak, confidence=10)
    assert listed(ada, memory_class="rule") == [weak, strong]
    assert listed(ada, min_enforcement=70) == listed(ada, entity="release-train") == [strong]
    assert listed(ada, kind="latency") == listed(ada, containing="LATENCY replica") == [seen]
    for sort, order in {
        "recent": [weak, seen, strong],
        "citations": [seen, weak, strong],
        "confidence": [seen, strong, weak],
        "enforcement": [strong, weak, seen],
    }.items():
        first = ada.list_lessons(sort=sort, limit=2)
        rest = listed(ada, sort=sort, cursor=first["next_cursor"])
        assert [lesson["memory_id"] for lesson in first["memories"]] + rest == order


def test_a_prefix_finds_only_among_what_is_in_view(ada, bo):
    mine, hidden = ada.note(SEEN), bo.note(SEEN)
    assert ada.get_lesson(memory_id="mem_0")["memory_id"] == mine
    assert ada.get_lesson(memory_id=mine[:-4].lower() + "…")["memory_id"] == mine
    assert ada.refusal("get_lesson", memory_id=hidden).startswith("[not_found]")
    ada.note(RULE)
    assert "More than one" in ada.refusal("get_lesson", memory_id="mem_0")


def test_a_purge_takes_citations_rationales_and_proposals_with_it(scout, cypher):
    note = scout.note(SEEN)
    scout.cite_memories(memory_ids=[note], outcome="success")
    scout.promote_memory(memory_id=note, rationale="lag")
    scout.promote_memory(memory_id=note, to="FACT", ask_human=True, rationale="lag")
    left = (
        "MATCH (n:Citation|Assessment|Proposal)"
        " WHERE $id IN [n.cited_by, n.decided_by, n.proposed_by] RETURN n.name"
    )
    assert len(cypher(left, id=scout.id)) == 3
    scout.purge(memory_id=note)
    assert cypher(left, id=scout.id) == []
