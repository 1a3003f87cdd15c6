"""Loads neo4j-agent-memory through its batch call, without entities: its fastest way to write."""

import asyncio
import os

from neo4j_agent_memory import MemoryClient, MemorySettings
from timing import MODEL, serve

settings = MemorySettings(
    backend="bolt",
    neo4j={"uri": os.environ["NEO4J_URI"], "password": os.environ["NEO4J_PASSWORD"]},
    embedding=MODEL,
    extraction={"extractor_type": "none"},
)
run, client = asyncio.Runner().run, MemoryClient(settings)
run(client.connect())


def add(item):
    run(client.short_term.add_message(item["store"], "user", item["text"], extract_entities=False))


def add_batch(items):
    messages = [{"role": "user", "content": item["text"]} for item in items]
    run(client.short_term.add_messages_batch(items[0]["store"], messages))


serve(add=add, add_batch=add_batch)
run(client.close())
