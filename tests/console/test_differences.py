from hypothesis import given, settings
from hypothesis import strategies as st

from engram_graph.console.differences import differences

TEXTS = st.text("ab .\né<", max_size=40)


def side(pieces, without):
    return "".join(text for kind, text in pieces if kind != without)


@settings(derandomize=True, deadline=None)
@given(TEXTS, TEXTS)
def test_the_pieces_make_up_both_texts(old, new):
    pieces = differences(old, new)
    assert (side(pieces, "added"), side(pieces, "removed")) == (old, new)


def test_a_changed_word_stands_out_in_a_long_text():
    filler = "One more line.\n" * 5_000
    pieces = differences(f"{filler}Wait 20 s.{filler}", f"{filler}Wait 60 s.{filler}")
    assert [p for p in pieces if p[0] != "same"] == [("removed", "20"), ("added", "60")]
    assert len(side(pieces, "added")) < 2_000


def test_long_texts_with_nothing_in_common_are_shown_whole():
    old, new = "a\n" * 50_000, "b\n" * 50_000
    assert differences(old, new) == [("removed", old), ("added", new)]
