"""One `engram browser` on the demo's workspace, from its start to its Ctrl-C."""

import re
import signal
from datetime import UTC, datetime, timedelta
from itertools import takewhile
from types import SimpleNamespace

import neo4j
import psutil
import pytest
from playwright.sync_api import expect

from engram_graph.cli.demo.corrections import BRIEF, FREEZE, POOL, TARGET
from engram_graph.cli.demo.fleet import CAUSE, FOLLOW_UP, SUMMARY
from engram_graph.domain.versions import caption
from engram_graph.store.statements import CYPHER
from tests.cli.stores import Store

SAVED = {path.stem[3:]: path.read_text() for path in (CYPHER / "analyst").glob("*.cypher")}
SMALL, LARGE = POOL.format(20), POOL.format(60)
STAGING, PRODUCTION = TARGET.format("staging"), TARGET.format("production")


@pytest.fixture(scope="module")
def copy(demo_home, tmp_path_factory):
    scratch = tmp_path_factory.mktemp("scratch")
    (scratch / "engram-copy-abandoned/neo4j").mkdir(parents=True)
    store = Store(demo_home, TMPDIR=str(scratch))
    with store.spawn("browser", "--port", str(store.port)) as process:
        try:
            told = "".join(takewhile(lambda line: "Ctrl-C" not in line, process.stdout))
            login = dict(re.findall(r"^  (\w+): +(\S+)$", told, re.MULTILINE))
            assert login, told
            auth = (login["Username"], login["Password"])
            with neo4j.GraphDatabase.driver(
                login["Connect"], auth=auth, notifications_min_severity="OFF"
            ) as driver:
                yield SimpleNamespace(process=process, scratch=scratch, driver=driver, **login)
        finally:
            process.terminate()


@pytest.fixture
def ask(copy):
    """Run a saved query with the edits that its comment invites; a path gives its captions."""

    def plain(value):
        return tuple(node["name"] for node in value.nodes) if hasattr(value, "nodes") else value

    def run(name, *edit):
        text = SAVED.get(name, name)
        assert not edit or text.count(edit[0]) == 1
        records = copy.driver.execute_query(text.replace(*edit) if edit else text).records
        return [tuple(map(plain, record)) for record in records]

    return run


def first(rows):
    return {row[0] for row in rows}


def test_every_saved_query_has_a_test():
    assert all(any(test.startswith(f"test_{name}") for test in globals()) for name in SAVED)


def test_about_this_copy_gives_its_stamp(ask):
    ((workspace, at, viewer, all_private, memories, _),) = ask("about_this_copy")
    assert (workspace, viewer, all_private, memories) == ("demo", "Owner", False, 7)
    assert timedelta(0) < datetime.now(UTC) - datetime.fromisoformat(at) < timedelta(hours=1)


def test_the_workers_private_notes_are_not_in_it(ask):
    texts = first(ask("MATCH (version:Version) RETURN version.text"))
    assert SUMMARY in texts
    assert CAUSE not in texts


def test_memory_map_joins_current_wordings_to_entities(ask):
    paths = first(ask("memory_map"))
    assert {(LARGE, "ledger-api"), (PRODUCTION, "portal-web")} <= paths
    assert first(paths).isdisjoint({SMALL, STAGING})


def test_believed_at_reads_the_past(ask):
    assert first(ask("believed_at")) == {BRIEF[:200], LARGE, STAGING, FREEZE}
    ((began,),) = ask(f"MATCH (v:Version {{text: '{FREEZE}', number: 1}}) RETURN v.valid_from_utc")
    earlier = ask("believed_at", "datetime(null)", f"datetime('{began}')")
    assert first(earlier) == {BRIEF[:200], SMALL, STAGING, FREEZE}


def test_supersession_chain_shows_both_kinds_of_correction(ask):
    chains = {(LARGE, SMALL), (PRODUCTION, STAGING), (FREEZE, FREEZE)}
    assert first(ask("supersession_chain")) == chains
    assert ask("supersession_chain", "''", "'Staging'") == [((PRODUCTION, STAGING),)]


def test_retired_by_the_detector_leaves_out_what_people_retired(ask):
    ((retired, successor, why, *_),) = ask("retired_by_the_detector")
    assert (retired, successor, bool(why)) == (STAGING, PRODUCTION, True)


def test_who_can_see_gives_owners_grants_and_the_workspace(ask):
    seers = ask("who_can_see")
    assert {row[1:] for row in seers if row[0] == caption(SUMMARY)} == {
        ("Owner", "owner", "anywhere"),
        ("Conductor", "grant", "week-9/findings"),
    }
    assert [row[1] for row in seers if row[0] == LARGE] == ["Owner"]
    brief = ask("who_can_see", "''", "'fleet brief'")
    assert [row[1] for row in brief] == ["Conductor", "Finch", "Heron", "Mason", "Owner"]


