"""Loads neo4j-agent-memory through its batch call, without entities: its fastest way to write."""

import asyncio
import os
import time

from neo4j_agent_memory import MemoryClient, MemorySettings
from timing import JOB, report, timed

settings = MemorySettings(
    backend="bolt",
    neo4j={"uri": os.environ["NEO4J_URI"], "password": os.environ["NEO4J_PASSWORD"]},
    embedding=JOB["model"],
    extraction={"extractor_type": "none"},
)
run, client = asyncio.Runner().run, MemoryClient(settings)
run(client.connect())
messages = [{"role": "user", "content": item["text"]} for item in JOB["memories"]]


def add(message):
    run(client.short_term.add_message("single", **message, extract_entities=False))


_, writes = timed(add, messages[: JOB["single_writes"]])
run(client.short_term.clear_session("single"))
began = time.perf_counter()
run(client.short_term.add_messages_batch("batch", messages))
report(load_seconds=time.perf_counter() - began, write_seconds=writes)
run(client.close())
