"""Aliases that a text states outright."""

import re
from collections.abc import Iterator, Sequence

from engram_graph.domain.names import entity_key
from engram_graph.domain.passages import Alias, Mention
from engram_graph.language.words import is_stop_word, split_words

_ACRONYM = re.compile(r"\(([A-Z][A-Za-z]?[A-Z]{1,7})s?\)")
_KNOWN_AS = re.compile(
    r"\b(?:also (?:known as|called|referred to as)|known internally as|a\.k\.a\.?|aka|short for)"
    r"[ :]+(?:the )?"
)
_BEFORE_KNOWN_AS = re.compile(r"(?: (?:is|are|was|which is))?$")
_PUNCTUATION = " ,(`*\"“”'"
_WINDOW = 120


def find_aliases(text: str, mentions: Sequence[Mention]) -> list[Alias]:
    """Find "Full Name (FN)" and "X, also known as Y"."""
    stated = [*_acronyms(text), *_known_as(text, {mention.key for mention in mentions})]
    return [
        alias
        for alias in dict.fromkeys(stated)
        if entity_key(alias.alias) not in ("", entity_key(alias.name))
    ]


def _acronyms(text: str) -> Iterator[Alias]:
    for match in _ACRONYM.finditer(text):
        before = text[max(0, match.start() - _WINDOW) : match.start()].rstrip(" *`")
        initials = ""
        for word in reversed(list(re.finditer(r"[^\s-]+", before))):
            if not word[0].isalpha():
                break
            wanted = match[1].lower().removesuffix(initials)[-1:]
            if word[0][0].lower() == wanted:
                initials = wanted + initials
            elif not (initials and is_stop_word(word[0])):
                break
            if initials == match[1].lower():
                yield Alias(alias=match[1], name=before[word.start() :])
                break


def _known_as(text: str, keys: set[str]) -> Iterator[Alias]:
    for match in _KNOWN_AS.finditer(text):
        before = text[max(0, match.start() - _WINDOW) : match.start()].rstrip(_PUNCTUATION)
        before = _BEFORE_KNOWN_AS.sub("", before, count=1).rstrip(_PUNCTUATION)
        after = text[match.end() : match.end() + _WINDOW].lstrip(_PUNCTUATION)
        names = [
            before[word.start() :]
            for word in split_words(before)
            if word[0][-1].isalnum() and word[0].lower() != "the"
        ]
        aliases = [after[: word.end()] for word in split_words(after)]
        name = next((name for name in names if entity_key(name) in keys), None)
        alias = _longest_alias(aliases, keys)
        if name and alias:
            yield Alias(alias=alias, name=name)


def _longest_alias(openings: Sequence[str], keys: set[str]) -> str | None:
    """Choose the longest opening that is a name, or else a single word that stands alone."""
    named = [text for text in openings if entity_key(text) in keys]
    if named:
        return max(named, key=lambda text: len(entity_key(text)))
    stands_alone = len(openings) == 1 or (len(openings) > 1 and not openings[1][-1].isalnum())
    return openings[0] if stands_alone and not is_stop_word(openings[0]) else None
