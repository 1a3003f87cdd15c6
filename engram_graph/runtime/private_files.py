"""Files and folders that only their owner may read."""

import os
from pathlib import Path
from tempfile import NamedTemporaryFile

from engram_graph.domain.errors import InvalidError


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
