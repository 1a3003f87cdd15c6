"""One key for the forms of a word."""

import re
from functools import lru_cache

# Inflections only: a stemmer that also strips derivations takes `production` for `product`.
_INFLECTION = re.compile(r"(?<=\w\w)(?:ies|ied|y)$|(?<=\w{3})(?:ing|ed|es|e)$|(?<=\w[^su])s$")
_DOUBLED_END = re.compile(r"([^aeiou])\1$")
_SAME_WORD = {
    form: word
    for word, forms in {
        "be": "am is are was were been being",
        "have": "has had having",
        "do": "does did",
        "use": "used using",
        "go": "goes went gone",
        "keep": "kept",
        "build": "built",
        "write": "wrote written",
        "lead": "led leader",
        "hold": "held",
        "hide": "hidden",
        "take": "took taken",
        "send": "sent",
        "pay": "paid",
        "run": "ran",
        "own": "owner owners ownership",
        "manage": "manager",
        "assign": "assignee",
        "require": "need needs needed",
        "allow": "permit permits permitted",
        "maximum": "max",
        "minimum": "min",
        "production": "prod",
        "development": "dev",
        "database": "db",
        "repository": "repo",
        "colour": "color",
        "favourite": "favorite",
    }.items()
    for form in forms.split()
}


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """Return the key that a word shares with its other forms."""
    word = word.lower()
    word = _SAME_WORD.get(word, word)
    if not word.isalpha():
        return word
    bare = _INFLECTION.sub("", word)
    if word.endswith("ings"):
        bare = _INFLECTION.sub("", bare)
    return _DOUBLED_END.sub(r"\1", bare) if len(bare) > 3 else bare


def stems(text: str) -> frozenset[str]:
    """Return the keys of the words, which are separated by white space."""
    return frozenset(map(stem, text.split()))


def words(text: str) -> frozenset[str]:
    """Return the words as they are written."""
    return frozenset(text.split())
