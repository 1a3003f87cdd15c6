"""Entities, aliases and declared names, within the fence."""

import pytest

from engram_graph.domain.folders import library_id
from engram_graph.domain.names import entity_key
from engram_graph.language.spellings import find_spelling
from tests.clients import eventually

# No rule of extraction takes these words for a name.
NAME = "Slow and Steady"
NOTE = "We went slow and steady last week."


def declare(who, how="title", public=False):
    if how == "pinned":
        who.note("Take care.", entities=[NAME], owner_scope="workspace" if public else None)
        who.wait_for_jobs()
        return None
    content = {
        "title": f"# {NAME}\n\nTake care.",
        "front matter": f"---\nentities: [{NAME}]\n---\nTake care.",
        "wiki link": f"Take care, as in [[{NAME}]].",
    }[how]
    saved = who.create_article(content=content, visibility="public" if public else None)
    who.wait_for_jobs()
    return saved["article_id"]


def names(who, **arguments):
    return {e["name"]: e["memory_count"] for e in who.list_entities(**arguments)["entities"]}


def linked(who, entity=NAME):
    return {memory["memory_id"] for memory in who.get_entity(entity=entity)["memories"]}


@pytest.mark.parametrize("how", ["title", "front matter", "wiki link", "pinned"])
def test_a_declared_name_links_to_earlier_and_later_memories(ada, how):
    earlier = ada.note(NOTE)
    apart = ada.note("It was slow. And steady rain fell.")
    assert names(ada, query=NAME) == {}
    declare(ada, how)
    later = ada.note("Going slow and steady pays.")
    assert {earlier, later} <= set(ada.recalled(entities=[NAME]))
    assert apart not in linked(ada)


def test_a_private_name_links_only_to_what_its_owner_alone_sees(ada, bo):
    shared, bos = ada.note(NOTE, owner_scope="workspace"), bo.note(NOTE)
    in_context = ada.note(NOTE, active_context_id="glazing")
    article_id = declare(ada)
    later = ada.note("Going slow and steady pays.", owner_scope="workspace")
    assert in_context in ada.recalled(entities=[NAME], active_context_id="glazing")
    assert bo.refusal("get_entity", entity=NAME).startswith("[not_found]")
    ada.publish_article(article_id=article_id)
    ada.wait_for_jobs()
    assert linked(bo) == {article_id, shared, bos, later}


def test_publishing_drops_links_to_private_names(ada, bo):
    declare(ada)
    diary = ada.create_article(title="Diary", content=NOTE)["article_id"]
    ada.wait_for_jobs()
    assert diary in linked(ada)
    entity_id = ada.get_entity(entity=NAME)["entity_id"]
    ada.publish_article(article_id=diary)
    assert names(bo, query=NAME) == {}
    assert entity_id not in bo.recall(query=NOTE)["memories"][0]["entity_ids"]


def test_a_name_stays_in_its_workspace(ada, operator):
    stranger = operator.add_workspace()
    stranger.note(NOTE, owner_scope="workspace")
    declare(ada, public=True)
    assert names(stranger, query=NAME) == {}


def test_names_and_counts_come_from_what_is_in_view(ada, bo):
    ada.note("KILN_CONTROLLER talks to glaze-mixer.")
    ada.forget(memory_id=ada.note("kiln-controller is down.", owner_scope="workspace"))
    ada.note("kiln-controller is up.", owner_scope="workspace")
    assert names(bo) == {"kiln-controller": 1}
    assert bo.get_entity(entity="Kiln Controller")["related"] == []
    page = ada.list_entities(limit=1)
    assert page["entities"][0]["memory_count"] == 2
    assert names(ada, cursor=page["next_cursor"]) == {"glaze-mixer": 1}


