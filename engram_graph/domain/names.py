"""Entity keys: the one rule for when two spellings are the same name."""

import hashlib
import re
import unicodedata

from engram_graph.domain.unicode_forms import normalised

ENTITY_ID = re.compile(r"ent_[0-9a-f]{20}")

_APOSTROPHES = re.compile("['’ʼ]")
# A dot or slash belongs to a name inside it (`main.py`), a dot also before it (`.env`), and a
# plus or hash after it (`C++`, `C#`).
_WORD = re.compile(r"(?:(?<![^ ])\.)?[^ ./+#]+(?:[./]+[^ ./+#]+)*(?:[+#]+(?![^ ./]))?")
_ASCII_SEPARATOR = re.compile(r"[^a-z0-9./+#\x80-\U0010ffff]")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")


def entity_key(name: str) -> str:
    """Normalise case and separators, or give "" if the name has no letter or digit."""
    folded = _APOSTROPHES.sub("", normalised("NFKC", name).casefold())
    spaced = _NOT_ASCII.sub(_letter_or_space, _ASCII_SEPARATOR.sub(" ", folded))
    return "-".join(_WORD.findall(spaced))


def entity_id(workspace_id: str, key: str) -> str:
    """Derive an entity's id, so that a name resolves without a look-up."""
    return "ent_" + hashlib.blake2b(f"{workspace_id}\n{key}".encode(), digest_size=10).hexdigest()


def _letter_or_space(match: re.Match[str]) -> str:
    # Marks are kept because scripts such as Devanagari write their vowels with them.
    return match[0] if unicodedata.category(match[0])[0] in "LMN" else " "
