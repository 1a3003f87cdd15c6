"""The first half: a brief seeds the vocabulary, and facts are corrected without losing the past."""

from engram_graph.cli.demo.stage import Actor, Stage

BRIEF = """\
# Fleet brief

Two services are in play this week.

## ledger-api

`ledger-api` posts journal entries. Finch investigates it, and Mason fixes it.

## portal-web

`portal-web` is the customer site. Heron reviews it. Its deploy key is in the vault, under the
name `portal/deploy`.
"""

POOL = "The connection pool limit for ledger-api is {} connections."
TARGET = "The release channel for portal-web is {}."
FREEZE = "Nobody ships schema changes during the month-end close."


async def seed_vocabulary(stage: Stage, human: Actor) -> None:
    """Publish the brief."""
    stage.act("1. A brief seeds the vocabulary")
    stage.tell(human, "publishes a Markdown brief about ledger-api and portal-web.")
    await human.call("create_article", title="Fleet brief", content=BRIEF, visibility="public")
    await stage.soon(
        lambda: human.recall(entities=["Ledger API"]),
        "The brief is recalled by the entity Ledger API, however that is spelled.",
    )


async def correct_facts(stage: Stage, human: Actor) -> None:
    """Correct one fact on purpose and one in passing, then read the past."""
    stage.act("2. Facts are superseded, never overwritten")
    small, large = POOL.format(20), POOL.format(60)
    staging, production = TARGET.format("staging"), TARGET.format("production")
    stage.tell(human, f"remembers three facts, among them: {small} {staging}")
    items = [{"content": small}, {"content": staging}, {"content": FREEZE, "memory_class": "RULE"}]
    pool, target, freeze = (await human.call("remember_many", items=items))["memory_ids"]
    found = await human.recall("How many connections may ledger-api open?")
    stage.check(small in found, "A plain question finds the limit at once.")

    stage.tell(human, f"revises it: {large}")
    await human.call("revise", memory_id=pool, new_content=large, reason="Load test passed.")
    found = await human.recall(entities=["ledger-api"])
    stage.check(large in found and small not in found, "Recall gives 60, and no longer 20.")

    stage.tell(human, f"only remembers, with no hint of a conflict: {production}")
    newer = (await human.call("remember", content=production))["memory_id"]

    async def retired() -> bool:
        return staging not in await human.recall(entities=["portal-web"])

    await stage.soon(retired, "The note about staging has left recall by itself.")
    (old,) = (await human.call("get_history", memory_id=target))["versions"]
    stage.check(
        old["ended_by"] == "detector", f"Its history names the detector: {old['end_reason']}"
    )
    stage.check(not (await human.call("list_pending"))["items"], "Nobody had to be asked.")

    stage.act("3. What was believed, and when")
    instants = [
        (await human.call("get_memory", memory_id=id, version=version))["valid_from"]
        for id, version in ((freeze, 1), (pool, 2), (newer, 1))
    ]
    states = (("20", "staging"), ("60", "staging"), ("60", "production"))
    for instant, (limit, channel) in zip(instants, states, strict=True):
        stage.tell(human, f"asks what held at {instant}.")
        held = (await human.call("point_in_time", as_of=instant))["memories"]
        notes = {memory["content"] for memory in held if memory["form"] == "note"}
        expected = {POOL.format(limit), TARGET.format(channel), FREEZE}
        stage.check(notes == expected, f"{limit} connections, {channel}.")

    stage.tell(human, "forgets the fact about the month-end close, then thinks better of it.")
    await human.call("forget", memory_id=freeze)
    stage.check(FREEZE not in await human.recall(FREEZE), "It is out of recall.")
    await human.call("revert", memory_id=freeze)
    stage.check(FREEZE in await human.recall(FREEZE), "One revert brings it back.")
