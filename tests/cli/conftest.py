import pytest

from tests.cli.stores import Store


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    """A detached service on its managed Neo4j, in a folder whose name needs quoting."""
    store = Store(tmp_path_factory.mktemp("served") / "Zoë's store")
    try:
        store.welcome = store.output("serve", "--detach")
        yield store
    finally:
        store.output("stop")


@pytest.fixture
def store(tmp_path):
    """A store that has never been served."""
    store = Store(tmp_path / "store")
    yield store
    store.output("stop")
