"""Graphiti as a library. Its own writes need an LLM, so each text is saved as one fact edge."""

import asyncio
import os
from datetime import UTC, datetime

from graphiti_core import Graphiti
from graphiti_core.edges import EntityEdge
from graphiti_core.embedder import EmbedderClient
from graphiti_core.nodes import EntityNode
from sentence_transformers import SentenceTransformer
from timing import MODEL, STORES, serve

model = SentenceTransformer(MODEL)


class Embedder(EmbedderClient):
    async def create(self, input_data):
        return model.encode(input_data[0]).tolist()


run = asyncio.Runner().run
graph = Graphiti(
    os.environ["NEO4J_URI"], "neo4j", os.environ["NEO4J_PASSWORD"], embedder=Embedder()
)
run(graph.build_indices_and_constraints())

# Edges need two ends, which are made before the clock starts.
ends = {}
for store in STORES:
    ends[store] = [EntityNode(name=name, group_id=store) for name in ("source", "target")]
    for node in ends[store]:
        run(node.generate_name_embedding(graph.embedder))
        run(node.save(graph.driver))


def add(item):
    source, target = ends[item["store"]]
    edge = EntityEdge(
        name="STATES",
        fact=item["text"],
        group_id=item["store"],
        source_node_uuid=source.uuid,
        target_node_uuid=target.uuid,
        created_at=datetime.now(UTC),
        reference_time=datetime.now(UTC),
        episodes=[item["id"]],
    )
    run(edge.generate_embedding(graph.embedder))
    run(edge.save(graph.driver))


def search(question):
    edges = run(graph.search(question["query"], group_ids=[question["store"]], num_results=10))
    return [edge.episodes[0] for edge in edges]


serve(add=add, search=search)
run(graph.close())
