"""What the operator lets connectors read. Asked on every run, as settings and links can change."""

import os
import re
from pathlib import Path

from engram_graph.domain.errors import ForbiddenError, InvalidError

# No escapes, queries, passwords, dot segments or leading dashes: with those gone, a remote that
# begins with an allowed one is below it for git, ssh and the server alike.
_WORD = r"(?!\.+(?:/|\Z))[\w.~][\w.~+-]*"
_HOST = r"\w[\w.-]*"
_REMOTE = re.compile(
    rf"(?:(?:https?://|ssh://(?:{_WORD}@)?){_HOST}(?::\d+)?/|{_WORD}@{_HOST}:/?)"
    rf"{_WORD}(?:/{_WORD})*/?",
    re.ASCII,
)


def for_workspace(entries: list[str], workspace_id: str) -> list[str]:
    """Fill in the placeholder with which an operator gives each workspace its own place."""
    return [entry.replace("{workspace_id}", workspace_id) for entry in entries]


def allowed_folder(location: str, roots: list[str]) -> Path:
    """Return the real folder at a location, if it is under a root."""
    if not location.startswith("/") or "\0" in location:
        raise InvalidError("location: must be an absolute path on the service's machine.")
    folder = Path(os.path.realpath(location))
    # Before asking whether it exists, which is not the caller's to learn.
    if not any(folder.is_relative_to(os.path.realpath(root)) for root in roots):
        raise ForbiddenError(
            f"{location} is not under a folder that connectors may read. "
            "The operator can add one to ENGRAM_CONNECTOR_ROOTS."
        )
    return folder


def allowed_remote(location: str, remotes: list[str]) -> str:
    """Return the address to clone, if the operator lists it or, on a network, a parent of it."""
    if location.startswith(("/", "file:///")):
        # Only by exact name: a repository below a folder could point git anywhere on the disk.
        listed = [_local(remote) for remote in remotes if remote.startswith(("/", "file:///"))]
        if _local(location) in listed:
            return Path(_local(location)).as_uri()
    elif not _REMOTE.fullmatch(location):
        raise InvalidError(
            "location: must be a git address such as https://host/team/docs.git or "
            "git@host:team/docs.git, or an absolute path, with no password or token in it."
        )
    elif any(_stem(location).startswith(_stem(remote)) for remote in remotes):
        return location
    raise ForbiddenError(
        f"{location} is not a remote that connectors may fetch. "
        "The operator can add it to ENGRAM_CONNECTOR_REMOTES."
    )


def _local(address: str) -> str:
    return address.removeprefix("file://").rstrip("/")


def _stem(address: str) -> str:
    return address.rstrip("/").removesuffix(".git") + "/"
