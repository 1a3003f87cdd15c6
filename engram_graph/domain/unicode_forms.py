"""Unicode normalisation in linear time."""

import re
import unicodedata
from typing import Literal

# Python sorts a run of accents in quadratic time, and holds the interpreter's lock meanwhile.
# Nothing joins an ASCII character to what precedes it, so a cut before one changes nothing.
_PIECE = re.compile(r".{1,1000}(?![^\x00-\x7f])|.{1,1000}", re.DOTALL)


def normalised(form: Literal["NFC", "NFKC"], text: str) -> str:
    """Return the text in a normal form."""
    if unicodedata.is_normalized(form, text):
        return text
    return "".join(unicodedata.normalize(form, piece) for piece in _PIECE.findall(text))
