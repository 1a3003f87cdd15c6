"""Sentence embeddings, served by ONNX Runtime."""

from collections.abc import Sequence

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

from engram_graph.domain.errors import InvalidError
from engram_graph.runtime.models import hub_files

Vectors = NDArray[np.float32]

_DEFAULT_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
_DEFAULT_EXPORT = "Xenova/all-MiniLM-L6-v2"
_WEIGHTS = "onnx/model_quantized.onnx"
_TOKENS = 256
# No 256 tokens of prose are longer, and the tokenizer would read all of a text before cutting it.
_CHARACTERS = 4_000


class Embedder:
    """Turns texts into unit vectors; safe to call from several threads."""

    def __init__(self, model_name: str) -> None:
        if model_name != _DEFAULT_MODEL:
            raise InvalidError(f"{model_name} has no ONNX export here; use {_DEFAULT_MODEL}.")
        folder = hub_files(_DEFAULT_EXPORT, [_WEIGHTS, "tokenizer.json"])
        tokenizer = Tokenizer.from_file(folder / "tokenizer.json")
        tokenizer.padding = None
        tokenizer.truncation = Truncation(max_length=_TOKENS)
        self._tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        # Each call runs on its caller's thread, so no pool spins on the cores that Neo4j needs.
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(folder / _WEIGHTS, options)
        self.name = model_name
        self.dimensions = len(self._embed_one("dimensions"))

    def embed(self, texts: Sequence[str]) -> Vectors:
        """Give one row for each text."""
        # One at a time: int8 scales are taken over a whole batch, which would tie each vector to
        # its neighbours.
        vectors = np.empty((len(texts), self.dimensions), dtype=np.float32)
        for row, text in enumerate(texts):
            vectors[row] = self._embed_one(text)
        return vectors

    def _embed_one(self, text: str) -> Vectors:
        ids = np.array([self._tokenizer.encode(text[:_CHARACTERS]).ids], dtype=np.int64)
        feed = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        pooled: Vectors = self._session.run(None, feed)[0][0].mean(axis=0)
        pooled /= np.linalg.norm(pooled)
        return pooled
