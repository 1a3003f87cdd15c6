"""Files and folders that only their owner may read."""

import os
from pathlib import Path
from tempfile import NamedTemporaryFile

from engram_graph.domain.errors import InvalidError


def make_private_folder(folder: Path) -> None:
    """Create the folder if need be, and close it to other users."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.chmod(0o700)
    except OSError as error:
        raise InvalidError(
            f"Cannot use {folder} as a store: {error.strerror}. Choose a folder of your own."
        ) from error


def write_private(path: Path, text: str) -> None:
    """Replace the file in one step, with mode 0600 from its first byte."""
    with NamedTemporaryFile("w", encoding="utf-8", dir=path.parent, delete=False) as draft:
        draft.write(text)
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(path)
