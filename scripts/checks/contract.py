"""Runs Schemathesis on the OpenAPI contract, against a scratch service.

    .venv/bin/python -m scripts.checks.contract [more options for `schemathesis run`]

The service has default settings: no folder or remote for connectors, and no model for chat, so
generated input reaches nothing else.
"""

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


def run(client: Client, *options: str) -> int:
    """Run Schemathesis, and return its exit code."""
    python = cached_folder("schemathesis", SCHEMATHESIS, install) / "bin/python"
    command = [
        *(python, "-m", "schemathesis.cli", "run", f"{client.url}/openapi.json"),
        *("--header", f"Authorization: Bearer {client.token}", "--checks", CHECKS),
        *("--seed", "1", "--max-examples", "25", "--suppress-health-check", "all"),
        *("--continue-on-failure", "--request-timeout", "120", *options),
    ]
    with tempfile.TemporaryDirectory() as folder:
        return subprocess.run(command, cwd=folder, check=False).returncode


if __name__ == "__main__":
    with serving() as engram:
        failed = run(engram.operator, "--exclude-operation-id-regex", LAST, *sys.argv[1:])
        engram.operator.get("/api/whoami")
        failed |= run(engram.operator, "--include-operation-id-regex", LAST, *sys.argv[1:])
    sys.exit(failed)
