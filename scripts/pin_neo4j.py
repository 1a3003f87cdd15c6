"""Rewrite the list of Neo4j's jars and their SHA-256 sums, after a change of NEO4J_VERSION.

Run it with the checkout's Python: `.venv/bin/python scripts/pin_neo4j.py`.
"""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from jgo.maven import MavenContext

from engram_graph.runtime.neo4j_jars import NEO4J_VERSION, PINS

with TemporaryDirectory() as scratch, ThreadPoolExecutor(8) as pool:
    maven = MavenContext(repo_cache=Path(scratch), timeout=120)
    server = maven.create_dependency(f"org.neo4j:neo4j:{NEO4J_VERSION}")
    roots, needed = maven.resolver.resolve([server])
    artifacts = [
        dependency.artifact
        for dependency in roots + needed
        if dependency.type == "jar" and dependency.scope in (None, "compile", "runtime")
    ]
    jars = sorted(pool.map(lambda artifact: artifact.resolve(), artifacts))
    PINS.write_text(
        "".join(
            f"{hashlib.sha256(jar.read_bytes()).hexdigest()} {jar.stat().st_size}"
            f" {jar.relative_to(scratch).as_posix()}\n"
            for jar in jars
        )
    )
print(f"Pinned {len(jars)} jars in {PINS}")
