"""A store, driven through the real `engram` command."""

import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import psutil

from engram_graph.runtime.neo4j_config import SHORT_LIVED

ENGRAM = str(Path(sys.executable).with_name("engram"))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "The condition never came true."
        time.sleep(0.05)
    return result


class Store:
    def __init__(self, home, **variables):
        self.home = home
        self.port = free_port()
        self.env = {k: v for k, v in os.environ.items() if not k.startswith("ENGRAM_")}
        self.env["ENGRAM_NEO4J_JAVA_OPTIONS"] = " ".join(SHORT_LIVED)
        self.env |= {"ENGRAM_HOME": str(home), "ENGRAM_PORT": str(self.port), **variables}

    @property
    def credentials(self):
        return json.loads((self.home / "client.json").read_text())

    def run(self, *arguments, stdin="", cwd=None, **variables):
        return subprocess.run(
            [ENGRAM, *map(str, arguments)],
            env=self.env | variables,
            cwd=cwd,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="surrogateescape",
            timeout=900,
        )

    def output(self, *arguments, **options):
        done = self.run(*arguments, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def json(self, *arguments, **options):
        return json.loads(self.output(*arguments, "--json", **options))

    def refusal(self, *arguments, **options):
        done = self.run(*arguments, **options)
        assert done.returncode == 1, done.stdout + done.stderr
        assert "Traceback" not in done.stderr
        return done.stderr

    def spawn(self, *arguments):
        return subprocess.Popen(
            [ENGRAM, *arguments],
            env=self.env,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def beside(self, home, **overrides):
        """Return another store that uses this one's Neo4j."""
        folder = self.home / "neo4j"
        variables = {
            "ENGRAM_NEO4J_URI": f"bolt://127.0.0.1:{(folder / 'port').read_text()}",
            "ENGRAM_NEO4J_PASSWORD": (folder / "password").read_text(),
        }
        return Store(home, **variables | overrides)

    def neo4j_processes(self):
        mark = f"--home-dir={self.home.resolve()}/neo4j"
        return [p for p in psutil.process_iter(["cmdline"]) if mark in (p.info["cmdline"] or [])]
