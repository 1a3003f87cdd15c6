"""The stretch of a passage that shows best why a query found it."""

import re

from engram_graph.language.terms import terms_of

_CHARACTERS = 280
_QUERY_CHARACTERS = 2_000
# A sentence, a line, or as many words of a long one as fill half a snippet.
_PIECE = re.compile(r"\S.{0,140}?(?:[.!?](?=\s)|[。！？]|$)|\S.{0,140}(?=\s)|\S+", re.MULTILINE)


def snippet(text: str, query: str) -> str:
    """Return the run of sentences that has most of the query's terms, on one line."""
    if len(text) <= _CHARACTERS:
        return " ".join(text.split())
    wanted = set(terms_of(query[:_QUERY_CHARACTERS]))
    pieces = [
        (piece.start(), wanted.intersection(terms_of(piece[0]))) for piece in _PIECE.finditer(text)
    ]

    def covered(index: int) -> tuple[int, int]:
        start, own = pieces[index]
        near = (terms for at, terms in pieces[index:] if at < start + _CHARACTERS / 2)
        return len(own.union(*near)), len(own)

    start = pieces[max(range(len(pieces)), key=covered)][0] if pieces else 0
    shown = " ".join(text[start : start + _CHARACTERS].split())
    if text[start + _CHARACTERS :].strip():
        shown = f"{shown.rpartition(' ')[0] or shown}…"
    return f"…{shown}" if text[:start].strip() else shown
