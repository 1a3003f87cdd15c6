"""Reads one source file as text."""

import io
import stat
from pathlib import Path

from engram_graph.domain import limits
from engram_graph.domain.errors import InvalidError, TooLargeError


def read_markdown(path: Path) -> str:
    """Read a UTF-8 file, or say why it cannot be an article."""
    try:
        str(path).encode()
        details = path.stat()
        if not stat.S_ISREG(details.st_mode):
            raise InvalidError("It is not a regular file. Remove or rename it.")
        if details.st_size > limits.FILE_BYTES:
            raise TooLargeError(f"It is over {limits.FILE_BYTES:,} bytes. Split it.")
        return decode_markdown(path.read_bytes())
    except OSError as error:
        raise InvalidError(f"{error.strerror}. Check the file and its permissions.") from None
    except UnicodeEncodeError:
        raise InvalidError("Its name is not UTF-8. Rename it.") from None


def decode_markdown(data: bytes) -> str:
    """Return a file's text, or say why it cannot be an article."""
    try:
        text = io.TextIOWrapper(io.BytesIO(data), "utf-8-sig").read()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InvalidError(f"Line {line} is not UTF-8. Save the file as UTF-8.") from None
    if "\0" in text:
        raise InvalidError("It holds NUL bytes, so it is binary or UTF-16. Save it as UTF-8.")
    if len(text) > limits.ARTICLE_CHARACTERS:
        raise TooLargeError(f"It is over {limits.ARTICLE_CHARACTERS:,} characters. Split it.")
    return text
