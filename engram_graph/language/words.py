"""Splitting text into words, with identifiers, paths and versions kept whole."""

import re

from spacy.lang.en.stop_words import STOP_WORDS

# Scripts written without spaces are split from the Latin names that they surround.
UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_LETTERS = rf"(?:[^\W{UNSPACED}]|[\u0300-\u036f\u0900-\u0963\u0981-\u0dff])+"
_TOKEN = re.compile(
    rf"""
    ['’](?:s|m|d|re|ve|ll)\b
    | (?:(?<![\w.])\.(?=[^\W\d]))?
      {_LETTERS}(?:(?:[-./@&]|::|://|:(?=\d)|['’](?!(?:s|m|d|re|ve|ll)\b)){_LETTERS})*
      (?:(?:\+\+|\#)(?!\w))?
    | [{UNSPACED}]+
    | \n
    | \S
    """,
    re.VERBOSE,
)
_CAMEL_HUMP = re.compile(r"[a-z][A-Z]|[A-Z]{2}[a-z]{2}")
_QUANTITY = re.compile(r"[\d.,:/-]+[^\W\d_]{0,5}(?:[-/].*)?")
_VERSION_OR_ADDRESS = re.compile(r"\d+(?:\.\d+){2,3}(?:[-:/].+)?")
_CODE_MARK = re.compile(r"[_\d@+#]|::|^\.|\w\.\w\w|\w\w\.\w|/.*/")
_PARTICIPLE = re.compile(r"[^e]ed$|^(?:known|born|old|driven|like|friendly)$")
_WORD_PREFIXES = frozenset(["anti", "co", "e", "ex", "mid", "non", "self", "semi", "so", "well"])


def split_words(text: str) -> list[re.Match[str]]:
    """Find the words, line ends and punctuation marks of a text."""
    return list(_TOKEN.finditer(text))


def is_stop_word(word: str) -> bool:
    """Tell whether a word is too common in English to say what a text is about."""
    return word.lower() in STOP_WORDS


def is_identifier(word: str) -> bool:
    """Tell whether a word is spelt as code, a path, a host, a version or an error code is."""
    if len(word) < 2:
        return False
    if word.isalpha():
        return _CAMEL_HUMP.search(word) is not None
    if _VERSION_OR_ADDRESS.fullmatch(word):
        return True
    if _QUANTITY.fullmatch(word):
        return False
    return bool(_CODE_MARK.search(word) or _CAMEL_HUMP.search(word)) or _is_slug(word)


def _is_slug(word: str) -> bool:
    """Tell `billing-api` from `well-known`, `follow-up` and `cloud-based`."""
    first, *rest = word.lower().split("-")
    if not rest or first in _WORD_PREFIXES:
        return False
    return not (is_stop_word(first) or is_stop_word(rest[-1]) or _PARTICIPLE.search(rest[-1]))
