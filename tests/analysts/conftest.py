import re
import shlex
from pathlib import Path

import pytest

from engram_graph.cli.credentials import save_credentials
from tests.cli.stores import Store


@pytest.fixture(scope="session")
def own_store(service, url, operator_token):
    """The service's folder, as its operator uses it."""
    home = service.services.settings.home
    save_credentials(home, url, operator_token)
    return Store(home)


@pytest.fixture(scope="session")
def demo_home(own_store):
    (home,) = shlex.split(re.search(r"export ENGRAM_HOME=(.*)", own_store.output("demo"))[1])
    return Path(home)
