"""Decides which passages answer a question, as against merely sharing its subject."""

import calendar
from collections.abc import Sequence
from dataclasses import dataclass

from engram_graph.language.cross_encoder import CrossEncoder
from engram_graph.language.span_finder import SpanFinder
from engram_graph.language.terms import terms_of
from engram_graph.language.words import is_identifier, split_words

_READ_CLOSELY = 3
_QUESTION_CHARACTERS = 600
# In the ranker's logits, and set on the tuning half of scripts/benchmarks/answers.py.
_MARGIN_WEIGHT = 0.5
_MISSING_NAME = 8.0
_THRESHOLD = -3.5
# When something happened is often recorded beside its text, and not in it.
_DATE_WORDS = frozenset([*calendar.month_name, *calendar.day_name])


@dataclass(frozen=True, slots=True)
class Evidence:
    """What the models make of one passage."""

    index: int
    strength: float
    span: str | None
    """The words that answer, if they beat "no answer"."""


class Answerer:
    """Holds the two models, which threads can share."""

    def __init__(self, ranker: CrossEncoder) -> None:
        self._ranker = ranker
        self._finder = SpanFinder()

    def choose(
        self, question: str, passages: Sequence[str], aliases: Sequence[str] = ()
    ) -> list[Evidence]:
        """Return the passages that answer, the strongest first.

        `aliases` are other names of what the question names, which a passage may use instead.
        """
        question = question[:_QUESTION_CHARACTERS]
        names = [] if aliases else _names_in(question)
        question += f" ({', '.join(aliases)})" if aliases else ""
        relevance = self._ranker.scores([(question, passage) for passage in passages])
        best: list[int] = (-relevance).argsort(kind="stable")[:_READ_CLOSELY].tolist()
        terms = {index: set(terms_of(passages[index])) for index in best}
        # Both models will take what is said of worker-3 for an answer about worker-4.
        absent = [name for name in names if not any(_has(held, name) for held in terms.values())]
        if any(map(is_identifier, absent)):
            return []
        weighed = []
        for index in best:
            span = self._finder.find(question, passages[index])
            strength = float(relevance[index]) + _MARGIN_WEIGHT * span.margin
            if names and (absent or not any(_has(terms[index], name) for name in names)):
                strength -= _MISSING_NAME
            weighed.append(Evidence(index, strength, span.text if span.margin > 0 else None))
        strong = (evidence for evidence in weighed if evidence.strength >= _THRESHOLD)
        return sorted(strong, key=lambda evidence: evidence.strength, reverse=True)


def _has(terms: set[str], name: str) -> bool:
    return terms.issuperset(terms_of(name))


def _names_in(question: str) -> list[str]:
    """Return each identifier, and each word with a capital that it need not have."""
    words = [word[0] for word in split_words(question)]
    capitals_tell = any(word[0].islower() for word in words if word.isalpha())
    names = (
        word
        for before, word in zip([".", *words], words, strict=False)
        if is_identifier(word)
        or (
            capitals_tell
            and word[0].isupper()
            and before not in ".!?:\n"
            and word not in _DATE_WORDS
        )
    )
    return [name for name in names if terms_of(name)]
