"""How well each candidate matches the query on its own."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from engram_graph.features.recall.evidence import FEW, Candidate, Seed, Signals, Values
from engram_graph.features.recall.naming import is_proper, is_title, outermost
from engram_graph.features.recall.question import Name, Question
from engram_graph.features.recall.timing import date_nearness, tells_when
from engram_graph.language.embedding import Vectors, from_sketches
from engram_graph.language.terms import terms_of
from engram_graph.language.words import is_identifier

_TWINS = 0.97


class Match:
    """The query, set against a non-empty pool of candidates."""

    def __init__(
        self, question: Question, seeds: Sequence[Seed], candidates: Sequence[Candidate]
    ) -> None:
        self.question = question
        self.candidates = candidates
        self.vectors = from_sketches([candidate.sketch for candidate in candidates])
        self._columns = {term: column for column, term in enumerate(question.terms)}
        self.lengths = np.array([c.terms.count(" ") + 1 for c in candidates], dtype=np.float64)
        counts = self._count_terms()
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
        self.seeds = outermost(question, seeds)
        self.proper_seeds = [seed for seed in self.seeds if is_proper(question, seed)]
        self.names_code = any(is_identifier(seed.name) for seed in self.proper_seeds)
        self.about, self.names = self._naming()

    def signals(self, meaning: Vectors, remainder: Vectors) -> Signals:
        """Measure each candidate, given vectors for the query and for its unanswered part."""
        return {
            "meaning": (self.vectors @ meaning).astype(np.float64),
            "remainder": (self.vectors @ remainder).astype(np.float64),
            **self._literal_signals,
        }

    def beyond(self, lead: int) -> Signals:
        """Measure what each candidate adds to the one that matches best by itself."""
        new_words = (self.term_matches * ~self.holds[lead]) @ self.term_shares
        # The remainder is by design what the lead lacks, which should not count against it.
        # Nor against its twin, or the two would no longer tie.
        same_words = (self.holds == self.holds[lead]).all(axis=1)
        is_lead = (same_words & (self.vectors @ self.vectors[lead] > _TWINS)).astype(np.float64)
        return {"remainder_words": self.trust_in_words * new_words, "lead": is_lead}

    @cached_property
    def _literal_signals(self) -> Signals:
        return {
            "words": self.trust_in_words * (self.term_matches @ self.term_shares),
            "phrases": self.trust_in_words * self._phrases(),
            "about": self.about,
            "names": self.names,
            "hub": self._hubs(),
            "title": self._titles(),
            "date": date_nearness(self.question, self.candidates),
            "tells_when": self.trust_in_words * tells_when(self.question, self.candidates),
            "asks": np.array([candidate.asks for candidate in self.candidates], dtype=np.float64),
            "substance": np.log1p(np.minimum(self.lengths, 40)) / np.log1p(40),
        }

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

    def _count_terms(self) -> Values:
        columns, width = self._columns, len(self._columns)
        cells = [
            row * width + columns[term]
            for row, candidate in enumerate(self.candidates)
            for term in filter(columns.__contains__, candidate.terms.split())
        ]
        counts = np.bincount(np.array(cells, np.intp), minlength=len(self.candidates) * width)
        return counts.reshape(len(self.candidates), width).astype(np.float64)

    def _has_phrase(self, terms: Sequence[str]) -> Values:
        phrase = f" {' '.join(terms)} "
        asked = [self._columns[term] for term in terms if term in self._columns]
        found = np.zeros(len(self.candidates))
        for row in np.flatnonzero(self.holds[:, asked].all(axis=1)).tolist():
            found[row] = phrase in f" {self.candidates[row].terms} "
        return found

    def _phrases(self) -> Values:
        total = np.zeros(len(self.candidates))
        for pair in self.question.pairs if self.trust_in_words else ():
            total += self._has_phrase(pair) * min(self._share_of[term] for term in pair)
        return total

    def _titles(self) -> Values:
        """Give the root of the share of the query that is each candidate's title."""
        seeds = {seed.entity_id: seed for seed in self.seeds}
        shares = np.zeros(len(self.candidates))
        for row, candidate in enumerate(self.candidates):
            for id in candidate.about_ids:
                if (seed := seeds.get(id)) and is_title(candidate, seed.name):
                    terms = set(self.question.names[seed.name_id].terms)
                    shares[row] = max(shares[row], sum(self._share_of.get(t, 0) for t in terms))
        return np.sqrt(shares)