def test_delegation_tree_leads_to_the_human(ask):
    workers = {(name, "Conductor") for name in ("Finch", "Mason", "Heron")}
    assert first(ask("delegation_tree")) == {("Conductor", "Owner"), *workers}


def test_grants_by_project_counts_the_fleets_grants(ask):
    assert ask("grants_by_project") == [
        ("ledger-api", "Finch", "Conductor", 1),
        ("ledger-api", "Mason", "Conductor", 1),
        ("portal-web", "Heron", "Conductor", 1),
    ]


def test_busiest_entities_count_only_current_memories_in_view(ask):
    assert ask("busiest_entities")[:2] == [("ledger-api", 2), ("portal-web", 2)]


def test_orphaned_entities_are_named_by_no_current_memory(ask):
    orphans = ask("orphaned_entities")
    assert ("exchange-rate", [caption(FOLLOW_UP)], ["suggested"]) in orphans
    assert first(orphans).isdisjoint(first(ask("busiest_entities")))


def test_path_between_entities_runs_through_current_memories(ask):
    assert ask("path_between_entities") == [(("ledger-api", "Fleet brief", "portal-web"),)]
    ((path,),) = ask("path_between_entities", "WITH []", "WITH ['ledger-api', 'release-channel']")
    assert path == ("ledger-api", "Fleet brief", "portal-web", PRODUCTION, "release channel")


def test_stale_rules_marks_those_past_its_patience(ask):
    assert [row[:3] for row in ask("stale_rules")] == [(FREEZE, False, 0)]
    later = ask("stale_rules", "timestamp()", "timestamp() + 100 * 86400000")
    assert [row[:3] for row in later] == [(FREEZE, True, 100)]


def test_hand_offs_show_what_was_decided(ask):
    assert [row[:4] for row in ask("hand_offs")] == [
        ("Follow-up", "Conductor", caption(FOLLOW_UP), "pending"),
        ("Findings", "Conductor", caption(SUMMARY), "accepted"),
    ]


def test_timeline_names_who_decided(ask):
    assert [row[1:] for row in ask("timeline")][1:7] == [
        ("restored", FREEZE, "Owner"),
        ("retracted", FREEZE, "Owner"),
        ("created", PRODUCTION, "Owner"),
        ("superseded", STAGING, "detector"),
        ("revised", LARGE, "Owner"),
        ("superseded", SMALL, "Owner"),
    ]


def test_an_analyst_logs_in_draws_a_saved_query_and_cannot_write(copy, page, ask):
    attempts, blocked = [], []
    page.on("request", lambda request: attempts.append(request.url))
    page.on("websocket", lambda socket: attempts.append(socket.url))
    page.on("requestfailed", lambda r: r.failure == "csp" and blocked.append(r.url))

    page.goto(copy.Address)
    page.get_by_test_id("username").fill(copy.Username)
    page.get_by_test_id("password").fill(copy.Password)
    page.get_by_test_id("connect").click()
    expect(page.get_by_role("columnheader", name="copied_at")).to_be_visible()

    page.locator("#monaco-main-editor").click()
    page.keyboard.insert_text("MATCH (memory:Memory) DETACH DELETE memory")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_test_id("stream")).to_contain_text("WriteOnReadOnlyAccessDatabase")
    assert ask("MATCH (memory:Memory) RETURN count(memory)") == [(7,)]

    page.get_by_test_id("navigationFavorites").click()
    page.get_by_text("engram", exact=True).click()
    expect(page.locator("[data-testid^=scriptTitle-]")).to_have_count(len(SAVED))
    page.get_by_test_id("scriptTitle-Supersession chain of a fact").click()
    expect(page.locator("#monaco-main-editor")).to_contain_text("SUPERSEDES")
    page.get_by_test_id("editor-Run").click()
    expect(page.locator("g.node")).to_have_count(6)
    # Browser's own style would cut these to a word or two.
    drawn = {"".join(text.split()) for text in page.locator("g.node").all_text_contents()}
    assert drawn == {"".join(t.split()) for t in (SMALL, LARGE, STAGING, PRODUCTION, FREEZE)}

    local = re.compile(r"(blob:)?(http|ws)://127\.0\.0\.1:|data:")
    assert {url for url in attempts if not local.match(url)} <= set(blocked)


def test_it_listens_on_loopback_and_ctrl_c_leaves_nothing(copy):
    (java,) = psutil.Process(copy.process.pid).children()
    listening = {c.laddr.ip for c in java.net_connections() if c.status == psutil.CONN_LISTEN}
    assert {ip.removeprefix("::ffff:") for ip in listening} == {"127.0.0.1"}
    (folder,) = copy.scratch.iterdir()
    assert folder.stat().st_mode & 0o777 == 0o700

    copy.process.send_signal(signal.SIGINT)

    assert copy.process.wait(120) == 0
    assert not java.is_running()
    assert list(copy.scratch.iterdir()) == []
