import threading
from contextlib import contextmanager

import pytest


@pytest.fixture
def reading(service, monkeypatch):
    """Lets a test hold up, or break, the background reading of passages that say a word."""
    reader = service.services.reader
    read = reader.read

    def intercept(word, act):
        def intercepted(passages):
            in_job = threading.current_thread().name == "jobs"
            if in_job and any(word in passage.text for passage in passages):
                act()
            return read(passages)

        monkeypatch.setattr(reader, "read", intercepted)

    class Reading:
        @contextmanager
        def held_at(self, word):
            reached, released = threading.Event(), threading.Event()
            intercept(word, lambda: (reached.set(), released.wait(60)))
            try:
                yield reached
            finally:
                released.set()

        def breaks_at(self, word):
            intercept(word, lambda: 1 / 0)

        def mend(self):
            monkeypatch.undo()

    return Reading()
