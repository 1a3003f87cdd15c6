import pytest

from engram_graph.domain.corrections import is_correction
from engram_graph.domain.previews import first_line, open_loops


@pytest.mark.parametrize(
    ("text", "loops"),
    [
        ("Built the wheel.\nBlocked on the signing key.", ["Blocked on the signing key."]),
        ("Moved the site to Next.js; it sits next to the API.", []),
        ("Done. " * 40 + "The ARM build is still pending.", ["The ARM build is still pending."]),
        ("TODO:\n1. sign\n2. upload\n\nAll else is fine.", ["TODO: sign", "TODO: upload"]),
        ("## Next\nSign it.\n## Done\n- built", ["Next: Sign it."]),
    ],
    ids=range(5),
)
def test_open_loops_are_the_lines_that_leave_work(text, loops):
    assert list(open_loops(text)) == loops


def test_a_preview_is_the_first_line_within_180_characters():
    assert first_line("\n  one   two\nthree") == "one two"
    assert len(first_line("word " * 99)) <= 180


@pytest.mark.parametrize(
    "prompt",
    [
        "No, use pnpm in this repository, never npm.",
        "That’s wrong: the migrations run before the seed step.",
        "You forgot to regenerate the client after the schema change",
        "Don't edit the generated files by hand again.",
    ],
)
def test_a_correction_is_recognised(prompt):
    assert is_correction(prompt)


@pytest.mark.parametrize(
    "prompt",
    [
        "No, not that one.",
        "No, thanks, you should stop here for today.",
        "No, never mind, I will do it myself.",
        "No tests should depend on the network, so add a check.",
        "Is it wrong to use npm instead of pnpm here?",
        "Stop the server and then run the tests.",
    ],
)
def test_other_prompts_are_not_corrections(prompt):
    assert not is_correction(prompt)
