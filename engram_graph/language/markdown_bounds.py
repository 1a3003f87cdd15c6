"""Keeps a Markdown parser's tokens in proportion to its text, and under a limit."""

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from engram_graph.domain import limits
from engram_graph.domain.errors import TooLargeError

_TOKENS_PER_CELL = 3
_SPARE_TOKENS = 1_000


def bound_blocks(parser: MarkdownIt) -> None:
    """Add the rule that watches the count. It is asked before each block and each table row."""
    parser.block.ruler.before("table", "bounds", _watch, {"alt": ["blockquote"]})


def _watch(state: StateBlock, line: int, _: int, silent: bool) -> bool:
    start, end = state.bMarks[line], state.eMarks[line]
    coming = _TOKENS_PER_CELL * state.src.count("|", start, end)
    if len(state.tokens) + coming > limits.MARKDOWN_TOKENS:
        raise TooLargeError(
            f"By line {line + 1} of its body, it has too many blocks and table cells. Split it."
        )
    # Short rows are padded to the header's width, so a kilobyte could make 65,000 cells. Such a
    # table ends here, and its other rows are read as text.
    is_sparse = len(state.tokens) > (_TOKENS_PER_CELL + 1) * end + _SPARE_TOKENS
    return silent and state.parentType == "table" and is_sparse