def test_an_alias_links_without_merging_and_only_for_those_who_see_it(ada, bo):
    note = ada.note("kiln-controller restarts nightly.", owner_scope="workspace")
    for alias in ("Old Smoky", "C++"):
        aliased = ada.alias_entity(entity="kiln-controller", alias=alias)
    ada.wait_for_jobs()
    assert aliased["entity_id"] != aliased["alias_entity_id"]
    assert note in ada.recalled(entities=["old smoky"])
    assert bo.recalled(entities=["old smoky"]) == []
    assert bo.get_entity(entity="kiln-controller")["aliases"] == []
    assert bo.refusal("remove_alias", entity="kiln-controller", alias="C++").startswith("[not_f")
    (removed,) = ada.remove_alias(entity="Old Smoky", alias="kiln-controller")["memory_ids"]
    assert [a["name"] for a in ada.get_entity(entity="kiln-controller")["aliases"]] == ["C++"]
    assert ada.recalled(entities=["old smoky"]) == []
    ada.revert(memory_id=removed)
    assert note in ada.recalled(entities=["old smoky"])


@pytest.mark.parametrize(
    "content",
    [
        "---\ntitle: kiln-controller\naliases: [Old Smoky]\n---\nIt runs the firing.",
        "The kiln-controller, also known as Old Smoky, runs the firing.",
    ],
)
def test_an_article_declares_an_alias_until_it_is_purged(ada, cypher, content):
    note = ada.note("kiln-controller restarts nightly.")
    article_id = ada.create_article(content=content)["article_id"]
    ada.wait_for_jobs()
    assert note in ada.recalled(entities=["Old Smoky"])
    assert article_id in ada.refusal("remove_alias", entity="kiln-controller", alias="Old Smoky")
    entity_id = ada.get_entity(entity="Old Smoky")["entity_id"]
    ada.purge(memory_id=article_id)
    assert cypher("MATCH (e:Entity {id: $id}) RETURN e.id", id=entity_id) == []


@pytest.mark.parametrize(
    ("name", "text", "spelling"),
    [
        ("Kiln Room", "in the KILN_room.", "KILN_room"),
        ("Ada's wheel", "on ada’s\nwheel", "ada’s wheel"),
        ("窯の温度", "今日は窯の温度が高い", "窯の温度"),
        ("worker", "worker-1 and co-worker and workers", None),
        ("C", "in C++", None),
    ],
)
def test_a_name_is_spelt_only_as_a_whole_phrase(name, text, spelling):
    assert find_spelling(entity_key(name), text) == spelling


@pytest.mark.parametrize("last", [0, 1], ids=["the declaration", "the spelling"])
def test_drafts_are_linked_whichever_is_approved_last(ada, last):
    ids = [ada.capture_memory(content=c)["memory_id"] for c in (f"# {NAME}\n\nTake care.", NOTE)]
    for memory_id in (ids[1 - last], ids[last]):
        ada.wait_for_jobs()
        ada.approval_action(memory_id=memory_id, action="approve")
    ada.wait_for_jobs()
    assert linked(ada) == set(ids)


def test_a_suggestion_is_linked_to_a_name_declared_while_it_waited(ada):
    recap = ada.suggest_memories(items=[NOTE])
    article_id = declare(ada)
    ada.accept_memories(recap_id=recap["recap_id"])
    assert linked(ada) == {article_id, *recap["memory_ids"]}


def test_linking_waits_for_a_write_into_a_folder(ada, service, cypher):
    ada.create_folder(path="/kiln")

    def filing(transaction):
        transaction.run("memories/lock_owner", owner=library_id(ada.whoami()["workspace_id"]))
        ada.note("Take care.", entities=[NAME], owner_scope="workspace")
        blocked = "SHOW TRANSACTIONS YIELD status WHERE status STARTS WITH 'Blocked'"
        assert eventually(lambda: cypher(blocked))

    service.services.database.write(filing)


def test_an_alias_cannot_be_filed(ada):
    refusal = ada.refusal("alias_entity", entity="kiln", alias="oven", owner_scope="folder")
    assert refusal.startswith("[invalid] owner_scope")


def test_an_entity_is_seen_through_a_grant_and_no_further(ada, bo):
    shared, _ = (ada.note(f"The heron-scheduler runs {job}.") for job in ("backups", "payroll"))
    own = bo.note("Ask about the heron-scheduler.")
    ada.share_memory(selector_id=shared, grantee=bo.id)
    assert linked(bo, "heron-scheduler") == {shared, own}
    around = bo.get_neighbourhood(entity="heron-scheduler")["memories"]
    assert {memory["memory_id"] for memory in around} == {shared, own}
