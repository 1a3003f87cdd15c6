import json
import os
import socket
import subprocess
from datetime import datetime
from pathlib import Path

from tests.checkouts import git
from tests.cli.stores import ENGRAM

IDENTITY = "# Marlin\r\n\r\nKeeps the harbour's software afloat.\r\n"
PLACE = "repo:example.com/port/quay"
AS = ("--as", "marlin")


def test_a_launcher_runs_an_agent_from_creation_to_its_next_boot(launcher):
    first = launcher.clone("first", "ssh://git@Example.com:2222/Port/Quay.git")
    second = launcher.clone("second", "https://example.com/port/quay")
    made = launcher.json("identity", "new", "marlin", "--file", "-", stdin=f"\ufeff{IDENTITY}")
    (listed,) = launcher.json("identity", "list")
    assert listed == made["identity"]
    assert (listed["name"], listed["summary"]) == ("marlin", "Keeps the harbour's software afloat.")
    assert datetime.fromisoformat(listed["created"]).tzinfo
    assert (Path(made["dir"]) / "client.json").stat().st_mode & 0o777 == 0o600

    one = {"ENGRAM_IDENTITY": "marlin", "ENGRAM_SESSION": "one", "cwd": first}
    packet = launcher.output("boot", ENGRAM_HARNESS="codex", ENGRAM_MODEL="m", **one)
    assert packet.startswith("# You are marlin\n\n# Marlin\n\nKeeps")
    launcher.output("remember", "The crane jams in frost.", "--kind", "gotcha", "--tag", "t", **one)
    launcher.output("thread", "open", "Oil the crane", "--file", "-", stdin="Before May.", **one)
    launcher.output("note", "Greased", "the", "rails.", **one)
    assert "Greased the rails." in launcher.output("boot", **one)
    launcher.output("handoff", "-", stdin="Rails done; the cable is next.", **one)
    assert [launcher.json("session", "end", **one)["ended"] for _ in range(2)] == [True, False]

    texts = ("jams in frost", "cable is next", "Oil the crane: Before May.")
    packet = launcher.output("--as=marlin", "boot", cwd=second, ENGRAM_SESSION="two")
    assert all(text in packet for text in texts)
    assert not any(text in launcher.output("boot", *AS) for text in texts)
    assert "jams in frost" in launcher.output("recall", *AS, "crane frost", cwd=second)
    assert launcher.json("recall", "crane frost", cwd=second)["memories"] == []

    assert launcher.json("memories", *AS)["total"] == 0
    found = launcher.json("memories", *AS, "--all-scopes", "--limit", 5)
    (memory,) = found["memories"]
    shown = [memory[key] for key in ("kind", "scope", "source", "tags", "body")]
    assert shown == ["gotcha", PLACE, "codex", ["t"], "The crane jams in frost."]
    (thread,) = launcher.json("thread", "list", *AS)
    assert [thread[k] for k in ("title", "scope", "body")] == [
        "Oil the crane",
        PLACE,
        "Before May.",
    ]

    launcher.output("thread", "close", thread["id"], *AS, "--file", "-", stdin="")
    assert launcher.failure("remove", memory["id"], *AS) == (2, "usage")
    launcher.output("remove", memory["id"], *AS, "--yes")
    assert launcher.json("thread", *AS, "list") == []
    assert launcher.json("memories", *AS, "--all-scopes") == {"total": 0, "memories": []}


def test_each_failure_has_its_exit_code(launcher):
    launcher.output("identity", "new", "marlin")
    missing = str(launcher.home / "missing")

    assert launcher.failure("thread", "close", "thr_0", *AS) == (1, "not_found")
    assert launcher.failure("boot") == (2, "no_identity")
    assert launcher.failure("boot", *AS, "--bogus") == (2, "usage")
    assert launcher.failure("identity", "new", "../Marlin") == (2, "usage")
    assert launcher.failure("boot", "--as", "nobody") == (3, "unknown_identity")
    assert launcher.failure("boot", *AS, ENGRAM_HOME=missing) == (4, "store_missing")
    assert launcher.failure("identity", "new", "marlin") == (5, "identity_exists")


