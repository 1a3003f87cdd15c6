import json
import os

import pytest

from engram_graph.cli.credentials import save_credentials
from tests.checkouts import checkout
from tests.cli.stores import Store


class Launcher(Store):
    """Runs `engram` as a launcher does: with a home, a path and only what each call adds."""

    def __init__(self, home):
        self.home = home
        self.store = home / ".local/share/engram"
        self.env = {"HOME": str(home), "PATH": os.defpath}

    def serve(self, url, token):
        self.store.mkdir(parents=True, exist_ok=True)
        save_credentials(self.store, url, token)

    def run(self, *arguments, cwd=None, **options):
        return super().run(*arguments, cwd=cwd or self.home, **options)

    def failure(self, *arguments, **options):
        """Return the exit code and the error's code."""
        done = self.run(*arguments, "--json", **options)
        return done.returncode, json.loads(done.stdout)["error"]["code"]

    def clone(self, name, origin=None):
        return checkout(self.home / name, origin)


@pytest.fixture
def offline(tmp_path):
    """A launcher on a machine that has no store."""
    return Launcher(tmp_path.resolve())


@pytest.fixture
def launcher(offline, ada):
    """A launcher whose default store is Ada's."""
    offline.serve(ada.url, ada.token)
    return offline
