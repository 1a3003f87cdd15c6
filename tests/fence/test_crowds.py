"""The fence filters before any limit, also when grants run into the thousands."""

from engram_graph.domain.identifiers import new_id

QUESTION = "Which valve does pump-station 1717 use?"


def test_a_grantee_with_thousands_of_grants_finds_each_and_nothing_else(ada, bo, cypher):
    items = [{"content": f"pump-station {n} uses valve V{n}."} for n in range(2100)]
    ids = [
        id
        for n in range(0, 2100, 420)
        for id in ada.remember_many(items=items[n : n + 420])["memory_ids"]
    ]
    withheld = ids[1500]
    template = ada.share_memory(selector_id=ids[0], grantee=bo.id)["grant_id"]
    # Copies of a real grant, since two thousand calls would take longer than all the fleet's tests.
    cypher(
        """MATCH (giver)<-[:BY]-(template:Grant {id: $template})-[:TO]->(receiver)
        UNWIND $grants AS new MATCH (memory:Memory {id: new.memory_id})
        CREATE (giver)<-[:BY]-(grant:Grant)-[:TO]->(receiver), (grant)-[:OF]->(memory)
        SET grant = template {.*, id: new.id, key: new.id, memory_id: memory.id},
          grant.selector_id = memory.id""",
        template=template,
        grants=[{"id": new_id("grt"), "memory_id": id} for id in ids[1:] if id != withheld],
    )

    for n in (3, 1717, 2099):
        assert bo.recalled(f"Which valve does pump-station {n} use?")[0] == ids[n]
        assert bo.recalled(entities=[f"V{n}"]) == [ids[n]]
    assert withheld not in bo.recalled("Which valve does pump-station 1500 use? V1500")
    assert bo.recalled(entities=["V1500"]) == []
    (grant,) = bo.list_grants(selector_id=ids[1717])["grants"]
    ada.revoke_grant(grant_id=grant["grant_id"])
    assert ids[1717] not in bo.recalled(QUESTION)
