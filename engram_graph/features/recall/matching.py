"""How well each candidate matches the query on its own."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from engram_graph.domain.instants import SECOND, to_microseconds
from engram_graph.domain.names import entity_key
from engram_graph.features.recall.evidence import FEW, Candidate, Seed
from engram_graph.features.recall.question import Name, Question
from engram_graph.language.embedding import Vectors, from_sketches
from engram_graph.language.entities import title_names
from engram_graph.language.terms import terms_of
from engram_graph.language.words import is_identifier

Values = NDArray[np.float64]
Signals = dict[str, Values]

_DAY = 86_400 * SECOND
_TELLS_TIME = re.compile(
    r" (?:yesterday|to(?:day|morrow|night)|ago|last|next|recent|"
    r"sinc|\d{4}|week(?:end)?|month|year) "
)


class Match:
    """The query, set against a non-empty pool of candidates."""

    def __init__(
        self, question: Question, seeds: Sequence[Seed], candidates: Sequence[Candidate]
    ) -> None:
        self.question = question
        self.candidates = candidates
        self.vectors = from_sketches([candidate.sketch for candidate in candidates])
        self._texts = [f" {candidate.terms} " for candidate in candidates]
        self.lengths = np.array([text.count(" ") - 1 for text in self._texts], dtype=np.float64)
        padded = [f" {term} " for term in question.terms]
        counts = np.array([[text.count(term) for term in padded] for text in self._texts], float)
        self.holds = counts > 0
        # Rarity is counted in the pool, not the index, whose counts take in others' memories.
        rarity = np.log1p((len(candidates) + 1) / (self.holds.sum(axis=0) + 1))
        self.term_shares: Values = rarity / (rarity.sum() or 1)
        self._share_of = dict(zip(question.terms, self.term_shares.tolist(), strict=True))
        damping = 0.4 + 0.2 * self.lengths / self.lengths.mean()
        self.term_matches: Values = counts / (counts + damping[:, None])
        self.coverage: Values = self.holds @ self.term_shares
        # When no candidate has much of the query, it is a paraphrase and shared words are chance.
        self.trust_in_words = float(np.clip((self.coverage.max() - 0.3) / 0.3, 0, 1))
        self.seeds = _outermost(question, seeds)
        self.proper_seeds = [seed for seed in self.seeds if _is_proper(question, seed)]
        self.names_code = any(is_identifier(seed.name) for seed in self.proper_seeds)
        self.about, self.names = self._naming()

    def signals(self, meaning: Vectors, remainder: Vectors) -> Signals:
        """Measure each candidate, given vectors for the query and for its unanswered part."""
        return {
            "meaning": (self.vectors @ meaning).astype(np.float64),
            "remainder": (self.vectors @ remainder).astype(np.float64),
            "words": self.trust_in_words * (self.term_matches @ self.term_shares),
            "phrases": self.trust_in_words * self._phrases(),
            "about": self.about,
            "names": self.names,
            "hub": self._hubs(),
            "title": self._titles(),
            "date": self._dates(),
            "tells_when": self.trust_in_words * self._tells_when(),
            "asks": np.array([candidate.asks for candidate in self.candidates], dtype=np.float64),
            "substance": np.log1p(np.minimum(self.lengths, 40)) / np.log1p(40),
        }

    def beyond(self, lead: int) -> Signals:
        """Measure what each candidate adds to the one that matches best by itself."""
        new_words = (self.term_matches * ~self.holds[lead]) @ self.term_shares
        # The remainder is by design what the lead lacks, which should not count against it.
        is_lead = (np.arange(len(self.candidates)) == lead).astype(np.float64)
        return {"remainder_words": self.trust_in_words * new_words, "lead": is_lead}

    def _naming(self) -> tuple[Values, Values]:
        """Give whether each is about a name in the query, and the share of them that it has."""
        about = np.zeros(len(self.candidates))
        named: dict[str, Values] = {}
        for seed in self.proper_seeds:
            is_about = np.array([seed.entity_id in c.about_ids for c in self.candidates], float)
            about = np.maximum(about, is_about)
            has = np.maximum(is_about, self._has_phrase(terms_of(seed.name)))
            named[seed.name_id] = np.maximum(has, named.get(seed.name_id, 0))
        return about, sum(named.values(), np.zeros_like(about)) / (len(named) or 1)

    def hub_names(self) -> list[Name]:
        """Give the names in the query that many passages are about."""
        return [self.question.names[s.name_id] for s in self.proper_seeds if s.about > FEW]

    def _hubs(self) -> Values:
        """Make up for a hub's name being left out of the query's vector."""
        # In a session or article, a mere mention is often a greeting or a passing reference.
        in_strand = np.array([candidate.strand is not None for candidate in self.candidates])
        named = np.where(in_strand, (self.about + self.names) / 2, self.names)
        return named * bool(self.hub_names())

    def _has_phrase(self, terms: Sequence[str]) -> Values:
        phrase = f" {' '.join(terms)} "
        return np.array([phrase in text for text in self._texts], dtype=np.float64)

    def _phrases(self) -> Values:
        total = np.zeros(len(self.candidates))
        for pair in self.question.pairs:
            total += self._has_phrase(pair) * min(self._share_of[term] for term in pair)
        return total

    def _titles(self) -> Values:
        """Give the root of the share of the query that is each candidate's title."""
        seeds = {seed.entity_id: seed for seed in self.seeds}
        shares = np.zeros(len(self.candidates))
        for row, candidate in enumerate(self.candidates):
            for seed in (seeds[id] for id in candidate.about_ids if id in seeds):
                if is_title(candidate, seed.name):
                    terms = set(self.question.names[seed.name_id].terms)
                    shares[row] = max(shares[row], sum(self._share_of.get(t, 0) for t in terms))
        return np.sqrt(shares)

    def _dates(self) -> Values:
        nearness = np.zeros(len(self.candidates))
        if self.question.periods:
            occurred = np.array([c.occurred_at for c in self.candidates], dtype=np.float64)
            for period in self.question.periods:
                # Events are told for a week afterwards, and announced a day or two before.
                late = (occurred - to_microseconds(period.end) + _DAY / 2) / (7 * _DAY)
                early = (to_microseconds(period.start) - occurred) / (2 * _DAY)
                nearness = np.fmax(nearness, np.exp(-np.maximum(np.maximum(late, early), 0)))
        return nearness

    def _tells_when(self) -> Values:
        if not self.question.asks_when:
            return np.zeros(len(self.candidates))
        return np.array([_TELLS_TIME.search(text) is not None for text in self._texts], float)


def is_title(candidate: Candidate, name: str) -> bool:
    """Tell whether a candidate's title stands for this name."""
    return bool(candidate.title) and entity_key(name) in _title_keys(candidate.title)


@lru_cache(maxsize=1_000)
def _title_keys(title: str) -> set[str]:
    return {entity_key(name) for name in title_names(title)}


def _outermost(question: Question, seeds: Sequence[Seed]) -> list[Seed]:
    """Drop each seed that is only part of a longer name that something is about."""
    whole = [question.names[seed.name_id] for seed in seeds if seed.about]

    def is_part(name: Name) -> bool:
        return any(w is not name and w.start <= name.start and name.end <= w.end for w in whole)

    return [seed for seed in seeds if not is_part(question.names[seed.name_id])]


def _is_proper(question: Question, seed: Seed) -> bool:
    """Tell a name from an ordinary phrase, by how the query and the passages write it."""
    name = question.names[seed.name_id]
    if is_identifier(seed.name) or is_identifier(name.text):
        return True
    if name.start > 0 and not question.text.islower():
        return not name.text.islower()
    # Without capitals in the query to go by, one word could be any title's "Best" or "Way".
    return not seed.name.islower() and (seed.about > 0 or len(name.terms) > 1)
