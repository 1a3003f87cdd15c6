"""Files and folders that only their owner may read."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryDirectory

from engram_graph.domain.errors import ConflictError, InvalidError


def make_private_folder(folder: Path) -> None:
    """Create the folder, closed to other users."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A folder that already holds files may have other uses, so it keeps its mode.
        if folder.stat().st_uid == os.getuid() and not any(folder.iterdir()):
            folder.chmod(0o700)
    except OSError as error:
        raise InvalidError(
            f"Cannot use the folder {folder}: {error.strerror}. Choose a folder of your own."
        ) from error


def write_private(path: Path, text: str) -> None:
    """Replace the file in one step, with mode 0600 from its first byte."""
    with NamedTemporaryFile("w", encoding="utf-8", dir=path.parent, delete=False) as draft:
        draft.write(text)
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(path)


@contextmanager
def new_private(path: Path, *, folder: bool = False) -> Iterator[Path]:
    """Yield an empty file or folder, which takes this unused name if the block completes."""
    if os.path.lexists(path):
        raise ConflictError(f"{path} exists, and is not overwritten. Choose another name.")
    try:
        with TemporaryDirectory(prefix=".engram-partial-", dir=path.parent) as scratch:
            draft = Path(scratch, "draft")
            if folder:
                draft.mkdir(0o700)
            else:
                draft.touch(0o600)
            yield draft
            flush_to_disk(draft)
            if os.path.lexists(path):
                raise ConflictError(f"{path} has appeared meanwhile. Choose another name.")
            draft.rename(path)
    except OSError as error:
        raise InvalidError(f"Cannot write {path}: {error.strerror}.") from error


def flush_to_disk(path: Path) -> None:
    """Make a file, or a folder with all that is in it, survive a power cut."""
    for each in (*path.rglob("*"), path):
        descriptor = os.open(each, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
