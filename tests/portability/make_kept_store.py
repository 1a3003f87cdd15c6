"""Keeps a small store of today's format, with every kind of thing in it, for later ones to open.

Run `python -m tests.portability.make_kept_store` once for each format that is released. It adds a
folder to `kept/`. Never make an old one again: the point is that old code wrote it.
"""

import json
import shutil
import tempfile
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path

from anyio.from_thread import start_blocking_portal

from engram_graph.store.schema import current_format
from tests.chat.turns import say
from tests.cli.stores import Store
from tests.clients import Connections, Principal

KEPT = Path(__file__).parent / "kept"
REPO = "https://example.com/harbour/ferries.git"
STEP = "Close the ramp, count the cars against the manifest and sign the loading sheet. "
RUNBOOK = (
    "---\naliases: [sailing list]\ntags: [on-call]\n---\n# Ferry runbook\n\n"
    f"## Loading\n\n{STEP * 12}\n\n## Fog\n\nIn fog, sound the horn and call [[Harbour Control]]. "
    + "Keep to five knots until the outer buoy is astern. "
    * 12
)


def fill(ada, source):
    """Store things as a team would. Return the people, and questions with their right answers."""
    bo, scout = ada.add_user("Bo", email="bo@example.com"), ada.add_agent("scout", shareable=True)
    project = ada.create_project(name="ferries", repo_url=REPO)["project_id"]
    berth = ada.note("The night ferry leaves from berth 4.", title="Nachtfähre ⛴", importance=0.5)
    then = datetime.now(UTC).isoformat()
    ada.revise(memory_id=berth, new_content="The night ferry leaves from berth 9.")
    ada.forget(memory_id=ada.note("The kiosk sells liquorice."), reason="It closed.")
    ada.note("tide-api listens on port 5050 and is owned by the Harbour team.")
    ada.note("tide-api listens on port 5151.")
    private = bo.note("Bo's locker is the green one by the stairs.")
    lent = ada.note("Winch cables are greased every fortnight.", active_repo=REPO)
    ada.share_memory(selector_kind="project", selector_id=project, grantee=bo.id)
    ada.share_memory(selector_id=berth, grantee=scout.id, bound_scope="none")
    article = ada.create_article(title="Ferry runbook", content=RUNBOOK, visibility="public")
    ada.alias_entity(entity="tide-api", alias="the almanac")

    lesson = scout.note("Radar needs ten minutes to warm up.", session_id="dawn")
    scout.cite_memories(memory_ids=[lesson], outcome="success")
    scout.promote_memory(memory_id=lesson, rationale="It held.")
    scout.promote_memory(memory_id=lesson, to="FACT", ask_human=True)
    scout.suggest_memories(items=["Gulls nest on the east crane."])
    scout.diary_write(entry="Checked the radar.", session_id="dawn")
    scout.open_thread(title="Order a new horn")
    scout.save_checkpoint(task="refit", summary="The hull is painted.")

    ada.create_folder(path="/ops")
    ada.set_folder_role(user_id=bo.id, path="/ops", role="contributor")
    ada.add_role_mapping(folders=["/ops"], external_role="deckhand")
    kiosk = ada.with_token(ada.mint_token(name="kiosk", folders=["/ops"])["raw_key"])
    filed = bo.capture_memory(content="Lifejackets are under each seat.", path="/ops")["memory_id"]
    ada.wait_for_jobs()
    ada.approval_action(memory_id=filed, action="approve")
    bo.capture_memory(content="Dogs travel on the car deck.", path="/ops")
    (source / "fares.md").write_text("# Fares\n\nChildren under five travel free.\n")
    connector = ada.create_connector(name="fares", kind="folder", location=str(source), path="/ops")
    ada.wait_for_jobs()
    ada.pause_connector(connector_id=connector["connector_id"])

    task = ada.create_task(title="What to do in fog, by the Ferry runbook")["task_id"]
    run = ada.execute_task_with_agent(task_id=task, agent_id=scout.id)["run_id"]
    scout.report_task_run(run_id=run, report="Done.", used_memory_ids=[article["article_id"]])
    ada.ask_memory(question="Which sonnet rhymes with zeppelin?")
    ada.list_gaps()
    ada.create_sign_in_link()
    say(ada, "/remember This is never confirmed.")
    ada.wait_for_jobs()

    night = {"query": "Where does the night ferry leave from?"}
    locker = {"query": "Which locker is Bo's?"}
    winch = {"query": "When are winch cables greased?", "active_repo": REPO}
    questions = [
        ("ada", "recall", night, berth, "berth 9"),
        ("ada", "recall", night | {"as_of": then}, berth, "berth 4"),
        ("scout", "recall", night, berth, "berth 9"),
        ("bo", "recall", locker, private, "green one"),
        ("ada", "recall", locker, None, "green one"),
        ("bo", "recall", winch, lent, "fortnight"),
        ("bo", "recall", {"query": "What do we do in fog?"}, article["article_id"], "horn"),
        ("ada", "recall", {"query": "What does the kiosk sell?"}, None, "liquorice"),
        ("kiosk", "search_memory", {"query": "Where are the lifejackets?"}, filed, "each seat"),
        ("ada", "get_history", {"memory_id": berth}, berth, "berth 4"),
    ]
    people = {"ada": ada, "bo": bo, "scout": scout, "kiosk": kiosk}
    fields = ("who", "tool", "arguments", "memory_id", "words")
    return {
        "tokens": {name: person.token for name, person in people.items()},
        "questions": [dict(zip(fields, question, strict=True)) for question in questions],
    }


def main():
    with tempfile.TemporaryDirectory() as scratch, start_blocking_portal() as portal:
        source, made = Path(scratch, "source"), Path(scratch, "made")
        source.mkdir()
        made.mkdir()
        store = Store(Path(scratch, "store"), ENGRAM_CONNECTOR_ROOTS=str(source))
        store.output("serve", "--detach")
        try:
            with ExitStack() as stack:
                known = fill(Principal(Connections(portal, stack), **store.credentials), source)
        finally:
            store.output("stop")
        store.output("export", made / "workspace.jsonl")
        store.output("backup", "create", made / "store.zip")
        (made / "known.json").write_text(json.dumps(known, indent=1) + "\n")
        shutil.copytree(made, KEPT / f"format-{current_format():04}")


if __name__ == "__main__":
    main()
