"""Passages: the pieces of a version that are embedded, indexed and linked to entities."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Passage:
    """A piece of text small enough to embed, with what its structure says about it."""

    text: str
    title: str = ""
    headings: tuple[str, ...] = ()
    """The headings above it, outermost first, without the title."""
    subjects: tuple[str, ...] = ()
    """Names that it is declared to be about: pinned entities, front matter."""
    names: tuple[str, ...] = ()
    """Names that it is declared to mention: wiki links, code spans, its project."""


@dataclass(frozen=True, slots=True)
class Mention:
    """An entity as one passage spells it."""

    key: str
    name: str
    about: bool


@dataclass(frozen=True, slots=True)
class Alias:
    """A statement that two names mean one thing."""

    alias: str
    name: str
