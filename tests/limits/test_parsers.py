"""A seeded sample of what `ENGRAM_TEST_EXAMPLES=20000` tries at length."""

import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.limits.parsers import PARSERS, PIECES

EXAMPLES = int(os.environ.get("ENGRAM_TEST_EXAMPLES", 40))

piece = st.sampled_from(PIECES)
phrase = st.lists(piece | piece.map("{} ".format) | st.text(max_size=3), max_size=12).map("".join)
run = st.builds(lambda text, times: text * times, phrase, st.sampled_from([1, 1, 1, 3, 30, 300]))
texts = st.lists(run, min_size=1, max_size=3).map("".join)


@pytest.mark.parametrize("name", PARSERS)
@settings(
    max_examples=EXAMPLES,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
@given(text=texts)
def test_any_text_is_read_soundly_or_refused(name, text):
    PARSERS[name](text)
