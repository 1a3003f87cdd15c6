"""Ranks the passages that a query reaches: first directly, then through the best of those."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engram_graph.features.recall.associations import (
    NEIGHBOURS,
    from_hops,
    from_neighbours,
    strengths,
)
from engram_graph.features.recall.evidence import Candidate, Hop, Seed
from engram_graph.features.recall.gathering import Gatherer
from engram_graph.features.recall.matching import Match, Signals, Values
from engram_graph.features.recall.question import Question
from engram_graph.features.recall.relevance import answers, related
from engram_graph.features.recall.weights import points
from engram_graph.language.embedding import Embedder, Vectors
from engram_graph.language.terms import terms_of

_HOP_ORIGINS = 5
_WITH_NEIGHBOURS = 8
_USUAL_LIMIT = 15
_CROWDED_POOL = 20
_WIDENINGS = (1, 4, 16)
_MOST_BREADTH = 40


@dataclass(frozen=True, slots=True)
class Ranking:
    """Every candidate with its signals, and the rows of those worth listing, best first."""

    seeds: Sequence[Seed]
    candidates: Sequence[Candidate]
    hops: Sequence[Hop]
    signals: Signals
    order: Sequence[int]


def rank(
    gatherer: Gatherer, embedder: Embedder, question: Question, limit: int, pinned: bool
) -> Ranking:
    """Rank what bears on a question. With pinned entities, all that is connected does."""
    (vector,) = embedder.embed([question.text])
    seeds, candidates = _gather(gatherer, question, vector, limit)
    match = Match(question, seeds, candidates) if candidates else None
    if match is None or not (pinned or answers(match, vector)):
        return Ranking(seeds, [], [], {}, [])

    meaning, remainder = _aim(embedder, match, vector)
    scores = points(match.signals(meaning, meaning))
    lead = int(scores.argmax())
    is_related = related(match, vector) | pinned
    best = [row for row in np.argsort(-scores).tolist() if is_related[row]]
    strength = strengths(scores)
    origins = {candidates[row].id: float(strength[row]) for row in best[:_HOP_ORIGINS]}
    places = _places_beside([candidates[row] for row in best[:_WITH_NEIGHBOURS]])
    missing = list(places - {(c.strand, c.position) for c in candidates})
    hops, reached = gatherer.onward(origins, missing, match.seeds, candidates)

    candidates = [*candidates, *reached]
    match = Match(question, seeds, candidates)
    signals = match.signals(meaning, remainder)
    scores = points(signals)
    signals |= from_neighbours(match, scores) | from_hops(match, scores, hops)
    signals |= match.beyond(lead)
    hopped = {hop.target_id for hop in hops}
    is_tied = np.array([c.id in hopped or (c.strand, c.position) in places for c in candidates])
    listed = np.flatnonzero(related(match, vector) | is_tied | pinned).tolist()
    return Ranking(match.seeds, candidates, hops, signals, _in_order(listed, candidates, signals))


def _gather(
    gatherer: Gatherer, question: Question, vector: Vectors, limit: int
) -> tuple[list[Seed], list[Candidate]]:
    """Fetch the first candidates, and more if the passages of a few long articles fill the pool."""
    for widening in _WIDENINGS:
        breadth = min(max(1, limit / _USUAL_LIMIT) * widening, _MOST_BREADTH)
        seeds, candidates = gatherer.first(question, vector, breadth)
        memories = len({candidate.memory_id for candidate in candidates})
        if memories >= limit or len(candidates) < _CROWDED_POOL * breadth:
            break
    return seeds, candidates


def _aim(embedder: Embedder, match: Match, vector: Vectors) -> tuple[Vectors, Vectors]:
    """Give the vectors for what the query means, and for what its best hit leaves unanswered."""
    text = match.question.text
    if hubs := match.hub_names():
        # A name that most candidates share would drown the rest; other signals reward it.
        for name in hubs:
            text = text.replace(f"{name.text}'s", "").replace(name.text, "")
        meaning = embedder.embed([text])[0] if terms_of(text) else vector
        return meaning, meaning
    if not match.trust_in_words:
        return vector, vector
    best = match.candidates[int(points(match.signals(vector, vector)).argmax())]
    answered = set(best.terms.split())
    words = text.split()
    left = [word for word in words if not (terms := terms_of(word)) or not answered >= set(terms)]
    rest = " ".join(left)
    if left == words or not terms_of(rest):
        return vector, vector
    return vector, vector + match.trust_in_words * (embedder.embed([rest])[0] - vector)


def _places_beside(hits: Sequence[Candidate]) -> set[tuple[str, int]]:
    return {
        (hit.strand, hit.position + offset)
        for hit in hits
        if hit.strand and hit.position is not None
        for offset in NEIGHBOURS
    }


def _in_order(rows: list[int], candidates: Sequence[Candidate], signals: Signals) -> list[int]:
    """Sort rows by points, the newer memory first in a tie, and keep the best of each memory."""
    total: Values = points(signals)
    best: dict[str, int] = {}
    for row in sorted(rows, key=lambda row: (total[row], candidates[row].memory_id), reverse=True):
        best.setdefault(candidates[row].memory_id, row)
    return list(best.values())
