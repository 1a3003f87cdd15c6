import pytest

from engram_graph.features.core.call import Call
from engram_graph.features.core.fields import Anchors
from engram_graph.features.core.viewers import viewer_for
from engram_graph.features.identity.credentials import authenticate

OFFICE = [
    "Laptops are replaced every three years.",
    "The nightly backup is copied to a second region and kept for 35 days.",
    "Pull requests need two approvals before merging.",
    "Uploads are capped at 25 MB.",
    "Standup moved to 9:45.",
    "Prices are stored as integer cents to avoid rounding errors.",
    "Customers can get their money back within 30 days of purchase.",
    "Sessions expire after twenty minutes of inactivity.",
]


@pytest.fixture
def store():
    """Remember texts, or whole items, and return their ids."""

    def remember(principal, notes, **shared):
        items = [shared | ({"content": n} if isinstance(n, str) else n) for n in notes]
        return [
            id
            for start in range(0, len(items), 500)
            for id in principal.remember_many(items=items[start : start + 500])["memory_ids"]
        ]

    return remember


@pytest.fixture
def office(ada, store):
    """Ada's notes on unrelated things, by their first word."""
    return {text.split()[0]: id for text, id in zip(OFFICE, store(ada, OFFICE), strict=True)}


@pytest.fixture
def viewer_of(service):
    def viewer(principal):
        caller = authenticate(service.services.database, principal.token)
        return viewer_for(Call(service.services, caller), Anchors())

    return viewer
