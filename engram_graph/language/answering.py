"""Decides which passages answer a question, as against merely sharing its subject."""

from collections.abc import Sequence
from dataclasses import dataclass

from engram_graph.language.cross_encoder import CrossEncoder
from engram_graph.language.span_finder import SpanFinder

_READ_CLOSELY = 3
_QUESTION_CHARACTERS = 600
_THRESHOLD = -2.0


@dataclass(frozen=True, slots=True)
class Evidence:
    """What the models make of one passage."""

    index: int
    strength: float
    span: str | None


class Answerer:
    """Holds the two models, which threads can share."""

    def __init__(self, ranker: CrossEncoder) -> None:
        self._ranker = ranker
        self._finder = SpanFinder()

    def choose(self, question: str, passages: Sequence[str]) -> list[Evidence]:
        """Return the passages that answer, the strongest first."""
        question = question[:_QUESTION_CHARACTERS]
        relevance = self._ranker.scores([(question, passage) for passage in passages])
        weighed = []
        for index in (-relevance).argsort(kind="stable")[:_READ_CLOSELY].tolist():
            span = self._finder.find(question, passages[index])
            strength = (2 * float(relevance[index]) + span.margin) / 3
            weighed.append(Evidence(index, strength, span.text if span.margin > 0 else None))
        strong = (evidence for evidence in weighed if evidence.strength >= _THRESHOLD)
        return sorted(strong, key=lambda evidence: evidence.strength, reverse=True)
