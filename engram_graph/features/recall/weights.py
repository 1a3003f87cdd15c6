"""The weight of each signal. A passage's points are the sum of its weighted signals."""

import numpy as np

from engram_graph.features.recall.matching import Signals, Values

WEIGHTS = {
    "meaning": 7.4,
    "remainder": 6.1,
    "words": 6.7,
    "phrases": 2.9,
    "about": 2.1,
    "names": 1.7,
    "title": 4.4,
    "date": 4.5,
    "tells_when": 2.0,
    "substance": 2.6,
    "neighbour": 5.6,
    "neighbour_words": 5.1,
    "strand": 0.8,
    "hop": 6.3,
    "hop_words": 6.0,
    "hop_title": 1.2,
    "hop_mention": 1.0,
}


def points(signals: Signals) -> Values:
    """Add up the weighted signals of each candidate."""
    total: Values = np.array([WEIGHTS[name] for name in signals]) @ np.array([*signals.values()])
    return total


def as_score(total: float) -> float:
    """Map points to a score between 0 and 1 that keeps their order."""
    return float(1 / (1 + np.exp((10 - total) / 5)))
