"""The weight of each signal. A passage's points are the sum of its weighted signals."""

import numpy as np

from engram_graph.features.recall.matching import Signals, Values

WEIGHTS = {
    "meaning": 6.0,
    "remainder": 7.0,
    "words": 6.0,
    "phrases": 3.0,
    "about": 1.5,
    "names": 1.0,
    "title": 4.5,
    "date": 3.0,
    "tells_when": 1.5,
    "substance": 2.5,
    "neighbour": 2.0,
    "neighbour_words": 6.0,
    "strand": 3.0,
    "hop": 7.0,
    "hop_words": 7.0,
    "hop_title": 1.5,
    "hop_mention": 1.5,
}


def points(signals: Signals) -> Values:
    """Add up the weighted signals of each candidate."""
    total: Values = np.array([WEIGHTS[name] for name in signals]) @ np.array([*signals.values()])
    return total


def as_score(total: float) -> float:
    """Map points to a score between 0 and 1 that keeps their order."""
    return float(1 / (1 + np.exp((10 - total) / 5)))
