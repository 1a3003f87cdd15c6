"""A note's place in its session, and the end of a session that has gone idle."""

from collections import Counter
from collections.abc import Sequence

from engram_graph.domain.identifiers import digest
from engram_graph.domain.instants import SECOND
from engram_graph.domain.versions import Decision
from engram_graph.features.core.call import Call, audit
from engram_graph.features.jobs.declaration import JobHandler, JobRun, NotYetError
from engram_graph.features.memories.versions import retire
from engram_graph.store import jobs
from engram_graph.store.database import Transaction


def take_places(
    call: Call, transaction: Transaction, notes: Sequence[tuple[str | None, str | None]]
) -> list[dict[str, object]]:
    """Return the strand and position of notes, given each one's named and working session.

    Only a session that the author named makes neighbours: notes that merely arrived over one
    connection are unrelated.
    """
    lengths = Counter(named for named, _ in notes if named)
    working = {session for _, session in notes if session}
    if not lengths and not working:
        return [{} for _ in notes]
    caller = call.caller
    ids = {name: f"ses_{digest(caller.id, name)}" for name in sorted({*lengths, *working})}
    rows = transaction.run(
        "sessions/join",
        principal=caller.id,
        token=caller.token_id,
        sessions=[
            {"id": id, "name": name, "notes": lengths[name], "working": name in working}
            for name, id in ids.items()
        ],
    )
    for row in rows:
        if row["unwatched"]:
            jobs.enqueue(
                transaction,
                end_idle_session.kind,
                caller.workspace_id,
                subject_id=ids[row["name"]],
                delay_seconds=call.services.settings.session_idle_minutes * 60,
            )
    positions = {row["name"]: iter(range(row["first"], row["length"])) for row in rows}
    return [
        {"strand": ids[named], "position": next(positions[named])} if named else {}
        for named, _ in notes
    ]


@JobHandler
def end_idle_session(run: JobRun) -> None:
    """Archive a session's working memory once nothing has used it for long enough."""
    allowed = run.services.settings.session_idle_minutes * 60

    def end(transaction: Transaction) -> None:
        (session,) = transaction.run("sessions/lock", id=run.job.subject_id)
        if (left := allowed - session["idle"] / SECOND) > 0:
            raise NotYetError(left)
        (ended,) = transaction.run("sessions/end", id=run.job.subject_id)
        decision = Decision("session", "Its session ended.")
        if archived := retire(transaction, ended["memory_ids"], "archived", decision):
            audit(
                transaction,
                run.job.workspace_id,
                "session",
                session["human_id"],
                "archive",
                archived,
            )
        run.finish(transaction)

    run.services.database.write(end)
