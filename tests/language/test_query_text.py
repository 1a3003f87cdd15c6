from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engram_graph.language.periods import find_periods
from engram_graph.language.terms import terms_of

WEDNESDAY = datetime(2026, 3, 4, 15, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("on 2 May, 2024", ("2024-05-02", "2024-05-03")),
        ("on Aug 15th", ("2025-08-15", "2025-08-16")),
        ("in february", ("2026-02-01", "2026-03-01")),
        ("2025-12", ("2025-12-01", "2026-01-01")),
        ("yesterday", ("2026-03-03", "2026-03-04")),
        ("last week", ("2026-02-23", "2026-03-02")),
        ("last month", ("2026-02-01", "2026-03-01")),
    ],
)
def test_a_date_is_read_as_its_latest_meaning(text, days):
    latest = find_periods(f"What broke {text}?", WEDNESDAY)[0]
    assert (str(latest.start.date()), str(latest.end.date())) == days


@pytest.mark.parametrize("text", ["May I deploy?", "Ask April.", "31 February 2025", "port 8080"])
def test_what_only_looks_like_a_date_is_not_one(text):
    assert find_periods(text, WEDNESDAY) == []


def test_forms_of_a_word_share_a_term():
    assert terms_of("Who won the Cafés?") == terms_of("winning cafe")
    assert len({*terms_of("C"), *terms_of("C++"), *terms_of("C#")}) == 3


@settings(derandomize=True, max_examples=300)
@given(st.text())
def test_no_term_holds_a_space_or_lucene_syntax(text):
    for term in terms_of(text):
        assert term.split() == [term]
        assert not set(term) & set('+-&|!(){}[]^"~*?:\\/')
