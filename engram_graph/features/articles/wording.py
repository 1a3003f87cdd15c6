"""From an article's Markdown to its wording, and from that to what the models read in it."""

from collections.abc import Sequence
from dataclasses import replace

from engram_graph.domain import limits
from engram_graph.domain.errors import InvalidError, TooLargeError
from engram_graph.domain.instants import to_microseconds
from engram_graph.domain.passages import Alias, Passage
from engram_graph.domain.versions import Wording, caption
from engram_graph.features.memories.passages import passages_of
from engram_graph.language.front_matter import split_front_matter
from engram_graph.language.outline import opening_heading
from engram_graph.language.reader import Reader, Reading


class BodilessError(InvalidError):
    """There is nothing to ingest."""


def article_wording(content: str, title: str = "", fallback_title: str = "") -> Wording:
    """Word an article. Its title is the one given, else its front matter's, else its heading."""
    front, body = split_front_matter(content)
    if not body.strip():
        raise BodilessError("content: has no body. Write some text below any front matter.")
    if len(front.title) > limits.TITLE_CHARACTERS and not title:
        raise TooLargeError(f"The title is over {limits.TITLE_CHARACTERS} characters. Shorten it.")
    return Wording(
        content,
        title or front.title or opening_heading(body) or fallback_title or caption(body.strip()),
        to_microseconds(front.date) if front.date else None,
        front.entities,
        front.tags,
        front.kind,
    )


def article_passages(wording: Wording) -> list[Passage]:
    """Split an article's body. Its first passage declares the title and the aliases."""
    front, body = split_front_matter(wording.text)
    first, *rest = passages_of(replace(wording, text=body), None)
    return [replace(first, subjects=(wording.title, *front.aliases, *first.subjects)), *rest]


def with_aliases(wording: Wording, readings: Sequence[Reading]) -> list[Reading]:
    """Have an article's first passage state the aliases in its front matter."""
    first, *rest = readings
    aliases = [Alias(alias, wording.title) for alias in split_front_matter(wording.text)[0].aliases]
    return [replace(first, aliases=[*first.aliases, *aliases]), *rest]


def read_article(reader: Reader, wording: Wording) -> list[Reading]:
    """Run the models over one article."""
    return with_aliases(wording, reader.read(article_passages(wording)))


def reworded(old: Wording, content: str, title: str | None) -> Wording:
    """Word a revision. What came from the old text follows the new one, and the rest stays."""
    derived = article_wording(old.text)
    if title is None:
        title = "" if derived.title == old.title else old.title
    new = article_wording(content, title, old.title)
    tags = new.tags if derived.tags == old.tags else old.tags
    kind = new.memory_type if derived.memory_type == old.memory_type else old.memory_type
    return replace(new, tags=tags, memory_type=kind, importance=old.importance)
