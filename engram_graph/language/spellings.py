"""Finds where a text spells a name that is known only by its key."""

import re
from functools import lru_cache

from engram_graph.domain.names import entity_key
from engram_graph.domain.unicode_forms import normalised
from engram_graph.language.words import UNSPACED

_JOINS = rf"[^\W{UNSPACED}]"
# Words are not joined across the end of a sentence.
_SEPARATOR = r"(?:[^\w.!?;]|_){1,4}"


def find_spelling(key: str, text: str) -> str | None:
    """Return the first whole phrase with this key: `worker` is not found in `worker-1`."""
    for match in _pattern(key).finditer(normalised("NFKC", text)):
        if entity_key(match[0]) == key:
            return " ".join(match[0].split())
    return None


@lru_cache(maxsize=4_096)
def _pattern(key: str) -> re.Pattern[str]:
    words = ("['’]?".join(map(re.escape, word)) for word in key.split("-"))
    before = rf"(?<!{_JOINS})(?<!{_JOINS}[-./])" if re.match(rf"{_JOINS}|\.", key) else ""
    after = rf"(?![-./]?{_JOINS}|[+#])" if re.match(rf"{_JOINS}|[+#]", key[-1]) else ""
    return re.compile(before + _SEPARATOR.join(words) + after, re.IGNORECASE)
