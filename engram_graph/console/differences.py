"""What changed between two texts, in time that is bounded however long they are."""

import re
from difflib import SequenceMatcher
from typing import Literal

Piece = tuple[Literal["same", "removed", "added"], str]

# Matching is quadratic or worse, so longer changes are compared by line, and then not at all.
_MOST_COMPARED = 1_000
_CONTEXT_CHARACTERS = 240
_SPLITS = (re.compile(r"\w+|\s+|[^\w\s]"), re.compile(r"[^\n]+\n?|\n"))


def differences(old: str, new: str) -> list[Piece]:
    """Return the pieces that turn one text into the other; long unchanged ones are shortened."""
    for split in _SPLITS:
        before, after = split.findall(old), split.findall(new)
        head = _shared_start(before, after)
        tail = _shared_start(before[head:][::-1], after[head:][::-1])
        removed, added = before[head : len(before) - tail], after[head : len(after) - tail]
        if comparable := max(len(removed), len(added)) <= _MOST_COMPARED:
            break
    pieces: list[Piece] = [("same", "".join(before[:head]))]
    pieces += _matched(removed, added) if comparable else _replaced(removed, added)
    pieces.append(("same", "".join(before[len(before) - tail :])))
    return [(kind, _shortened(text) if kind == "same" else text) for kind, text in pieces if text]


def _shared_start(old: list[str], new: list[str]) -> int:
    shorter = min(len(old), len(new))
    return next((index for index in range(shorter) if old[index] != new[index]), shorter)


def _matched(old: list[str], new: list[str]) -> list[Piece]:
    pieces: list[Piece] = []
    for tag, i, j, k, m in SequenceMatcher(str.isspace, old, new).get_opcodes():
        pieces += [("same", "".join(old[i:j]))] if tag == "equal" else _replaced(old[i:j], new[k:m])
    return pieces


def _replaced(old: list[str], new: list[str]) -> list[Piece]:
    return [("removed", "".join(old)), ("added", "".join(new))]


def _shortened(text: str) -> str:
    if len(text) <= 3 * _CONTEXT_CHARACTERS:
        return text
    return f"{text[:_CONTEXT_CHARACTERS]}\n⋯\n{text[-_CONTEXT_CHARACTERS:]}"
