"""Destroying what a principal has left for its later sessions, for the day it holds a secret."""

from engram_graph.domain.errors import NotFoundError
from engram_graph.features.core.call import Call
from engram_graph.features.core.fields import Arguments, Id, Name, Result
from engram_graph.features.core.operation import operation
from engram_graph.features.sessions.activity import catch_up
from engram_graph.features.sessions.checkpoints import Address, no_checkpoint, resolve
from engram_graph.features.sessions.threads import ThreadRef, no_thread
from engram_graph.store.database import Transaction


class NamedSession(Arguments):
    session_id: Name


class EntryRef(Arguments):
    entry_id: Id


class Gone(Result):
    purged: bool = True


class PurgedSession(Gone):
    session_id: str


@operation("sessions", "POST /sessions/purge", "destroys")
def purge_session(call: Call, session: NamedSession) -> PurgedSession:
    """Destroy a session's diary, queries and handoff, for good. Its memories stay."""
    catch_up(call)
    missing = NotFoundError(f"You have no session {session.session_id}. See resume_context.")
    _purge(call, "purge_session", missing, name=session.session_id)
    return PurgedSession(session_id=session.session_id)


@operation("sessions", "POST /diary/{entry_id}/purge", "destroys")
def purge_entry(call: Call, entry: EntryRef) -> Gone:
    """Destroy one of your diary notes, for good."""
    missing = NotFoundError(f"You have no diary note {entry.entry_id}. See diary_read.")
    _purge(call, "purge_entry", missing, id=entry.entry_id)
    return Gone()


@operation("sessions", "POST /threads/{thread_id}/purge", "destroys")
def purge_thread(call: Call, thread: ThreadRef) -> Gone:
    """Destroy a thread of yours, open or closed, for good."""
    _purge(call, "purge_thread", no_thread(thread.thread_id), id=thread.thread_id)
    return Gone()


@operation("sessions", "POST /checkpoints/purge", "destroys")
def purge_checkpoint(call: Call, address: Address) -> Gone:
    """Destroy the checkpoint that you saved for a task, for good."""
    _, key = resolve(call, address)
    _purge(call, "purge_checkpoint", no_checkpoint(address), key=key)
    return Gone()


def _purge(call: Call, action: str, missing: NotFoundError, **which: str) -> None:
    """Run the statement that is named after an action, and record the ids that it returns."""

    def write(transaction: Transaction) -> None:
        rows = transaction.run(f"sessions/{action}", (), principal=call.caller.id, **which)
        if not rows:
            raise missing
        call.audit(transaction, action, [row["id"] for row in rows if row["id"]])

    call.database.write(write)
