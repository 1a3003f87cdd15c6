"""Runs the peers, each in an environment of its own and on a database of its own."""

import asyncio
import json
import os
import pwd
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from functools import partial
from pathlib import Path
from subprocess import PIPE, Popen

import psutil
from harness.serving import free_port, megabytes, timed, tools_at
from harness.turns import SECOND_STORE, Contender, Step, Timed
from harness.workload import DataSet, full_text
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


@asynccontextmanager
async def loaded(peer: str, data: DataSet) -> AsyncIterator[Contender]:
    """Run a peer that holds a set."""
    python = _environment(peer)
    script = Path(__file__).parent.parent / "peers" / f"run_{peer.replace('-', '_')}.py"
    earlier = psutil.Process().children()
    async with AsyncExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        if peer == "mem0":
            variables = await stack.enter_async_context(_postgres(scratch))
        else:
            variables = stack.enter_context(_neo4j(scratch))
        variables = os.environ | _QUIET | variables | {"MEM0_DIR": str(scratch)}
        # mem0's keyword search needs spaCy's model as a package, or it tries to download it.
        variables["PYTHONPATH"] = str(spacy_model().parent.parent)
        command = [python, script, MODEL, SECOND_STORE, *data.stores]
        library = stack.enter_context(Popen(command, env=variables, stdin=PIPE, stdout=PIPE))

        async def step(name: str, arguments: list) -> Timed:
            library.stdin.write(json.dumps([name, arguments]).encode() + b"\n")
            library.stdin.flush()
            return json.loads(library.stdout.readline())

        async def write(memories: list[dict]) -> Timed:
            return await step("add", _with_text(memories))

        # Its first write loads its models.
        await write([{"store": SECOND_STORE, "id": "", "content": "Ready."}])
        if peer == "agent-memory":
            _, seconds = await step("add_batch", list(map(_with_text, data.stores.values())))
            searches = await stack.enter_async_context(_over_mcp(python, variables, data))
            # Its users run the server, and not the library beside it.
            earlier.append(psutil.Process(library.pid))
        else:
            _, seconds = await write(data.memories)
            searches = {peer: partial(step, "search")}
        own = [child for child in psutil.Process().children() if child not in earlier]
        yield Contender(sum(seconds), searches, write, lambda: sum(map(megabytes, own)))


def _with_text(memories: list[dict]) -> list[dict]:
    return [memory | {"text": full_text(memory)} for memory in memories]


@asynccontextmanager
async def _over_mcp(python: Path, variables: dict, data: DataSet) -> AsyncIterator[dict[str, Step]]:
    port = free_port()
    options = f"--backend bolt --transport http --host 127.0.0.1 --port {port} --embedding {MODEL}"
    command = [python.with_name("neo4j-agent-memory"), "mcp", "serve", *options.split()]
    ids = {full_text(memory): memory["id"] for memory in data.memories}

    async def search(types: list[str] | None, questions: list[dict]) -> Timed:
        replies, seconds = await timed(
            call("memory_search", query=q["query"], memory_types=types) for q in questions
        )
        found = [json.loads(reply["result"])["results"]["messages"] for reply in replies]
        return [[ids.get(message["content"]) for message in one] for one in found], seconds

    with Popen(command, env=variables, stdout=subprocess.DEVNULL) as server:
        try:
            while not any(
                c.status == "LISTEN" for c in psutil.Process(server.pid).net_connections()
            ):
                assert server.poll() is None, "its MCP server ended"
                await asyncio.sleep(0.5)
            async with tools_at(f"http://127.0.0.1:{port}/mcp") as call:
                yield {
                    "agent-memory": partial(search, None),
                    "agent-memory, one unfenced look-up": partial(search, ["messages"]),
                }
        finally:
            server.terminate()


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


@asynccontextmanager
async def _postgres(scratch: Path) -> AsyncIterator[dict[str, str]]:
    machine = VirtualPackage.detect()
    records = await solve(["conda-forge"], ["postgresql", "pgvector"], virtual_packages=machine)
    await install(records, scratch / "postgres", show_progress=False)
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
    with Popen([programs / "postgres", *options], **quietly) as server:
        try:
            yield {"POSTGRES_URL": f"postgresql://mem0@127.0.0.1:{port}/postgres"}
        finally:
            server.terminate()
