"""Measures the peers, each in an environment of its own and on a database of its own."""

import asyncio
import json
import os
import pwd
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil
from harness.serving import free_port, megabytes, timed, tools_at
from harness.workload import SINGLE_WRITES, DataSet, full_text, percentiles
from rattler import VirtualPackage, install, solve

from engram_graph.locations import cache_home
from engram_graph.runtime.models import spacy_model
from engram_graph.runtime.neo4j_server import managed_neo4j

PACKAGES = {
    "mem0": ["mem0ai[nlp]==2.2.1", "psycopg[binary,pool]"],
    "graphiti": ["graphiti-core==0.31.2", "httpx"],
    "agent-memory": ["neo4j-agent-memory[mcp,cli,sentence-transformers]==0.8.0"],
}
MODEL = "sentence-transformers/all-MiniLM-L6-v2"

_FOLDER = cache_home() / "benchmarks"
_QUIET = {
    "MEM0_TELEMETRY": "False",
    "GRAPHITI_TELEMETRY_ENABLED": "false",
    "FASTMCP_CHECK_FOR_UPDATES": "off",
    "DO_NOT_TRACK": "1",
    # Their constructors want an LLM client, which is never called and has nowhere to call.
    "OPENAI_API_KEY": "unused",
    "OPENAI_BASE_URL": "http://127.0.0.1:0",
}


def measure(peer: str, data: DataSet) -> dict:
    """Load a set into a peer and ask its questions."""
    python = _environment(peer)
    job = {
        "model": MODEL,
        "memories": [memory | {"text": full_text(memory)} for memory in data.memories],
        "warm_up": data.warm_up(),
        "questions": data.questions,
        "single_writes": SINGLE_WRITES,
    }
    database = _postgres if peer == "mem0" else _neo4j
    with tempfile.TemporaryDirectory() as scratch, database(Path(scratch)) as variables:
        variables = os.environ | _QUIET | variables | {"MEM0_DIR": scratch}
        # mem0's keyword search needs spaCy's model as a package, or it tries to download it.
        variables["PYTHONPATH"] = str(spacy_model().parent.parent)
        script = Path(__file__).parent.parent / "peers" / f"run_{peer.replace('-', '_')}.py"
        job_file = Path(scratch) / "job.json"
        job_file.write_text(json.dumps(job))
        subprocess.run([python, script, job_file], env=variables, stdout=sys.stderr, check=True)
        done = json.loads(job_file.with_name("done.json").read_bytes())
        figures = {
            "writes_a_second": round(len(data.memories) / done["load_seconds"]),
            "write_ms": percentiles(done["write_seconds"]),
        }
        if peer == "agent-memory":
            return figures | asyncio.run(_over_mcp(python, variables, data))
        return figures | {
            "recall": data.recall(done["answers"]),
            "ms": percentiles(done["seconds"]),
            "megabytes": done["megabytes"] + _children_megabytes(),
        }


async def _over_mcp(python: Path, variables: dict, data: DataSet) -> dict:
    port = free_port()
    options = [
        "--backend",
        "bolt",
        "--transport",
        "http",
        "--host",
        "127.0.0.1",
        "--port",
        str(port),
    ]
    command = [
        python.with_name("neo4j-agent-memory"),
        "mcp",
        "serve",
        *options,
        "--embedding",
        MODEL,
    ]
    ids = {full_text(memory): memory["id"] for memory in data.memories}
    figures = {}
    with subprocess.Popen(command, env=variables, stdout=subprocess.DEVNULL) as server:
        try:
            while not any(
                c.status == "LISTEN" for c in psutil.Process(server.pid).net_connections()
            ):
                assert server.poll() is None, "its MCP server ended"
                await asyncio.sleep(0.5)
            async with tools_at(f"http://127.0.0.1:{port}/mcp") as call:
                for suffix, types in (("", None), ("_one_look_up", ["messages"])):
                    for questions in (data.warm_up(), data.questions):
                        replies, seconds = await timed(
                            call("memory_search", query=q["query"], memory_types=types)
                            for q in questions
                        )
                    figures[f"ms{suffix}"] = percentiles(seconds)
            found = [json.loads(reply["result"])["results"]["messages"] for reply in replies]
            answers = [[ids.get(message["content"]) for message in one] for one in found]
            return figures | {"recall": data.recall(answers), "megabytes": _children_megabytes()}
        finally:
            server.terminate()


def _children_megabytes() -> int:
    return sum(megabytes(child) for child in psutil.Process().children())


def _environment(peer: str) -> Path:
    python = _FOLDER / peer / "bin/python"
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", _FOLDER / peer], check=True)
        packages = [*PACKAGES[peer], "sentence-transformers"]
        subprocess.run([python, "-m", "pip", "install", "--quiet", *packages], check=True)
    return python


@contextmanager
def _neo4j(scratch: Path) -> Iterator[dict[str, str]]:
    with managed_neo4j(scratch) as address:
        yield {"NEO4J_URI": address.uri, "NEO4J_PASSWORD": address.password.get_secret_value()}


@contextmanager
def _postgres(scratch: Path) -> Iterator[dict[str, str]]:
    async def fetch() -> None:
        machine = VirtualPackage.detect()
        records = await solve(["conda-forge"], ["postgresql", "pgvector"], virtual_packages=machine)
        await install(records, scratch / "postgres", show_progress=False)

    asyncio.run(fetch())
    programs, cluster, port = scratch / "postgres/bin", scratch / "cluster", str(free_port())
    cluster.mkdir()
    # PostgreSQL refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    if user:
        scratch.chmod(0o755)
        os.chown(cluster, pwd.getpwnam(user).pw_uid, -1)
    quietly = {"user": user, "cwd": cluster, "stdout": subprocess.DEVNULL}
    subprocess.run(
        [programs / "initdb", "-U", "mem0", "-E", "UTF8", "-A", "trust", cluster],
        check=True,
        **quietly,
    )
    options = ["-D", cluster, "-h", "127.0.0.1", "-p", port, "-k", "", "-c", "shared_buffers=512MB"]
    with subprocess.Popen([programs / "postgres", *options], **quietly) as server:
        try:
            yield {"POSTGRES_URL": f"postgresql://mem0@127.0.0.1:{port}/postgres"}
        finally:
            server.terminate()
