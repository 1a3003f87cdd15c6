"""Brings a library of articles into step with the files that were discovered."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, Protocol

from engram_graph.domain import limits
from engram_graph.domain.errors import EngramError
from engram_graph.sources.discovery import Discovery
from engram_graph.sources.files import read_markdown
from engram_graph.sources.trees import Key

Status = Literal["created", "updated", "unchanged", "empty", "skipped", "pruned", "failed"]

# Small enough that ingestion starts while later files are still being sent.
_BATCH_FILES = 100
_POLL_SECONDS = 0.1


@dataclass(frozen=True, slots=True)
class Outcome:
    """What became of one path."""

    path: Path
    status: Status
    article_id: str | None = None
    reason: str | None = None
    ingesting: bool = False


@dataclass(frozen=True, slots=True)
class Document:
    """A file's key and text."""

    key: Key
    path: Path
    content: str


class Library(Protocol):
    """One owner's articles, whether reached over HTTP or from inside the service."""

    def sync(self, documents: Sequence[Document]) -> list[Outcome]:
        """Store each document, and give the outcomes in order."""

    def ingested(self, article_ids: Sequence[str]) -> dict[str, str | None]:
        """The articles whose ingestion has ended, each with the reason if it failed."""

    def articles_under(self, prefix: Key) -> Iterable[tuple[str, str]]:
        """The id and file path of each active article whose key begins so."""

    def retire(self, article_id: str) -> None:
        """Take an article out of recall, reversibly."""


def sync_files(
    found: Discovery, library: Library, *, prune: bool, on_file: Callable[[], None] = lambda: None
) -> list[Outcome]:
    """Sync every file, wait for ingestion, and then prune; `on_file` hears of each file done."""
    outcomes = [Outcome(path, "failed", reason=why) for path, why in found.failures.items()]
    outcomes += [Outcome(path, "skipped", reason=why) for path, why in found.skipped.items()]
    for outcome in _after_ingestion(_send(found, library), library):
        outcomes.append(outcome)
        on_file()
    if prune:
        outcomes += _prune(found, library, outcomes)
    return sorted(outcomes, key=lambda outcome: outcome.path)


def _send(found: Discovery, library: Library) -> Iterator[Outcome]:
    batch: list[Document] = []
    size = 0
    for key, path in found.files.items():
        try:
            content = read_markdown(path)
        except EngramError as error:
            yield Outcome(path, "failed", reason=str(error))
            continue
        if len(batch) == _BATCH_FILES or size + len(content) > limits.BATCH_CHARACTERS:
            yield from library.sync(batch)
            batch, size = [], 0
        batch.append(Document(key, path, content))
        size += len(content)
    if batch:
        yield from library.sync(batch)


def _after_ingestion(outcomes: Iterable[Outcome], library: Library) -> Iterator[Outcome]:
    waiting: dict[str, Outcome] = {}
    for outcome in outcomes:
        if outcome.ingesting and outcome.article_id:
            waiting[outcome.article_id] = outcome
        else:
            yield outcome
    while waiting:
        ended = library.ingested(list(waiting)[:_BATCH_FILES])
        for article_id, failure in ended.items():
            outcome = replace(waiting.pop(article_id), ingesting=False)
            yield replace(outcome, status="failed", reason=failure) if failure else outcome
        if waiting and len(ended) < _BATCH_FILES:
            time.sleep(_POLL_SECONDS)


def _prune(found: Discovery, library: Library, outcomes: list[Outcome]) -> list[Outcome]:
    """Retire the articles whose file is gone, ignored, emptied or keyed anew."""
    unknown = {o.path for o in outcomes if o.status in ("failed", "skipped")}
    emptied = {o.path for o in outcomes if o.status == "empty"}
    gone: dict[str, Path] = {}
    for area in found.areas:
        for article_id, file_path in library.articles_under(area.key):
            path = area.locate(file_path)
            if path is None or not unknown.isdisjoint([path, *path.parents]):
                continue
            if path in emptied or Key(area.key.repository, file_path) not in found.files:
                gone[article_id] = path
    for article_id in gone:
        library.retire(article_id)
    return [Outcome(path, "pruned", article_id) for article_id, path in gone.items()]
