"""Turns the judge's verdicts on texts into rulings on notes, which know more than their text."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations

from engram_graph.features.contradictions.nomination import StoredNote
from engram_graph.language.judge.lanes import IN_SERIES, Judge, Lane
from engram_graph.language.judge.terms import read_wording

_MOST_QUESTIONS = 2


@dataclass(frozen=True, slots=True)
class Ruling:
    """What is to become of an old note, on account of a new one."""

    old: StoredNote
    new: StoredNote
    lane: Lane
    reason: str


def rule_on(judge: Judge, groups: Iterable[tuple[StoredNote, list[StoredNote]]]) -> list[Ruling]:
    """Rule on each new note's nominees. A note is retired by the first that replaced it."""
    retirements: dict[str, Ruling] = {}
    reviews: list[Ruling] = []
    in_series: set[str] = set()
    for new, olds in groups:
        rulings = _rule(judge, new, [old for old in olds if old.id not in retirements])
        in_series.update(
            id for r in rulings if r.reason == IN_SERIES.reason for id in (r.old.id, r.new.id)
        )
        retired = [ruling for ruling in rulings if ruling.lane is Lane.RETIRE]
        # The job of a note in between may be slower than this one.
        in_order = sorted((ruling.old for ruling in retired), key=lambda note: note.said_at)
        between = [
            r for old, later in combinations(in_order, 2) for r in _rule(judge, later, [old])
        ]
        for ruling in (*between, *retired):
            if ruling.lane is Lane.RETIRE:
                retirements.setdefault(ruling.old.id, ruling)
        reviews += [ruling for ruling in rulings if ruling.lane is Lane.REVIEW][:_MOST_QUESTIONS]
    standing = [r for r in reviews if not {r.old.id, r.new.id} & retirements.keys()]
    # The first notes of a series look like a conflict until the later ones have been seen.
    return [*retirements.values(), *(r for r in standing if not {r.old.id, r.new.id} <= in_series)]


def _rule(judge: Judge, new: StoredNote, olds: list[StoredNote]) -> list[Ruling]:
    olds = [old for old in olds if new.id not in old.settled_with and not _filed_apart(old, new)]

    def may_ask(place: int) -> bool:
        return not all(_own_headings(olds[place], new))

    verdicts = judge.weigh_all([old.text for old in olds], new.text, may_ask)
    rulings = []
    for place, (old, verdict) in enumerate(zip(olds, verdicts, strict=True)):
        if verdict.lane is Lane.RETIRE and (guard := protection(old, new)):
            rulings.append(Ruling(old, new, Lane.REVIEW, f"{verdict.reason}, but {guard}"))
        elif verdict.lane is not Lane.REVIEW or may_ask(place):
            rulings.append(Ruling(old, new, verdict.lane, verdict.reason))
    return rulings


def protection(old: StoredNote, new: StoredNote) -> str | None:
    """Say why only its owner may retire the old note, whatever the two texts say."""
    if old.is_fact:
        return "the old note is a confirmed FACT"
    if (old.owner_id, old.author_id) != (new.owner_id, new.author_id):
        return "the notes have different authors"
    if old.is_dated or new.is_dated:
        return "one of the notes is a dated episode"
    if (old.project_id, old.context_id) != (new.project_id, new.context_id):
        return "the notes were written in different places"
    if any(_own_headings(old, new)) or all(_own(old.tags, new.tags)):
        return "their titles, entities or tags differ"
    return None


def _filed_apart(old: StoredNote, new: StoredNote) -> bool:
    """Tell whether the notes were filed under different things, which their text may leave out."""
    projects = {old.project_id, new.project_id}
    if len(projects - {None}) == 2:
        return True
    if not (old.title or old.entities) or not (new.title or new.entities):
        return False
    return all(_own_headings(old, new, names_only=True))


def _own_headings(old: StoredNote, new: StoredNote, *, names_only: bool = False) -> list[set[str]]:
    """Return the words of each note's title and entities that neither text nor the other has."""
    headings = []
    for note in (old, new):
        title = [term for term in read_wording(note.title).terms if term.has_content]
        keys = {term.key for term in title if term.is_code or not names_only}
        headings.append(keys.union(*(read_wording(name).keys for name in note.entities)))
    if not any(headings):
        return headings
    said = read_wording(old.text).keys | read_wording(new.text).keys
    # A title may spell `billing-api` as `Billing API`.
    said |= read_wording(f"{old.text} {new.text}".replace("-", " ").replace("_", " ")).keys
    return [own - said for own in _own(*headings)]


def _own(one: Iterable[str], other: Iterable[str]) -> list[set[str]]:
    return [set(one) - set(other), set(other) - set(one)]
