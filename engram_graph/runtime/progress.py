"""Progress bars for downloads, which may run in several threads at once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock

from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TransferSpeedColumn

# A terminal has room for one live display, so every download shares this one.
_bars = Progress(
    "{task.description}",
    BarColumn(),
    DownloadColumn(),
    TransferSpeedColumn(),
    console=Console(stderr=True),
    transient=True,
)
_changing = Lock()


@contextmanager
def download_bar(what: str, total_bytes: int) -> Iterator[Callable[[int], None]]:
    """Announce a download, and yield the function that counts newly arrived bytes."""
    with _changing:
        _bars.console.out(f"Downloading {what} ({total_bytes / 1e6:.0f} MB)", highlight=False)
        task = _bars.add_task(what, total=total_bytes)
        if _bars.console.is_terminal:
            _bars.start()

    def advance(count: int) -> None:
        with _changing:
            # A download's threads can outlive its bar after Ctrl-C.
            if task in _bars.task_ids:
                _bars.advance(task, count)

    try:
        yield advance
    finally:
        with _changing:
            _bars.remove_task(task)
            if not _bars.task_ids and _bars.live.is_started:
                _bars.stop()
