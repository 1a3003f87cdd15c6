"""The second half: agents coordinate through memory alone, and hand their work to a human."""

from typing import Any

from engram_graph.cli.demo.stage import Actor, Stage

LEDGER, PORTAL = "example.com/acme/ledger-api", "example.com/acme/portal-web"
CAUSE = "The ledger-api importer posts a journal entry twice when its queue redelivers a message."
FIX = "The ledger-api importer now skips a redelivered message by its idempotency key."
REVIEW = "The portal-web price cache is never cleared when a currency changes."
SUMMARY = "Duplicate journal entries came from queue redelivery; an idempotency key fixed them."
FOLLOW_UP = "Clear the portal-web price cache whenever an exchange rate is published."
CONTEXT = "week-9/findings"
QUESTION = "Why were journal entries posted twice after a queue redelivery?"


async def grow_team(stage: Stage, human: Actor) -> tuple[Actor, Actor, Actor, Actor]:
    """Provision an orchestrator, its three workers and their projects."""
    stage.act("4. Every agent is an identity")
    stage.tell(human, "provisions Conductor, who may manage agents and receive grants.")
    lead = await _provision(stage, human, "Conductor", agent_manager=True, shareable=True)
    stage.tell(lead, "provisions Finch, Mason and Heron, and a project for each service.")
    finch = await _provision(stage, lead, "Finch", agent_role="researcher")
    mason = await _provision(stage, lead, "Mason", agent_role="coder")
    heron = await _provision(stage, lead, "Heron", agent_role="reviewer", agent_manager=True)
    for repository in (LEDGER, PORTAL):
        await lead.call("create_project", name=repository.rpartition("/")[2], repo_url=repository)
    identity = await finch.call("whoami")
    owners = (identity["owner_user_id"], identity["owner_root_user_id"])
    stage.check(owners == (lead.id, human.id), "Finch answers to Conductor, and through it to you.")
    refusal = await heron.refusal("create_sub_agent", name="Deeper")
    stage.check(refusal == "forbidden", "Heron may not delegate a third level down.")
    seen = (await finch.call("recall", entities=["ledger-api"]))["memories"]
    stage.check(
        [memory["via"] for memory in seen] == ["workspace"],
        "Finch recalls the public brief, and none of your private facts.",
    )
    return lead, finch, mason, heron


async def coordinate(stage: Stage, lead: Actor, finch: Actor, mason: Actor, heron: Actor) -> None:
    """Have the workers record and share their findings, each bound to its project."""
    stage.act("5. Sharing fails closed")
    refusal = await finch.refusal("remember", content=CAUSE, owner_scope="project")
    stage.tell(finch, "tries to store a project memory without naming the project.")
    stage.check(refusal == "invalid", "It is refused, rather than stored where nobody finds it.")
    grantees = {g["user_id"] for g in (await finch.call("list_grantees"))["grantees"]}
    stage.check(
        lead.id in grantees and mason.id not in grantees, "Of the agents, only Conductor receives."
    )
    for worker, finding, repository in (
        (finch, CAUSE, LEDGER),
        (mason, FIX, LEDGER),
        (heron, REVIEW, PORTAL),
    ):
        stage.tell(worker, f"remembers, and shares with Conductor: {finding}")
        note = await worker.call(
            "remember", content=finding, active_repo=f"https://{repository}.git"
        )
        await worker.call(
            "share_memory", selector_id=note["memory_id"], grantee=lead.id, bound_scope="project"
        )

    stage.tell(lead, f"asks, in ledger-api: {QUESTION}")
    found = await lead.recall(QUESTION, active_repo=LEDGER)
    stage.check({CAUSE, FIX} <= set(found), "It gets the cause and the fix. Neither worker spoke.")
    stage.tell(lead, "moves to portal-web, and asks for each project's findings.")
    found = await lead.recall(entities=["project-portal-web"], active_repo=PORTAL)
    stage.check(found == [REVIEW], "Heron's finding is there.")
    found = await lead.recall(QUESTION, entities=["project-ledger-api"], active_repo=PORTAL)
    stage.check(found == [], "The ledger-api findings are not, even when asked for by name.")
    found = await mason.recall(CAUSE, active_repo=LEDGER)
    stage.check(CAUSE not in found, "Mason, in the same project, cannot see Finch's note.")


async def hand_off(stage: Stage, lead: Actor, human: Actor) -> None:
    """Hand the summary to the human, and leave one more suggestion for them to decide."""
    stage.act("6. A human accepts the work")
    stage.tell(lead, f"hands you a summary: {SUMMARY}")
    to_human = {"hand_off_to": human.id, "context_ref": CONTEXT}
    recap = await lead.call("suggest_memories", items=[SUMMARY], task_ref="Findings", **to_human)
    (item,) = (await human.call("list_pending"))["items"]
    stage.check(item["from_user_id"] == lead.id, "It waits in your inbox, attributed to Conductor.")
    stage.check(SUMMARY not in await human.recall(SUMMARY), "It cannot be recalled yet.")

    stage.tell(human, "accepts it.")
    await human.call("accept_memories", recap_id=recap["recap_id"])
    own = (await human.call("recall", query=SUMMARY))["memories"][0]
    stage.check((own["via"], own["scope"]) == ("own", "user"), "It is yours, in every project.")
    back = (await lead.call("recall", query=SUMMARY, active_context_id=CONTEXT))["memories"][0]
    stage.check(
        (back["via"], back["owner_user_id"]) == ("shared", human.id),
        "Conductor borrows it back in the context of that work.",
    )
    stage.check(SUMMARY not in await lead.recall(SUMMARY), "Outside that context, it does not.")

    stage.tell(lead, f"hands you one more, which is left for you to decide: {FOLLOW_UP}")
    await lead.call("suggest_memories", items=[FOLLOW_UP], task_ref="Follow-up", **to_human)


async def _provision(stage: Stage, owner: Actor, name: str, **rights: Any) -> Actor:
    agent = await owner.call("create_sub_agent", name=name, **rights)
    token = await owner.call("issue_sub_agent_pat", user_id=agent["user_id"], pat_name="demo")
    return await stage.enter(name, token)
