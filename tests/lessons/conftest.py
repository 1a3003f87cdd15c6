import pytest

from tests.clients import eventually

DAY = 86_400_000_000


@pytest.fixture
def scout(ada):
    """An agent of Ada's that may write to the workspace."""
    return ada.add_agent("scout", may_publish=True)


@pytest.fixture
def age(cypher):
    """Move everything that has happened to a memory some days into the past."""

    def move(memory_id, days):
        cypher(
            "MATCH (m:Memory {id: $id}) SET m.created_at = m.created_at - $by,"
            " m.evidence_at = m.evidence_at - $by, m.recalled_at = m.recalled_at - $by",
            id=memory_id,
            by=days * DAY,
        )

    return move


@pytest.fixture
def sweep(cypher):
    """Bring the store's one sweep forward, and wait until it has gone back to sleep."""

    def run():
        find = "MATCH (j:Job {kind: 'archive_faded'})"
        (_,) = cypher(f"{find} SET j.due_at = 1 RETURN j.id")
        eventually(lambda: cypher(f"{find} WHERE j.state = 'queued' AND j.due_at > 1 RETURN j.id"))

    return run
