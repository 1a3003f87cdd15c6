import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engram_graph.language.cues import infer_class, infer_kind
from engram_graph.language.lessons import split_lessons


@pytest.mark.parametrize(
    "text",
    [
        "always go through openLedger, never a bare connect()",
        "Never force-push to a release branch.",
        "Don’t log request bodies.",
        "**Use** `pnpm` for the storefront.",
        "When a migration locks a table, always warn the on-call engineer.",
        "Run the linter before every commit",
        "Handlers must be idempotent.",
        "Rule: one migration for each pull request",
        "We always squash before merging.",
    ],
)
def test_a_text_that_says_what_to_do_is_a_rule(text):
    assert infer_class(text) == "RULE"


@pytest.mark.parametrize(
    "text",
    [
        "The reporting replica lags by about a minute.",
        "Priya: Never give up!",
        "Never saw that error again after the upgrade.",
        "Always wanted to see Lisbon.",
        "Never mind, it was a typo.",
        "That must have been the cache.",
        "She said we must leave by noon.",
        "Must we squash commits?",
        "Use of the old queue fell by half.",
        "The build always takes ten minutes on Mondays.",
        "Run 42 failed before the deploy.",
        "Test results were not uploaded.",
    ],
)
def test_narrative_with_the_same_words_is_an_observation(text):
    assert infer_class(text) == "OBSERVATION"


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("The upload test fails because two workers share a port.", "bug-root-cause"),
        ("Mina prefers short commit subjects.", "preference"),
        ("The exporter silently drops empty rows.", "gotcha"),
        ("Never retry a refund.", "gotcha"),
        ("Tokens must expire within a day.", "constraint"),
        ("Use UTC in logs.", "convention"),
        ("The office is in Leeds.", None),
    ],
)
def test_the_kind_follows_the_wording(text, kind):
    assert infer_kind(text, infer_class(text) == "RULE") == kind


def test_a_page_is_cut_only_where_each_piece_keeps_its_meaning():
    page = (
        "# Payments\n\n- [Refunds](#refunds)\n\n<!-- draft -->\n\n"
        "- [ ] Use minor units.\n  - Even for yen.\n- Log the charge id.\n\n"
        "## Refunds\n\nNever do these:\n\n- retry a refund\n- refund twice\n\n"
        "Call it like this.\n\n```py\n# not a heading\nrefund(id)\n```\n\n"
        "1. Freeze the order.\n2. Refund it.\n"
    )
    assert [(e.headings, e.text, e.line) for e in split_lessons(page)] == [
        (("Payments",), "Use minor units.\n- Even for yen.", 6),
        (("Payments",), "Log the charge id.", 8),
        (("Payments", "Refunds"), "Never do these:\n\n- retry a refund\n- refund twice", 12),
        (
            ("Payments", "Refunds"),
            "Call it like this.\n\n```py\n# not a heading\nrefund(id)\n```",
            17,
        ),
        (("Payments", "Refunds"), "1. Freeze the order.\n2. Refund it.", 24),
    ]


BLOCKS = ["# H", "- {}", "  - {}", "1. {}", "{}:", "{}", "> {}", "    {}", "", "\n---\n"]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(BLOCKS), max_size=12))
def test_every_word_of_a_page_lands_in_exactly_one_lesson(blocks):
    words = [f"w{index}x" for index, block in enumerate(blocks) if "{}" in block]
    page = "\n".join(block.format(f"w{index}x") for index, block in enumerate(blocks))
    kept = " ".join(excerpt.text for excerpt in split_lessons(page))
    assert [kept.count(word) for word in words] == [1] * len(words)
