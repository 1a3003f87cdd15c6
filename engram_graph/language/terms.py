"""Search terms: the stems that passages are indexed by and queries are matched with."""

import re
import unicodedata
from functools import lru_cache

import Stemmer

from engram_graph.domain.unicode_forms import normalised
from engram_graph.language.words import UNSPACED

_FUNCTION_WORDS = """
    a about also am an and any are as at be been being but by can could d did do does doing done
    for from had has have having he her here him his how i if in into is it its just ll m may me
    might must my no not of on or our re s shall she should so some t than that the their them then
    there these they this those to too us ve very was we were what when where which who whom whose
    why will with would you your
"""
# A stemmer only trims endings, so "Who won?" would miss "win".
_IRREGULAR_FORMS = """
    become:became begin:began:begun break:broke:broken bring:brought build:built buy:bought
    catch:caught child:children choose:chose:chosen come:came draw:drew:drawn drive:drove:driven
    eat:ate:eaten feel:felt find:found fly:flew:flown forget:forgot:forgotten freeze:froze:frozen
    get:got:gotten give:gave:given go:goes:went:gone grow:grew:grown hear:heard hide:hid:hidden
    hold:held keep:kept know:knew:known lead:led lose:lost make:made man:men meet:met pay:paid
    run:ran say:said see:saw:seen sell:sold send:sent sing:sang:sung speak:spoke:spoken spend:spent
    take:took:taken teach:taught tell:told think:thought throw:threw:thrown win:won woman:women
    write:wrote:written
"""
_SKIPPED = frozenset(_FUNCTION_WORDS.split())
_BASE_FORMS = {
    form: forms.split(":")[0] for forms in _IRREGULAR_FORMS.split() for form in forms.split(":")
}
_WORD = re.compile(
    rf"[{UNSPACED}]+|(?:[^\W_{UNSPACED}]|[\u0900-\u0963\u0981-\u0dff])+(?:(?:\+\+|#)(?!\w))?"
)
_UNSPACED_RUN = re.compile(f"[{UNSPACED}]")
_CAMEL_JOINT = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD_CHARACTERS = 64


def terms_of(text: str) -> list[str]:
    """Give a text's terms in order. None holds a character that Lucene's syntax gives a meaning."""
    plain = normalised("NFKC", text)
    terms: list[str] = []
    for word in _WORD.findall(plain):
        if _UNSPACED_RUN.match(word):
            # Without spaces to go by, every pair of characters stands for a word.
            terms += [word[start : start + 2] for start in range(max(1, len(word) - 1))]
        else:
            terms += _word_terms(word[:_WORD_CHARACTERS])
    return terms


@lru_cache(maxsize=50_000)
def _word_terms(word: str) -> tuple[str, ...]:
    parts = _CAMEL_JOINT.split(word)
    # The whole word too, so that "github" finds "GitHub".
    spellings = parts if len(parts) == 1 else [*parts, word]
    kept = [s for s in spellings if s.lower() not in _SKIPPED or s in ("IT", "US", "WHO")]
    folded = [_fold(spelling) for spelling in kept]
    # A stemmer has state, so threads cannot share one.
    stems = Stemmer.Stemmer("english", 0).stemWords([_BASE_FORMS.get(f, f) for f in folded])
    return tuple(stem for stem in stems if stem)


def _fold(word: str) -> str:
    unaccented = _ACCENTS.sub("", unicodedata.normalize("NFD", word.casefold()))
    return unaccented.replace("++", "pp").replace("#", "sharp")
