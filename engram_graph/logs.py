"""The service's log: one JSON object a line, with no memory's text and no secret in it."""

import json
import logging
import threading
import traceback
from collections.abc import Iterator
from datetime import UTC, datetime

# Other libraries put the request that they could not handle into their messages.
_DISCREET = ("engram_graph", "uvicorn")


def start_logging(level: str) -> None:
    """Send every record, warning and uncaught failure of a thread to standard error."""
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("engram_graph").setLevel(level.upper())
    logging.captureWarnings(True)
    threading.excepthook = lambda failure: logging.getLogger(__name__).error(
        "A thread failed", exc_info=failure.exc_value
    )


class JsonLines(logging.Formatter):
    """Writes a record, and what it was given as `extra={"fields": ...}`."""

    def format(self, record: logging.LogRecord) -> str:
        """Return one line."""
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage().strip()
            if record.name.startswith(_DISCREET)
            else f"Logged at {record.pathname}:{record.lineno}",
            **getattr(record, "fields", {}),
        }
        if record.exc_info and record.exc_info[1]:
            line["errors"] = list(_causes(record.exc_info[1], set()))
        return json.dumps(line)


def _causes(error: BaseException, seen: set[int]) -> Iterator[dict[str, object]]:
    """Say what was raised and where. An exception's own text may quote whatever it choked on."""
    seen.add(id(error))
    described: dict[str, object] = {"type": type(error).__qualname__}
    # Neo4j's status code, or the system's words for an errno.
    if isinstance(code := getattr(error, "code", None) or getattr(error, "strerror", None), str):
        described["code"] = code
    frames = traceback.extract_tb(error.__traceback__)
    yield described | {"stack": [f"{f.filename}:{f.lineno} {f.name}" for f in frames]}
    members = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    for cause in (*members, error.__cause__ or error.__context__):
        if cause and id(cause) not in seen:
            yield from _causes(cause, seen)
