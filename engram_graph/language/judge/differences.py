"""Where two claims agree, and where they part."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from engram_graph.language.judge import lexicon
from engram_graph.language.judge.claims import Claim, Form
from engram_graph.language.judge.clauses import Part
from engram_graph.language.judge.terms import Term
from engram_graph.language.judge.values import Relation, relate

_SCOPING_LINKS = lexicon.BOUNDING_LINKS - {"via"} | {"for"}


@dataclass(frozen=True, slots=True)
class Evidence:
    """Why the grammar says that the old note no longer holds."""

    reason: str
    """It quotes only the old note, on which it is kept: the new one may yet be purged."""
    is_certain: bool = False
    """Whether it needs no second opinion: numbers differ, or the new note names the old value."""


def keys(terms: Iterable[Term]) -> set[str]:
    """Return the keys of the terms that have content."""
    return {term.key for term in terms if term.has_content}


def differing_values(old: Claim, new: Claim) -> tuple[list[Term], list[Term]]:
    """Return the terms of each value that the other lacks."""
    before, after = old.value.content, new.value.content
    return (
        [term for term in before if not any(same_term(term, other) for other in after)],
        [term for term in after if not any(same_term(term, other) for other in before)],
    )


def focus_on_difference(old: Claim, new: Claim) -> tuple[Claim, Claim]:
    """Where the values agree and one later phrase differs, take that phrase for the value."""
    if any(differing_values(old, new)) or old.verb != new.verb or old.form is not Form.STATEMENT:
        return old, new
    # What follows a value that is complete in itself says where it holds: `is 5 s in staging`.
    if old.verb == "be" or old.value.link or any(term.value for term in old.value.terms):
        return old, new
    before = [
        phrase
        for phrase in old.complements
        if keys(phrase.terms) - keys(new.topic + new.value.terms)
    ]
    after = [
        phrase
        for phrase in new.complements
        if keys(phrase.terms) - keys(old.topic + old.value.terms)
    ]
    if len(before) == len(after) == 1 and not {before[0].link, after[0].link} & _SCOPING_LINKS:
        return old.with_value(before[0]), new.with_value(after[0])
    return old, new


def same_term(one: Term, other: Term) -> bool:
    """Tell whether two terms are one word, or one value."""
    return one.key == other.key or relation(one, other) is Relation.SAME


def relation(one: Term, other: Term) -> Relation:
    """Compare two terms as values."""
    return relate(one.value, other.value) if one.value and other.value else Relation.UNKNOWN


def may_be_one_name(gone: list[Term], come: list[Term]) -> bool:
    """Tell whether one may be the other's short form or its parent: `PG`, `k8s`, `tools/`."""
    spelt = ("".join(term.word for term in terms).lstrip("@#") for terms in (gone, come))
    short, long = sorted(spelt, key=len)
    if long.startswith(short) and not short[-1:].isdigit():
        return True
    if len(short) == 3 and short[1].isdigit():
        short = short[::2]
    letters = iter(long)
    return short.isalpha() and short[0] == long[0] and all(letter in letters for letter in short)


def role_words(claim: Claim) -> set[str]:
    """Return `own` for `owns` and `is owned by`, to match the noun in `the owner is`."""
    if (claim.verb, claim.value.link) == ("assign", "to"):
        return {"assign"}
    stated = claim.form is Form.ROLE or claim.value.link == "by"
    return {claim.verb} & lexicon.ROLES if stated else set()


def same_topic(old: Claim, new: Claim, old_extra: set[str], new_extra: set[str]) -> bool:
    """Tell whether the new note is about all that the old one is, and nothing narrower."""
    before = keys(old.topic) | keys(old.remarks) | role_words(old) | old_extra
    after = keys(new.topic) | role_words(new) | new_extra
    if new.verb in lexicon.HANDOVERS:
        after |= before & lexicon.HOLDERS
    if not (after or new.former) or (before | after) & lexicon.VAGUE or not same_parties(old, new):
        return False
    lost, narrowed = before - after - keys(new.remarks), (after | limiting_remarks(new)) - before
    return not (lost and narrowed) and lost <= old.kind_words and narrowed <= new.kind_words


def limiting_remarks(claim: Claim) -> set[str]:
    """Return the keys of what follows the main clause, unless it only gives news or a reason."""
    remarks = claim.remarks
    words = [term.word for term in remarks]
    is_news = claim.form is Form.CHANGE or claim.wording.announces_change
    if not remarks or not (is_news or words[0] == "because"):
        return keys(remarks)
    limits = "(" in words or keys(remarks) & (lexicon.RESERVATIONS | lexicon.HEDGES)
    opens_with_link = words[1] in lexicon.PLAIN_LINKS | lexicon.BOUNDING_LINKS
    return keys(remarks) if limits or opens_with_link else set()


def same_parties(old: Claim, new: Claim) -> bool:
    """Tell `A calls B` from `B calls A`, and `Dan` from `Dane`, which have the same keys."""
    if _spelt_apart(old, new):
        return False
    if new.form is Form.CHANGE:
        return True
    if _sources(old) != _sources(new):
        return False
    parallel = (old.verb, old.form, old.is_passive) == (new.verb, new.form, new.is_passive)
    objects = [
        keys(t for p in c.clause.having(Part.COMPLEMENT) for t in p.terms) for c in (old, new)
    ]
    crossed = (keys(old.subject) - objects[0]) & objects[1] and (
        keys(new.subject) - objects[1]
    ) & objects[0]
    return not (parallel and crossed)


def _spelt_apart(old: Claim, new: Claim) -> bool:
    before, after = (
        {t.key: t.word for t in claim.wording.terms if t.text.istitle() and not t.value}
        for claim in (old, new)
    )
    return any(before[key] != after[key] for key in before.keys() & after.keys())


def _sources(claim: Claim) -> set[str]:
    terms = [term for term in claim.wording.terms if term.word not in lexicon.DETERMINERS]
    return {after.key for term, after in pairwise(terms) if term.word == "from"}
