"""Splits Markdown into passages at the strongest boundary that keeps each one small."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import takewhile

from engram_graph.domain.passages import Passage
from engram_graph.language.outline import Outline, marked_names, outline_of, prose_of

NOTE_CHARACTERS = 1_500
"""Text up to this long is one passage."""
LONGEST = 1_200
"""About as much English as the embedder's 256 tokens hold."""
SHORTEST = 200
"""A heading or a lead-in shorter than this stays with what follows it."""

_SENTENCE_END = re.compile(r"[.!?…؟।][\"'”’)\]*_]{0,3}\s+|[。！？][」』）”]?")
_LINE_END = re.compile(r"\n")
_WORD_END = re.compile(r"[\s，、；]")
_LEADING_BLANK_LINES = re.compile(r"\A\s*\n")


def split_passages(text: str, title: str) -> list[Passage]:
    """Split text into passages that together hold all of it, in order."""
    if not text.strip():
        return []
    if len(text) <= NOTE_CHARACTERS:
        return [Passage(text, title, names=marked_names(prose_of(text)))]
    outline = outline_of(text)
    return [
        Passage(
            _LEADING_BLANK_LINES.sub("", text[start:end]).rstrip(),
            title,
            headings=_headings(outline, start, end, title),
            names=marked_names(outline.prose[start:end]),
        )
        for start, end in _spans(text, outline)
        if text[start:end].strip()
    ]


def in_context(passage: Passage) -> str:
    """Put the title and headings before the text, which often leaves its subject unsaid."""
    return "\n".join(part for part in (passage.title, *passage.headings, passage.text) if part)


def _spans(text: str, outline: Outline) -> Iterator[tuple[int, int]]:
    start = 0
    while start < len(text):
        end = _next_cut(text, outline, start)
        yield start, end
        start = end


def _next_cut(text: str, outline: Outline, start: int) -> int:
    """Choose where the passage that begins at `start` ends."""
    earliest, latest = start + SHORTEST, start + LONGEST
    if sections := _between(outline.sections, earliest, latest):
        return sections[0]
    if len(text) <= latest + SHORTEST:
        return len(text)
    for starts in outline.blocks_by_depth:
        if fitting := _between(starts, earliest, latest):
            return fitting[-1]
        # A block that fits alone is not broken for the sake of its lead-in.
        if nearly := _between(starts, latest, latest + SHORTEST):
            return nearly[0]
    in_code = outline.prose[earliest:latest].isspace()
    for boundary in (_LINE_END if in_code else _SENTENCE_END, _LINE_END, _WORD_END):
        if found := list(boundary.finditer(text, earliest, latest)):
            return found[-1].end()
    return latest


def _between(offsets: list[int], low: int, high: int) -> list[int]:
    return offsets[bisect_left(offsets, low) : bisect_right(offsets, high)]


def _headings(outline: Outline, start: int, end: int, title: str) -> tuple[str, ...]:
    """The headings that stand above every part of a span."""
    first = max(bisect_right(outline.sections, start) - 1, 0)
    trails = outline.trails[first : bisect_left(outline.sections, end)]
    shared = takewhile(lambda level: len(set(level)) == 1, zip(*trails, strict=False))
    return tuple(level[0] for level in shared if level[0].casefold() not in ("", title.casefold()))
