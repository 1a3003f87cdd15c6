from concurrent.futures import ThreadPoolExecutor

SCRATCH = "The winch is half dismantled."
DAY = 86_400_000_000


def status(principal, memory_id):
    return principal.get_memory(memory_id=memory_id, session_id="observer")["status"]


class Clock:
    """Moves one principal's sessions into the past, and has their watchers look at them."""

    def __init__(self, service, cypher, principal):
        self._flush = service.services.flush
        self._cypher, self._principal, self._id = cypher, principal, principal.id

    def pass_a_day(self):
        self._flush()
        self._run("SET session.active_at = session.active_at - $day")

    def run_watchers(self):
        self._flush()
        self._run("MATCH (job:Job {subject_id: session.id, state: 'queued'}) SET job.due_at = 0")
        self._principal.wait_for_jobs()

    def _run(self, clause):
        self._cypher(
            f"MATCH (session:Session {{principal_id: $id}}) {clause}", id=self._id, day=DAY
        )


def test_a_session_that_only_reads_keeps_its_working_memory(ada, service, cypher):
    clock = Clock(service, cypher, ada)
    sessions = {name: ada.note(SCRATCH, scope="working", session_id=name) for name in "ab"}
    own = ada.note(SCRATCH, scope="working")

    clock.pass_a_day()
    ada.list_memories(session_id="a")
    ada.whoami()
    clock.run_watchers()

    statuses = [status(ada, id) for id in (sessions["a"], sessions["b"], own)]
    assert statuses == ["active", "archived", "active"]


def test_a_tokens_idle_session_keeps_its_handoff_apart_from_the_next(ada, service, cypher):
    clock = Clock(service, cypher, ada)
    ada.diary_write(entry="Monday's work.")
    clock.pass_a_day()
    clock.run_watchers()
    ada.diary_write(entry="Tuesday's work.")

    handoffs = ada.resume_context()["handoffs"]
    assert [(h["metadata"]["current_state"], bool(h["ended_at"])) for h in handoffs] == [
        (["Tuesday's work."], False),
        (["Monday's work."], True),
    ]


def test_an_ended_sessions_watcher_leaves_the_next_one_alone(ada, service, cypher):
    clock = Clock(service, cypher, ada)
    ada.note("Old scratch.", scope="working")
    ada.end_session()
    clock.pass_a_day()
    fresh = ada.note(SCRATCH, scope="working")
    clock.run_watchers()

    assert status(ada, fresh) == "active"


def test_ending_archives_working_memory_bears_repeating_and_starts_nothing(ada, cypher):
    assert ada.end_session(session_id="s")["ended"] is False
    assert cypher("MATCH (s:Session {principal_id: $id}) RETURN s.id", id=ada.id) == []
    scratch = ada.note(SCRATCH, scope="working", session_id="s")
    lasting = ada.note("The winch is rated for two tonnes.", session_id="s")

    replies = [ada.end_session(session_id="s") for _ in range(2)]

    assert [(reply["ended"], reply["archived"]) for reply in replies] == [(True, 1), (False, 0)]
    assert (status(ada, scratch), status(ada, lasting)) == ("archived", "active")


def test_working_memory_shows_only_in_its_own_sessions_packet(ada):
    ada.note(SCRATCH, scope="working", session_id="s")

    assert ada.resume_context()["latest"]["metadata"]["recent_work"] == []
    assert ada.session_summary(session_id="s")["recent_work"][0]["preview"] == SCRATCH


def test_concurrent_first_calls_share_one_session(ada):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: ada.diary_write(entry=f"Step {n}", session_id="s"), range(8)))

    (handoff,) = ada.resume_context()["handoffs"]
    assert len(handoff["metadata"]["current_state"]) == 8
