"""Brings a library of articles into step with the files that were discovered."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any, Literal, Protocol

from engram_graph.domain import limits
from engram_graph.domain.errors import EngramError
from engram_graph.sources.discovery import Discovery
from engram_graph.sources.files import read_markdown
from engram_graph.sources.trees import Key

Status = Literal["created", "updated", "unchanged", "empty", "skipped", "pruned", "failed"]

# Small enough that ingestion starts while later files are still being sent.
BATCH_FILES = 100
_POLL_SECONDS = 0.1
_UNDER_WAY = ("queued", "parsing", "extracting")


@dataclass(frozen=True, slots=True)
class Outcome:
    """What became of one path."""

    path: Path
    status: Status
    article_id: str | None = None
    reason: str | None = None
    ingestion: str | None = None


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

    def articles(self, **filters: Any) -> Iterable[dict[str, Any]]:
        """Every article that `list_articles` gives for these arguments."""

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
        if len(batch) == BATCH_FILES or size + len(content) > limits.BATCH_CHARACTERS:
            yield from library.sync(batch)
            batch, size = [], 0
        batch.append(Document(key, path, content))
        size += len(content)
    if batch:
        yield from library.sync(batch)


def _after_ingestion(outcomes: Iterable[Outcome], library: Library) -> Iterator[Outcome]:
    waiting: dict[str, Outcome] = {}
    for outcome in outcomes:
        if outcome.ingestion in _UNDER_WAY and outcome.article_id:
            waiting[outcome.article_id] = outcome
        else:
            yield outcome
    asked = BATCH_FILES
    while waiting:
        ids = list(islice(waiting, asked))
        articles = {a["article_id"]: a for a in library.articles(article_ids=ids)}
        ended = [id for id in ids if articles.get(id, {}).get("ingestion") not in _UNDER_WAY]
        yield from (_ended(waiting.pop(id), articles.get(id)) for id in ended)
        # Jobs end in about the order sent, so watching the oldest article spares the database.
        asked = BATCH_FILES if ended else 1
        if not ended:
            time.sleep(_POLL_SECONDS)


def _ended(outcome: Outcome, article: dict[str, Any] | None) -> Outcome:
    if article and article["ingestion"] == "complete":
        return replace(outcome, ingestion="complete")
    cause = article["ingestion_error"] if article else "It was forgotten or purged meanwhile."
    return replace(outcome, status="failed", reason=f"Ingestion did not finish: {cause}")


def _prune(found: Discovery, library: Library, outcomes: list[Outcome]) -> list[Outcome]:
    """Retire the articles whose file is gone, ignored, emptied or keyed anew."""
    unknown = {o.path for o in outcomes if o.status in ("failed", "skipped")}
    emptied = {o.path for o in outcomes if o.status == "empty"}
    pruned = []
    for repository in {key.repository for key in found.areas}:
        for article in list(library.articles(repository=repository)):
            key = Key(repository, article["file_path"])
            path = found.locate(key)
            if path is None or not unknown.isdisjoint([path, *path.parents]):
                continue
            if path in emptied or key not in found.files:
                library.retire(article["article_id"])
                pruned.append(Outcome(path, "pruned", article["article_id"]))
    return pruned
