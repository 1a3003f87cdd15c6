"""Short stand-ins for a text in a packet, and the lines of one that say what is left to do."""

import re
from collections.abc import Iterator

LINE_CHARACTERS = 180

_UNFINISHED = re.compile(
    r"\b(?:next|blocked|blockers?|remaining|remains? to|pending|to-?do|unfinished|unresolved"
    r"|not yet|still (?:needs?|open|to)|waiting (?:on|for)|follow[- ]up)\b(?!\.\w| to the\b)",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_BULLET = re.compile(r"(?:[-*•]|\d{1,3}[.)])\s+")


def one_line(text: str, most: int = LINE_CHARACTERS) -> str:
    """Return the text on one line of at most this many characters."""
    line = " ".join(text.split())
    return line if len(line) <= most else line[: most - 1].rstrip() + "…"


def first_line(text: str) -> str:
    """Return a preview of the first line that is not blank."""
    return one_line(text.lstrip().partition("\n")[0])


def open_loops(text: str) -> Iterator[str]:
    """Yield each line that speaks of unfinished work, or what stands under such a heading."""
    heading, listed = "", False
    for line in filter(None, map(str.strip, text.splitlines())):
        bullet = _BULLET.match(line)
        is_heading = line.startswith("#") or line.endswith((":", ":**"))
        if heading and (bullet or not (listed or is_heading)):
            listed = True
            yield one_line(f"{heading}: {line[bullet.end() if bullet else 0 :]}")
        elif is_heading:
            heading, listed = line.strip("#*: ") if _UNFINISHED.search(line) else "", False
        else:
            heading = ""
            parts = [line] if len(line) <= LINE_CHARACTERS else _SENTENCE_END.split(line)
            yield from (one_line(part) for part in parts if _UNFINISHED.search(part))
