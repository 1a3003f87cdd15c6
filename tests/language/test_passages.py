"""Splitting Markdown into passages."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engram_graph.language.passages import LONGEST, SHORTEST, split_passages

SENTENCE = "The kiln cools slowly overnight before anyone opens it. "
PIECES = ["# A\n", "## B\n", "\n", "\r\n", "\r", "```\n", "- x\n", "> ", "    ", "|a|b|\n|-|-|\n"]


def without_spaces(text):
    return "".join(text.split())


def test_a_short_note_is_one_unchanged_passage():
    note = "  # Heading\r\n\r\n" + SENTENCE * 20 + "\n\n## Another\n"
    assert [passage.text for passage in split_passages(note, "")] == [note]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(
        st.tuples(st.sampled_from([*PIECES, SENTENCE, "窯"]) | st.text(), st.integers(1, 90)),
        max_size=25,
    )
)
def test_no_text_is_dropped_and_no_passage_is_long(runs):
    text = "".join(piece * count for piece, count in runs)
    passages = [passage.text for passage in split_passages(text, "")]
    assert without_spaces("".join(passages)) == without_spaces(text)
    assert all(passage.strip() for passage in passages)
    assert len(passages) == 1 or all(len(passage) <= LONGEST + SHORTEST for passage in passages)


def test_each_section_carries_its_heading_trail_without_the_title():
    body = SENTENCE * 10
    text = f"# Kilns\n## Firing\n### `Bisque`\n{body}\n### Glaze\n{body}\n\nCooling\n---\n{body}"
    assert [passage.headings for passage in split_passages(text, "kilns")] == [
        ("Firing", "Bisque"),
        ("Firing", "Glaze"),
        ("Cooling",),
    ]


@pytest.mark.parametrize(
    "block",
    [
        "```sh\n" + "# not a heading\n\nkiln --vent\n" * 38 + "```",
        "| cone | heat |\n|---|---|\n" + "| six | high. Very high |\n" * 40 + "| end | end |",
        "- Load the shelf. Close the lid.\n" * 33 + "- Wait.",
    ],
)
def test_a_block_that_fits_is_kept_whole(block):
    text = f"{SENTENCE * 12}\n\n## Steps\n\nDo this:\n\n{block}\n\n{SENTENCE * 12}"
    assert any(block in passage.text for passage in split_passages(text, ""))


@pytest.mark.parametrize(
    ("sentence", "end"), [(SENTENCE, "."), ("窯は一晩かけて冷まします。", "。")]
)
def test_a_long_paragraph_is_cut_between_sentences(sentence, end):
    passages = split_passages(sentence * 300, "")
    assert len(passages) > 2
    assert all(passage.text.endswith(end) for passage in passages)


def test_wiki_links_and_code_spans_are_names_except_in_code_blocks():
    text = (
        "See [[Glaze Room|the room]], [[窯#温度]] and ![[photo.png]]. Call `fireKiln()`, "
        "not `kiln --off now` or `42`.\n\n```sh\nif [[ready]]; then echo `date`; fi\n```\n"
    )
    assert split_passages(text, "")[0].names == ("Glaze Room", "窯", "fireKiln")
