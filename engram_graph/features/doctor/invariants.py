"""What it means when an invariant of `cypher/queries/doctor` is broken, and what to do."""

from typing import NamedTuple


class Breach(NamedTuple):
    """The words for a broken invariant."""

    cause: str
    next_step: str


_REWRITE = "Restore a backup, or have the owner purge the memory and store it again."
_EXPOSED = "Others may be able to recall it: have the owner purge it now, or restore a backup."
_RESTORE = "Restore a backup."

BREACHES = {
    "latest_version": Breach("A memory does not have exactly one latest version.", _RESTORE),
    "current_version": Breach(
        "A memory's valid versions do not fit its status: an active one has one, others none.",
        _REWRITE,
    ),
    "validity": Breach("The times at which a memory's versions held overlap.", _REWRITE),
    "version_numbers": Breach("A memory's history has a gap or a stranger in it.", _REWRITE),
    "audience": Breach("A memory's audience does not follow from where it lives.", _EXPOSED),
    "passages": Breach("A served version has no passage, so recall cannot find it.", _REWRITE),
    "passage_audience": Breach("A passage has another audience than its memory.", _EXPOSED),
    "passage_validity": Breach("A passage is valid at other times than its version.", _REWRITE),
    "passage_content": Breach("A passage lacks its vector or its terms.", _REWRITE),
    "link_audience": Breach("An entity link has another audience than its memory.", _EXPOSED),
    "link_validity": Breach("An entity link ends at another time than its version.", _REWRITE),
    "link_list": Breach("A passage's list of entities differs from its links.", _REWRITE),
    "owner": Breach("A memory is not linked to its one owner, in its workspace.", _RESTORE),
    "folder": Breach(
        "A memory is not linked to the folder that it names.",
        "Restore a backup, or purge the memory and capture it again.",
    ),
    "hand_off": Breach("A memory's status and the decision on its hand-off disagree.", _REWRITE),
    "ingestion": Breach("An article waits for a job that is gone.", "Import or sync it again."),
    "memory_count": Breach(
        "A principal's count of memories, which quotas use, is wrong.", _RESTORE
    ),
    "delegation": Breach(
        "An agent does not descend from the owner and the human that it names.",
        "Disable it with update_sub_agent, or restore a backup.",
    ),
    "grant": Breach(
        "A grant lacks its giver, its receiver or its subject in its workspace.",
        "Revoke it with revoke_grant, or restore a backup.",
    ),
    "failed_job": Breach(
        "A background job has failed.",
        "Its workspace's admin can read why with list_jobs, and queue it again with retry_job.",
    ),
    "stranded_job": Breach(
        "An unfinished job has no due time, so no worker will take it.",
        "Set its `due_at` to 0 in Neo4j.",
    ),
    "stray_text": Breach(
        "A version or a passage belongs to no memory, so no purge can reach it.",
        "Delete the nodes with this `memory_id` in Neo4j, or restore a backup.",
    ),
    "index": Breach(
        "An index or a constraint is missing, failed or still being built.",
        "See SHOW INDEXES in Neo4j. To rebuild one, drop it and run its statement from "
        "cypher/migrations again.",
    ),
}
