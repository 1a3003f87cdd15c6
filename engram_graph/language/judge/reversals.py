"""Evidence that a new note says the opposite of an old one, in otherwise the same words."""

from engram_graph.language.judge import lexicon
from engram_graph.language.judge.claims import Claim, Form
from engram_graph.language.judge.clauses import Part
from engram_graph.language.judge.differences import (
    Evidence,
    keys,
    limiting_remarks,
    same_parties,
)
from engram_graph.language.judge.single_valued import is_list_entry
from engram_graph.language.judge.stems import stem
from engram_graph.language.judge.terms import Term


def reversal(old: Claim, new: Claim) -> Evidence | None:
    """Say how the claim was turned round, if a negation or an opposite is all that differs."""
    if is_list_entry(old):
        return None
    before, after = _said(old), _said(new)
    gone = [term for term in before if term.key not in keys(after) | keys(new.remarks)]
    come = [term for term in after if term.key not in keys(before)]
    if not (keys(gone) & old.kind_words and keys(come) & new.kind_words):
        gone = [term for term in gone if term.key not in old.kind_words]
        come = [term for term in come if term.key not in new.kind_words]
    if keys(old.remarks) - keys(new.remarks) or limiting_remarks(new) - keys(old.remarks):
        return None
    if keys(before) & lexicon.VAGUE or not same_parties(old, new) or not _same_links(old, new):
        return None
    if not gone and not come and old.is_negated != new.is_negated:
        return Evidence("the new note says the opposite", new.clause.verb.key in lexicon.STOPS)
    if len(gone) != 1 or len(come) != 1 or old.is_negated or new.is_negated:
        return None
    if are_opposites(gone[0], come[0]) and _is_state(old, gone[0]) and _is_state(new, come[0]):
        short, long = sorted((gone[0].word, come[0].word), key=len)
        is_certain = long in (f"un{short}", f"non-{short}")
        return Evidence(f"the new note says the opposite of “{gone[0].text}”", is_certain)
    return None


def _said(claim: Claim) -> list[Term]:
    """Return the content of the main clause and its conditions, less what negates it."""
    stopped = claim.is_negated and claim.clause.verb.key in lexicon.STOPS
    terms = [*claim.topic, *claim.value.content, *([] if stopped else [claim.clause.verb])]
    conditions = [t for p in claim.clause.having(Part.LEAD, Part.CONDITION) for t in p.terms]
    return [
        term
        for term in terms
        if term.has_content
        and (not claim.is_negated or term.word not in lexicon.NEGATIONS or term in conditions)
    ]


def _same_links(old: Claim, new: Claim) -> bool:
    """Tell `ships to Oslo` from `ships in Oslo`."""
    before, after = (
        {phrase.content[-1].key: phrase.link for phrase in claim.clause.having(Part.COMPLEMENT)}
        for claim in (old, new)
    )
    shared = before.keys() & after.keys()
    return old.verb != new.verb or all(before[key] == after[key] for key in shared)


def are_opposites(one: Term, other: Term) -> bool:
    """Tell whether two words name opposite states."""
    first, second = one.key, other.key
    if any(
        (first in yes and second in no) or (first in no and second in yes)
        for yes, no in lexicon.OPPOSITES
    ):
        return True
    short, long = sorted((one.word, other.word), key=len)
    start, hyphen, rest = short.rpartition("-")
    return len(rest) > 3 and any(
        stem(long) in (stem(prefix + short), start + hyphen + prefix + rest)
        for prefix in lexicon.NEGATIVE_PREFIXES
    )


def _is_state(claim: Claim, term: Term) -> bool:
    """Tell whether the word says how the subject is, and not which thing or act is meant."""
    if any(helper.word in ("can", "may") for helper in claim.clause.helpers):
        return False
    if term == claim.clause.verb:
        return claim.is_passive or term.key in lexicon.STANDING or term.word.endswith("ed")
    complements = claim.clause.having(Part.COMPLEMENT)
    if claim.form is Form.ROLE or not complements or term not in complements[0].terms:
        return False
    if claim.verb in ("be", "prefer", "set"):
        return complements[0].link in ("", "to")
    alone = complements[0].content == [term] and not complements[0].link
    return alone and claim.verb not in lexicon.MANY_VALUES