def test_with_the_service_down_a_command_names_the_one_that_starts_it(launcher, ada):
    launcher.output("identity", "new", "marlin")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        launcher.serve(f"http://127.0.0.1:{closed.getsockname()[1]}", ada.token)
        done = launcher.run("boot", *AS)

    assert (done.returncode, done.stdout) == (1, "")
    assert "engram serve" in done.stderr


def test_where_needs_no_store_and_makes_none(offline):
    found = offline.json("where")
    assert found["store"] == {"root": str(offline.store), "source": "default", "exists": False}
    assert os.access(found["binary"], os.X_OK)
    assert offline.json("where", XDG_DATA_HOME="/data")["store"]["source"] == "XDG_DATA_HOME"
    assert offline.json("identity", "list") == []
    assert offline.failure("identity", "new", "marlin") == (4, "store_missing")
    assert list(offline.home.iterdir()) == []


def test_a_place_is_the_origin_and_then_the_main_worktree(offline):
    main, local = offline.clone("main", "git@example.com:Port/Quay.git"), offline.clone("local")
    git(main, "commit", "-q", "--allow-empty", "-m", "first")
    git(main, "worktree", "add", "-q", "../linked")
    inside = offline.home / "linked/src"
    inside.mkdir()

    place = offline.json("where", "--dir", inside)["place"]
    assert place == {"dir": str(inside), "primary": PLACE, "scopes": [PLACE, f"dir:{main}"]}
    for folder in (local, offline.home):
        assert offline.json("where", "--dir", folder)["place"]["scopes"] == [f"dir:{folder}"]
    assert offline.failure("where", "--dir", "missing") == (1, "invalid")


def test_what_was_learnt_in_a_folder_stays_when_it_gains_an_origin(launcher):
    folder = launcher.clone("ü" * 120)
    deep = folder / ("d" * 120)
    deep.mkdir()
    git(deep, "init", "-q")
    launcher.output("identity", "new", "marlin")
    launcher.output("remember", *AS, "The keel is lead.", cwd=deep)
    git(deep, "remote", "add", "origin", "https://example.com/port/keel")

    assert "keel is lead" in launcher.output("boot", *AS, cwd=deep)
    assert "keel is lead" not in launcher.output("boot", *AS, cwd=folder)


def test_another_store_is_another_namespace(offline, operator):
    offline.serve(operator.url, operator.token)
    other = {"ENGRAM_HOME": str(offline.home / "other")}
    offline.output("identity", "new", "warden", "Minds the others.", **other)
    offline.output("identity", "edit", "warden", "Minds itself.", **other)

    assert offline.json("identity", "list") == []
    assert offline.json("identity", "show", "warden", **other)["body"] == "Minds itself."
    whoami = offline.json("status", "--as", "warden", **other)
    assert (whoami["name"], whoami["workspace_name"]) == ("warden", "other")


def test_a_killed_client_leaves_its_decision_and_open_loop_to_the_next(launcher, ada):
    folder = Path(launcher.json("identity", "new", "marlin")["dir"])
    calls = {
        "remember_decision": {"decision": "Moor the barge at pier 3", "rationale": "It is deeper."},
        "diary_write": {"entry": "Blocked on the pilot's signature."},
    }
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([ENGRAM, "mcp", *AS], env=launcher.env, **pipes) as bridge:
        for name, arguments in calls.items():
            params = {"name": name, "arguments": arguments}
            request = {"jsonrpc": "2.0", "id": name, "method": "tools/call", "params": params}
            print(json.dumps(request), file=bridge.stdin, flush=True)
            assert not json.loads(bridge.stdout.readline())["result"]["isError"]
        bridge.kill()

    second = ada.with_token(json.loads((folder / "client.json").read_text())["token"])
    packet = second.resume_context()["latest"]["metadata"]
    assert [d["preview"] for d in packet["decisions"]] == ["Decision: Moor the barge at pier 3"]
    assert packet["open_loops"] == ["Blocked on the pilot's signature."]
    assert "pilot's signature" in launcher.output("boot", *AS)
