"""A model that points at the words of a passage that answer a question, or at none."""

from dataclasses import dataclass

import numpy as np

from engram_graph.language.onnx_models import OnnxModel

SPAN_MODEL = "deepset/tinyroberta-squad2"

# The length that the model was trained on.
_TOKENS = 384
_LONGEST_SPAN = 60


@dataclass(frozen=True, slots=True)
class Span:
    """The likeliest answer in a passage."""

    text: str
    margin: float
    """By how many logits it beats "there is no answer here"; negative if it loses."""


class SpanFinder:
    """Holds the model, which threads can share."""

    def __init__(self) -> None:
        self._model = OnnxModel.named(SPAN_MODEL, "span-finder", _TOKENS)

    def find(self, question: str, passage: str) -> Span:
        """Return the best span of the passage."""
        tokens = self._model.encode((question, passage))
        ids, logits = tokens.ids, self._model.infer(tokens)
        # The layout is <s> question </s> </s> passage </s>, and the first token means "none".
        first = ids.index(ids[-1]) + 2
        starts, ends = logits[first:-1].T
        if not len(starts):
            return Span("", -np.inf)
        lengths = np.arange(len(ends)) - np.arange(len(starts))[:, None]
        scores = np.where(
            (lengths >= 0) & (lengths < _LONGEST_SPAN), starts[:, None] + ends, -np.inf
        )
        start, end = divmod(int(scores.argmax()), len(ends))
        text = self._model.decode(ids[first + start : first + end + 1]).strip()
        return Span(text, float(scores[start, end] - logits[0].sum()))
