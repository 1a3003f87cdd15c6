"""Guesses a note's class and kind from the way it opens, in microseconds and with no model."""

import re
from typing import Literal

# What a note is shows in its first sentence, and a bound keeps a long text as cheap as a short one.
_HEAD_CHARACTERS = 300
_CODE_SPAN = re.compile(r"`[^`\n]+`")
_MARKUP = re.compile(r"^(?:[\s>#*_+•-]|\d+[.)]\s|\[[ xX]\])+|\*+")
_SENTENCE = re.compile(r".*?(?:[.!?](?=\s|$)|\n\s*\n|$)", re.DOTALL)

_PAST = r"""(?:(?!embed\b)\w*[^e\W]ed|had|was|were|been|saw|seen|got|went|came|did|done
    |made|knew|known|felt|thought|heard|found|took|gave|told|said|met|ran|kept|forgot|wrote)"""
_COMMAND = rf"""
    (?:please\ )?
    (?: (?:always|never)\ (?!(?:mind|again|before|have|a|an|the|in|on|so|too|up)\b)
          (?!(?:{_PAST}|\w{{3,}}ing|\w*[^su\W]s)\b)
      | (?:do\ not|don't)\ (?!(?:know|worry|think\ so)\b)
      | (?:avoid|prefer|ensure|make\ sure|be\ sure\ to|remember\ to)\b
      | (?:only\ )?use\ (?!(?:of|cases?)\b)
    )"""
# These open a report too, as nouns, so they count only if a word that generalises comes before
# any sign of another verb.
_HABIT = r"""
    (?:run|keep|put|write|add|set|pin|call|check|name|wrap|pass|return|store|log|test|commit|tag
      |review|document|validate|treat|squash|rebase|deploy|update|bump|ask)
    \ (?!\d)(?:(?!\b(?:is|are|was|were|has|had|did|does|failed|passed)\b).)*
    \b(?:before|every|each|always|never|only|whenever|instead\ of|rather\ than|not|under)\b
"""
_CONDITION = r"(?:when|whenever|if|before|after|for|in|on|while|unless)\ [^,]{1,120},\ "
_DIRECTIVE = re.compile(
    rf"""(?:rule|convention|policy|guideline)\s*:
    | (?:(?:note|important|warning|remember|gotcha|lesson)\s*:\s*)?
      (?:{_CONDITION})?(?:{_COMMAND}|{_HABIT})
    | (?:we|our\ team|the\ team)\ (?:always|never)\ (?!(?:{_PAST}|have)\b)
    """,
    re.VERBOSE,
)
_OBLIGATION = re.compile(
    r"""\b(?: (?:must|shall)(?:n't)?\ (?!have\ (?:been|\w+ed)\b|feel\b|say\b|admit\b)
            | should(?:n't|\ not|\ always|\ never|\ only)\b
            | (?:is|are)\ (?:not\ allowed|forbidden|prohibited|mandatory)\b )""",
    re.VERBOSE,
)
# Talk, reports and guesses use the same modal verbs as rules do.
_NARRATIVE = re.compile(
    r"""\b(?:i|my|me|he|she|his|her|was|were|said|says)\b | ["“(!] (?<!\w\()
    | ^(?:that|it|this|they|you)\ must\ be\b | ^\w+:\ """,
    re.VERBOSE,
)

_KINDS = {
    "bug-root-cause": r"root cause|(?:fail\w*|flak\w+|crash\w*|bug|broke\w*)\b.* "
    r"(?:because|caused by|due to)",
    "convention-deviation": r"deviates? from|unlike (?:the rest|every other|the other)"
    r"|exception to the",
    "preference": r"prefers?|preference",
    "gotcha": r"gotcha|beware|watch out|pitfall|flaky|silently",
}
_RULE_KINDS = {
    "constraint": r"must|shall|at most|at least|not allowed|forbidden|prohibited|mandatory",
    "gotcha": r"never|avoid|do not|don't",
}
_KIND_CUES, _RULE_KIND_CUES = (
    [(kind, re.compile(rf"\b(?:{cue})\b")) for kind, cue in kinds.items()]
    for kinds in (_KINDS, _RULE_KINDS)
)


def infer_class(text: str) -> Literal["OBSERVATION", "RULE"]:
    """Call a text a RULE if it opens by telling its reader what to do."""
    sentence = _first_sentence(text)
    if sentence.endswith("?"):
        return "OBSERVATION"
    obliges = _OBLIGATION.search(sentence) and not _NARRATIVE.search(sentence)
    return "RULE" if obliges or _DIRECTIVE.match(sentence) else "OBSERVATION"


def infer_kind(text: str, is_rule: bool) -> str | None:
    """Name what sort of lesson a text is; an observation with no sign of one has no kind."""
    sentence = _first_sentence(text)
    cues = _KIND_CUES + _RULE_KIND_CUES if is_rule else _KIND_CUES
    found = (kind for kind, cue in cues if cue.search(sentence))
    return next(found, "convention" if is_rule else None)


def _first_sentence(text: str) -> str:
    head = _MARKUP.sub("", _CODE_SPAN.sub("code", text.lstrip()[:_HEAD_CHARACTERS]))
    sentence = _SENTENCE.findall(head)[0]
    return " ".join(sentence.lower().replace("’", "'").split())
