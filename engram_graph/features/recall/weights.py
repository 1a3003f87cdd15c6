"""The weight of each signal. A passage's points are the sum of its weighted signals."""

import numpy as np

from engram_graph.features.recall.matching import Signals, Values

WEIGHTS = {
    "meaning": 6.6,
    "remainder": 6.7,
    "words": 6.4,
    "remainder_words": 4.0,
    "phrases": 2.9,
    "lead": 0.5,
    "about": 1.0,
    "names": 0.9,
    "hub": 4.4,
    "title": 5.2,
    "date": 4.5,
    "tells_when": 2.7,
    "asks": -0.9,
    "substance": 1.9,
    "neighbour": 5.8,
    "neighbour_words": 5.7,
    "hop": 5.1,
    "hop_words": 6.8,
    "hop_title": 1.3,
    "hop_mention": 2.0,
}


def points(signals: Signals) -> Values:
    """Add up the weighted signals of each candidate."""
    total: Values = np.array([WEIGHTS[name] for name in signals]) @ np.array([*signals.values()])
    return total


def as_score(total: float) -> float:
    """Map points to a score between 0 and 1 that keeps their order."""
    return float(1 / (1 + np.exp((10 - total) / 5)))
