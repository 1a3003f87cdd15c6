"""Runs Schemathesis on the OpenAPI contract, against a scratch service.

    .venv/bin/python -m scripts.checks.contract [more options for `schemathesis run`]

The service has default settings: no folder or remote for connectors, and no model for chat, so
generated input reaches nothing else.
"""

import json
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from engram_graph.cli.client import Client
from engram_graph.runtime.cache import cached_folder
from scripts.benchmarks.harness.serving import serving

SCHEMATHESIS = "schemathesis==4.32.5"
# Not acceptance or rejection: a schema cannot say "one of these two", and "5" counts as 5 here.
CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_headers_conformance,response_schema_conformance,unsupported_method,ignored_auth"
)
# These can lock the caller out, after which every reply would conform and prove nothing.
LAST = "^(revoke_token|update_user|set_quota)$"


def install(folder: Path) -> None:
    """Give Schemathesis an environment of its own."""
    venv.create(folder, with_pip=True)
    subprocess.run([folder / "bin/python", "-m", "pip", "install", "-q", SCHEMATHESIS], check=True)


def seed(client: Client) -> dict[str, list]:
    """Store a few of each thing, and return the values that an argument can take to name one."""

    def made(path: str, key: str, count: int, /, **arguments: object) -> list:
        numbered = (
            {name: v.format(n) if isinstance(v, str) else v for name, v in arguments.items()}
            for n in range(count)
        )
        return [client.post(f"/api/{path}", **each)[key] for each in numbered]

    notes = made("memories", "memory_id", 30, content="The gate-{0} has {0} lanes.")
    articles = made("articles", "article_id", 5, title="Dock {}", content="Dock {} floods.")
    agents = made("agents", "user_id", 3, name="agent-{}", shareable=True)
    projects = made("projects", "project_id", 2, name="project-{}")
    folders = made("folders", "path", 8, path="/team-{}")
    tasks = made("tasks", "task_id", 3, title="Task {}")
    grant = {"selector_id": notes[0], "grantee": agents[0]}
    mapping = {"external_role": "role-{}", "folders": folders[:1]}
    return {
        "memory_id": notes + articles,
        "memory_ids": [notes[:2], notes[-1:]],
        "selector_id": notes,
        "article_id": articles,
        "entity": ["gate-1", "gate-2"],
        "task_id": tasks,
        "run_id": [
            client.post(f"/api/tasks/{t}/runs", agent_id=agents[0])["run_id"] for t in tasks
        ],
        "grant_id": made("grants", "grant_id", 1, **grant),
        "mapping_id": made("role-mappings", "mapping_id", 2, **mapping),
        "folders": [folders[:1], folders[-2:]],
        "active_project_id": [*projects, None, None],
        **dict.fromkeys(("user_id", "agent_id", "grantee"), agents),
        **dict.fromkeys(("path", "folder"), folders),
        **{name: [None] for name in ("active_repo", "expected_version", "cursor", "bound_id")},
    }


def run(client: Client, real: dict[str, list], *options: str) -> int:
    """Run Schemathesis, and return its exit code."""
    python = cached_folder("schemathesis", SCHEMATHESIS, install) / "bin/python"
    command = [
        *(python, "-m", "schemathesis.cli", "run", f"{client.url}/openapi.json"),
        *("--header", f"Authorization: Bearer {client.token}", "--checks", CHECKS),
        *("--seed", "1", "--max-examples", "25", "--suppress-health-check", "all"),
        *("--continue-on-failure", "--request-timeout", "120", *options),
    ]
    hooks = str(Path(__file__).with_name("contract_hooks.py"))
    variables = os.environ | {"SCHEMATHESIS_HOOKS": hooks, "REAL_VALUES": json.dumps(real)}
    with tempfile.TemporaryDirectory() as folder:
        return subprocess.run(command, cwd=folder, env=variables, check=False).returncode


if __name__ == "__main__":
    with serving() as engram:
        real = seed(engram.operator)
        failed = run(engram.operator, real, "--exclude-operation-id-regex", LAST, *sys.argv[1:])
        engram.operator.get("/api/whoami")
        failed |= run(engram.operator, real, "--include-operation-id-regex", LAST, *sys.argv[1:])
    sys.exit(failed)
