"""Opens what a connector reads, as Markdown files keyed by their path from its top."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from engram_graph.domain.errors import InvalidError
from engram_graph.features.connectors.allowed import allowed_folder, allowed_remote, for_workspace
from engram_graph.features.connectors.git import clone
from engram_graph.settings import Settings
from engram_graph.sources.discovery import Discovery
from engram_graph.sources.trees import Key

Kind = Literal["folder", "git"]


@dataclass(frozen=True, slots=True)
class Source:
    """What a connector reads."""

    workspace_id: str
    kind: Kind
    location: str
    branch: str | None
    subdirectory: str | None

    def allowed(self, settings: Settings) -> str:
        """Return the real folder or the address to clone, if the operator allows it."""
        if self.kind == "git":
            remotes = for_workspace(settings.connector_remotes, self.workspace_id)
            return allowed_remote(self.location, remotes)
        roots = for_workspace(settings.connector_roots, self.workspace_id)
        return str(allowed_folder(self.location, roots))


@dataclass(frozen=True, slots=True)
class Opened:
    """A source's files, which last until its block ends."""

    top: Path
    found: Discovery
    commit: str | None


@contextmanager
def opened(source: Source, settings: Settings, repository: str) -> Iterator[Opened]:
    """Find a source's files. One that is missing, unreadable or empty is an error."""
    place = source.allowed(settings)
    if source.kind == "folder":
        yield Opened(Path(place), _discover(Path(place), source, repository), None)
        return
    with TemporaryDirectory(prefix="engram-connector-") as scratch:
        checkout = Path(os.path.realpath(scratch))
        commit = clone(place, source.branch, checkout)
        top = Path(os.path.realpath(checkout / (source.subdirectory or "")))
        if not top.is_relative_to(checkout):
            raise InvalidError("The subdirectory is a link that leaves the repository. Remove it.")
        yield Opened(top, _discover(top, source, repository), commit)


def _discover(top: Path, source: Source, repository: str) -> Discovery:
    name = source.subdirectory or source.location
    # Discovery would take a name that does not exist for a glob.
    if not os.path.isdir(top):  # noqa: PTH112 (pathlib's raises where permission is lacking)
        raise InvalidError(f"{name} is missing, or is no folder. Put it back.")
    # All of a clone is tracked, whatever its ignore rules say.
    found = Discovery([str(top)], honour_ignores=source.kind == "folder")
    if cause := found.failures.get(top):
        raise InvalidError(f"{name} cannot be read: {cause}")
    if top in found.skipped:
        raise InvalidError(f"{name} is ignored by git's rules. Change the .gitignore above it.")
    # A volume that failed to mount looks like a folder whose files were all deleted.
    if not found.files:
        raise InvalidError(
            f"{name} holds no Markdown files. If that is meant, use delete_connector(retire=true)."
        )
    paths = found.files.values()
    found.files = {Key(repository, path.relative_to(top).as_posix()): path for path in paths}
    found.areas = {Key(repository, "."): [(top, None)]}
    return found
