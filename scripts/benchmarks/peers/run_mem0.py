"""mem0 as a library, on PostgreSQL with pgvector's HNSW index, with its keyword search on."""

import os

from mem0 import Memory
from timing import MODEL, serve

database = {"connection_string": os.environ["POSTGRES_URL"], "embedding_model_dims": 384}
memory = Memory.from_config(
    {
        "embedder": {"provider": "huggingface", "config": {"model": MODEL}},
        "vector_store": {"provider": "pgvector", "config": database},
    }
)


def add(item):
    memory.add(item["text"], user_id=item["store"], metadata={"source": item["id"]}, infer=False)


def search(question):
    found = memory.search(question["query"], filters={"user_id": question["store"]}, top_k=10)
    return [result["metadata"]["source"] for result in found["results"]]


serve(add=add, search=search)
