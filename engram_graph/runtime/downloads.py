"""Downloads files of known SHA-256 sums, several at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.pool import ThreadPool
from pathlib import Path
from types import SimpleNamespace

from engram_graph.domain.errors import UnavailableError
from engram_graph.runtime.progress import download_bar

_CONNECTIONS = 8
_SILENCE_SECONDS = 120
_CHUNK_BYTES = 1 << 16


@dataclass(frozen=True, slots=True)
class Download:
    """A file to fetch, and what it must turn out to be."""

    url: str
    sha256: str
    size: int

    @property
    def filename(self) -> str:
        return self.url.rpartition("/")[2]


def download_all(what: str, downloads: list[Download], folder: Path) -> None:
    """Leave exactly these files in the folder, keeping those that an earlier try finished."""
    # Unlike an executor's, this pool's threads do not hold up Ctrl-C on a stalled connection.
    with (
        download_bar(what, sum(download.size for download in downloads)) as advance,
        ThreadPool(_CONNECTIONS) as pool,
    ):
        fetched = set(pool.imap_unordered(lambda one: _fetch(one, folder, advance), downloads))
    for leftover in set(folder.iterdir()) - fetched:
        leftover.unlink()


def download_failed(what: str, cause: object) -> UnavailableError:
    """Word a failed download."""
    return UnavailableError(
        f"Could not download {what}: {str(cause).rstrip('.')}. Check the network and start again; "
        "finished downloads are kept."
    )


def _fetch(download: Download, folder: Path, advance: Callable[[int], None]) -> Path:
    # Only a first start pays for this import.
    import pooch

    pooch.get_logger().setLevel("WARNING")
    counted = 0

    def count(arrived: int) -> None:
        nonlocal counted
        arrived = min(arrived, download.size - counted)
        counted += arrived
        advance(arrived)

    bar = SimpleNamespace(update=count, reset=lambda: None, close=lambda: None)
    downloader = pooch.HTTPDownloader(bar, _CHUNK_BYTES, timeout=_SILENCE_SECONDS)
    known_hash = f"sha256:{download.sha256}"
    try:
        pooch.retrieve(download.url, known_hash, download.filename, folder, downloader=downloader)
    except OSError as error:
        raise download_failed(download.filename, error) from error
    except ValueError as error:
        raise download_failed(download.filename, "it has the wrong SHA-256 sum") from error
    count(download.size)
    return folder / download.filename
