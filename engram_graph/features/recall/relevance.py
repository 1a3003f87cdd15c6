"""Whether a candidate bears on the query at all, which its rank cannot say."""

import numpy as np
from numpy.typing import NDArray

from engram_graph.features.recall.matching import Match, Values
from engram_graph.language.embedding import Vectors

_CROWD = 20


def answers(match: Match, vector: Vectors) -> bool:
    """Tell whether any candidate is closer to the query than chance would bring one."""
    cosines = match.vectors @ vector
    # Chance comes closer among many passages, and closer to a long passage than to a short one.
    crowd = np.sort(cosines)[-_CROWD] if len(cosines) >= _CROWD else 0
    chance = max(0.22, crowd + 0.09) + 0.13 * np.clip((match.lengths - 12) / 30, 0, 1)
    return bool(((_closeness(match, vector) >= np.minimum(chance, 0.45)) | _is_named(match)).any())


def related(match: Match, vector: Vectors) -> NDArray[np.bool_]:
    """Tell which candidates are close enough to be listed, once one of them answers."""
    return (_closeness(match, vector) >= 0.18) | _is_named(match)


def _closeness(match: Match, vector: Vectors) -> Values:
    return match.vectors @ vector + 0.3 * match.coverage


def _is_named(match: Match) -> NDArray[np.bool_]:
    """Tell which have a name that the query gives, or every one of its words."""
    _, names = match.naming()
    return (names > 0) | (match.coverage > 0.99)
