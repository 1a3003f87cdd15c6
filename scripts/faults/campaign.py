"""The faults, and the round in which one is made and its aftermath is checked."""

import random
import time
from collections import Counter
from collections.abc import Callable
from itertools import cycle, islice

from engram_graph.domain.errors import UnavailableError
from scripts.faults.callers import Callers
from scripts.faults.rig import BrokenPromiseError, Rig, Service, wait_for

# How often each comes in 50 rounds. Neo4j takes far longer than the rest to be itself again.
FAULTS = Counter(
    kill_service=10, kill_neo4j=3, kill_both=2, reset=12, black_hole=12, lose_answers=11
)

# The timers of sessions and of fading are not due for hours.
_UNFINISHED_JOBS = """
MATCH (job:Job) WHERE job.state <> 'done' AND NOT job.kind IN ['end_idle_session', 'archive_faded']
RETURN job.id AS id, job.state AS state, job.error AS error
"""


class Campaign:
    """Rounds of faults against one service, whose writes pile up and are all checked each time."""

    def __init__(self, rig: Rig, service: Service, seed: int) -> None:
        self.callers = Callers(service, rig.folder, seed)
        self._rig = rig
        self._service = service
        self._random = random.Random(seed)
        with self.callers.calling():
            # Until Neo4j has planned the statements, a fault would find nothing under way.
            self.callers.await_successes()

    def draw(self, rounds: int) -> list[str]:
        """Return faults in a random order."""
        faults = list(FAULTS.elements())
        self._random.shuffle(faults)
        return list(islice(cycle(faults), rounds))

    def play(self, fault: str) -> dict[str, float]:
        """Make a fault under load, check every promise, and return the round's figures."""
        callers, before = self.callers, len(self.callers.refusals)
        make: Callable[[], None] = getattr(self, f"_{fault}")
        with callers.calling():
            time.sleep(self._random.uniform(0.5, 2))
            callers.fault_began = time.monotonic()
            make()
            mended = time.monotonic()
            callers.await_successes()
            recovery = time.monotonic() - mended
        refusals = callers.refusals[before:]
        if not refusals:
            raise BrokenPromiseError(f"No call noticed {fault}, so the round proves nothing.")
        wait_for(self._jobs_are_done, "a job has not finished")
        callers.ledger.check(self._rig)
        if (doctor := self._service.command("doctor")).returncode:
            raise BrokenPromiseError(doctor.stdout + doctor.stderr)
        return {"refused": len(refusals), "slowest_refusal": max(refusals), "recovery": recovery}

    def _jobs_are_done(self) -> bool:
        unfinished = self._rig.cypher(_UNFINISHED_JOBS)
        if failed := [job for job in unfinished if job["state"] == "failed"]:
            raise BrokenPromiseError(f"Jobs failed: {failed}")
        return not unfinished

    def _kill_service(self) -> None:
        self._service.kill()
        self._service.start()
        self._service.await_ready()

    def _kill_neo4j(self) -> None:
        self._rig.kill_neo4j()
        self._await_neo4j()

    def _kill_both(self) -> None:
        self._service.kill()
        self._kill_neo4j()
        self._service.start()
        self._service.await_ready()

    def _reset(self) -> None:
        with self._rig.proxy.resetting():
            self._hold(0.2, 4)

    def _black_hole(self) -> None:
        with self._rig.proxy.swallowing():
            self._hold(1, 9)

    def _lose_answers(self) -> None:
        proxy = self._rig.proxy
        enough = proxy.lost_answers + self._random.randint(8, 20)
        with proxy.losing_answers():
            wait_for(lambda: proxy.lost_answers >= enough, "nothing is committed")

    def _hold(self, least: float, most: float) -> None:
        """Let a fault last a while, and in any case until a call has been refused."""
        before = len(self.callers.refusals)
        time.sleep(self._random.uniform(least, most))
        wait_for(lambda: len(self.callers.refusals) > before, "no call has been refused")

    def _await_neo4j(self) -> None:
        def answers() -> bool:
            try:
                return bool(self._rig.cypher("RETURN 1"))
            except UnavailableError:
                return False

        # A killed process can answer for a moment longer.
        wait_for(lambda: not answers(), "Neo4j has not died")
        wait_for(answers, "Neo4j has not come back")
