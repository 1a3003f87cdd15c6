"""What a candidate gains from the passages that the graph ties it to."""

from collections.abc import Sequence

import numpy as np

from engram_graph.features.recall.evidence import Hop
from engram_graph.features.recall.matching import Match, Signals, Values, is_title

NEIGHBOURS = {-1: 1.0, -2: 0.7, 1: 0.7, 2: 0.5}
"""How much a passage takes from the one at each offset. Most comes from what it replies to."""


def strengths(scores: Values) -> Values:
    """Turn scores into strengths from 0 to 1, where the best has 1."""
    return np.exp((scores - float(scores.max())) / 2)


def from_neighbours(match: Match, scores: Values) -> Signals:
    """Measure what the passages around each candidate, in its session or article, add to it."""
    count = len(match.candidates)
    rows = {(c.strand, c.position): row for row, c in enumerate(match.candidates) if c.strand}
    lift = np.zeros(count)
    nearby = match.term_matches
    for offset, share in NEIGHBOURS.items() if rows else ():
        # A candidate with no neighbour at this offset stands in for it, and so gains nothing.
        beside = np.arange(count)
        for place, row in rows.items():
            beside[row] = rows.get((place[0], (place[1] or 0) + offset), row)
        lift = np.maximum(lift, share * (scores[beside] - scores))
        nearby = np.maximum(nearby, share * match.term_matches[beside])
    return {
        "neighbour": lift / 10,
        "neighbour_words": (nearby - match.term_matches) @ match.term_shares,
    }


def from_hops(match: Match, scores: Values, hops: Sequence[Hop]) -> Signals:
    """Measure what each candidate gains from the hits that are one entity away from it."""
    rows = {candidate.id: row for row, candidate in enumerate(match.candidates)}
    signals = {
        name: np.zeros(len(rows)) for name in ("hop", "hop_words", "hop_title", "hop_mention")
    }
    for hop in hops:
        origin, target = rows[hop.origin_id], rows[hop.target_id]
        unanswered = match.term_shares @ (match.holds[target] & ~match.holds[origin])
        lift = hop.weight**0.5 * (scores[origin] - scores[target]) / 10
        gains = {
            "hop": lift,
            "hop_words": hop.weight**0.5 * unanswered,
            "hop_title": hop.weight * (hop.about and is_title(match.candidates[target], hop.name)),
            "hop_mention": lift * (not hop.about),
        }
        for name, gain in gains.items():
            signals[name][target] = max(signals[name][target], gain)
    return signals
