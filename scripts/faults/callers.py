"""The clients that keep calling while things break. None of them ever repeats a write."""

import random
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from engram_graph.cli.client import Client
from engram_graph.domain.errors import UnavailableError
from scripts.faults.ledger import Ledger, Write
from scripts.faults.rig import BrokenPromiseError, Service, wait_for

_THINGS = ("kiln", "ferry", "orchard", "turbine", "archive", "glacier", "bakery", "telescope")
_DEEDS = ("Inspect", "Photograph", "Insure", "Measure", "Visit", "Repaint", "Map", "Describe")


class Callers:
    """One thread for each kind of call, in a workspace of their own."""

    def __init__(self, service: Service, folder: Path, seed: int) -> None:
        self.ledger = Ledger()
        self.refusals: list[float] = []
        """For each call that ended in `unavailable`, the seconds for which the fault held it."""
        self.fault_began = 0.0
        self._service = service
        self._folder = folder
        self._random = random.Random(seed)
        admin = service.operator.post("/api/workspaces", name="faults")
        self._human_id = admin["user_id"]
        self._human = Client(service.url, admin["raw_key"])
        member = self._human.post("/api/users", name="member")
        self._member = Client(service.url, member["raw_key"])
        self._steps = [
            self._remember,
            self._remember_many,
            self._revise,
            self._import,
            self._hand_off,
            self._create_user,
            self._recall,
        ]
        self._succeeded: dict[Callable[[], None], float] = {}
        self._failures: list[Exception] = []
        self._revised: str | None = None
        self._last_note: tuple[str, str] | None = None

    @contextmanager
    def calling(self) -> Iterator[None]:
        """Call until the block ends. Any refusal but `unavailable` is a fault."""
        stop = threading.Event()
        threads = [
            threading.Thread(target=self._repeat, args=(step, stop), daemon=True)
            for step in self._steps
        ]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            stop.set()
        wait_for(lambda: not any(thread.is_alive() for thread in threads), "a call still hangs")
        self._raise_failure()

    def await_successes(self) -> None:
        """Wait until a call of every kind has succeeded from now on."""
        now = time.monotonic()

        def all_succeeded() -> bool:
            self._raise_failure()
            return all(self._succeeded.get(step, 0) > now for step in self._steps)

        wait_for(all_succeeded, "some calls still fail")

    def _raise_failure(self) -> None:
        for failure in self._failures:
            raise BrokenPromiseError(f"A call failed: {failure!r}") from failure

    def _repeat(self, step: Callable[[], None], stop: threading.Event) -> None:
        while not stop.wait(self._random.uniform(0, 0.6)):
            try:
                with suppress(UnavailableError):
                    step()
                    self._succeeded[step] = time.monotonic()
            except Exception as error:
                self._failures.append(error)
                return

    def _post(self, write: Write | None, client: Client, path: str, **arguments: object) -> Any:
        began = time.monotonic()
        try:
            reply = client.post(f"/api{path}", **arguments)
        except UnavailableError:
            self.refusals.append(time.monotonic() - max(began, self.fault_began))
            raise
        if write:
            write.acknowledged = True
        return reply

    def _new(self, kind: str, parts: int = 1) -> tuple[Write, list[str]]:
        write = self.ledger.add(kind, self.ledger.markers(parts))
        pick = self._random.choice
        return write, [f"{pick(_DEEDS)} the {pick(_THINGS)} {m}." for m in write.markers]

    def _remember(self) -> None:
        write, _ = self._new("remember")
        (marker,) = write.markers
        # A claim, so that it queues a job for the contradiction detector.
        text = f"The retry limit of {marker} is {self._random.randint(2, 9)}."
        reply = self._post(write, self._human, "/memories", content=text)
        self._last_note = marker, reply["memory_id"]

    def _remember_many(self) -> None:
        write, texts = self._new("remember_many", self._random.randint(2, 12))
        self._post(write, self._member, "/memories/batch", items=[{"content": t} for t in texts])

    def _revise(self) -> None:
        if self._revised is None or self._random.random() < 0.1:
            write, (text,) = self._new("remember")
            self._revised = self._post(write, self._human, "/memories", content=text)["memory_id"]
        write, (text,) = self._new("revise")
        self._post(write, self._human, f"/memories/{self._revised}/revise", new_content=text)

    def _import(self) -> None:
        files = [self._new("import") for _ in range(4)]
        folder = self._folder / "imports" / files[0][0].markers[0]
        folder.mkdir(parents=True)
        for write, (text,) in files:
            page = f"# Survey\n\n## Why\n\nIt is overdue.\n\n## What\n\n{text}\n"
            (folder / f"{write.markers[0]}.md").write_text(page, "utf-8")
        # Starting Python without a pause would take the processor from everything else.
        time.sleep(1)
        done = self._service.command("import", folder, ENGRAM_TOKEN=self._member.token)
        if done.returncode:
            kind = UnavailableError if "[unavailable]" in done.stderr else BrokenPromiseError
            raise kind(done.stdout + done.stderr)
        for write, _ in files:
            write.acknowledged = True

    def _hand_off(self) -> None:
        write, texts = self._new("suggest", 3)
        recap = self._post(write, self._member, "/recaps", items=texts, hand_off_to=self._human_id)
        accept = self.ledger.add("accept", write.markers)
        self._post(accept, self._human, f"/recaps/{recap['recap_id']}/accept")

    def _create_user(self) -> None:
        # The others find their own repeats, so this is the write that would show one.
        write, _ = self._new("create_user")
        self._post(write, self._human, "/users", name=write.markers[0])

    def _recall(self) -> None:
        marker, memory_id = self._last_note or ("nothing", None)
        reply = self._post(None, self._human, "/recall", query=f"retry limit of {marker}")
        if memory_id and memory_id not in [memory["memory_id"] for memory in reply["memories"]]:
            raise BrokenPromiseError(f"{memory_id} was acknowledged, and cannot be recalled.")
