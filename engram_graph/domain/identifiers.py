"""Fresh ids, and ids that follow from what they stand for."""

import hashlib
import json

from ulid import ULID


def new_id(prefix: str) -> str:
    """Return an id that sorts by the time it was made."""
    return f"{prefix}_{ULID()}"


def digest(*parts: str | int | None) -> str:
    """Return a short key for these parts, safe to index however long they are.

    It ends in a digit so that Lucene's analyzer neither stems nor drops it: a dropped filter
    token would open the fence.
    """
    return hashlib.blake2b(json.dumps(parts).encode(), digest_size=12).hexdigest() + "0"
