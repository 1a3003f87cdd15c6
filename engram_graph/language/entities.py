"""The entities that a passage names, and which of them it is about."""

import re
from collections.abc import Iterator, Sequence

from engram_graph.domain.limits import NAME_CHARACTERS
from engram_graph.domain.names import entity_key
from engram_graph.domain.passages import Mention, Passage
from engram_graph.language.phrases import find_phrases
from engram_graph.language.tagging import Word
from engram_graph.language.words import is_identifier, is_stop_word, split_words

_FOUND_PER_PASSAGE = 80
_LABEL_WORDS = 10
# What follows these narrows a title, as in "Mercury (planet)" or "Billing: on-call guide".
_QUALIFIER = re.compile(r" \(|[,:] | [-–—|] ")


def find_mentions(passage: Passage, words: Sequence[Word]) -> list[Mention]:
    """Give each entity once, in its first spelling, with the declared ones first."""
    mentions: dict[str, Mention] = {}

    def add(name: str, about: bool) -> None:
        key = entity_key(name) if len(name) <= NAME_CHARACTERS else ""
        known = mentions.get(key)
        if key and (known is None or (about and not known.about)):
            mentions[key] = Mention(key, known.name if known else " ".join(name.split()), about)

    for name in passage.subjects:
        add(name, True)
    for name in passage.names:
        add(name, False)
    full = len(mentions) + _FOUND_PER_PASSAGE
    for name, about in _found_names(passage, words):
        if len(mentions) >= full:
            break
        if name.isupper() or not is_stop_word(name):
            add(name, about)
    return list(mentions.values())


def title_names(title: str) -> list[str]:
    """Give the names that a title stands for: itself, and itself without qualifier or article."""
    names = [title, _QUALIFIER.split(title, maxsplit=1)[0]]
    short = [name for name in names if name.count(" ") < _LABEL_WORDS]
    return list(dict.fromkeys(form for name in short for form in (name, name.removeprefix("The "))))


def _found_names(passage: Passage, words: Sequence[Word]) -> Iterator[tuple[str, bool]]:
    for name in _label_names(passage.title):
        yield name, True
    for depth, heading in enumerate(passage.headings, start=1):
        # A heading of one plain word, such as "Overview", is structure and names nothing.
        if not heading.isalpha() or is_identifier(heading) or heading.isupper():
            for name in _label_names(heading):
                yield name, depth == len(passage.headings)
    for phrase in find_phrases(passage.text, words):
        # Under a title, a subject such as "the tool" only points back at it.
        if not (
            passage.title and phrase.subject and phrase.text.isalpha() and phrase.text.islower()
        ):
            yield phrase.text, phrase.subject


def _label_names(label: str) -> Iterator[str]:
    """Yield the names that a title or heading stands for, and the code in it."""
    yield from title_names(label)
    yield from (match[0] for match in split_words(label) if is_identifier(match[0]))
