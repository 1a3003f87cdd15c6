"""Kills the service and Neo4j and breaks their link, under load, and checks what was promised.

It uses only loopback, a scratch store and processes that it starts itself. Each line of the output
is JSON: one for each round, then the totals. The first broken promise ends it with status 1.
"""

import argparse
import json
import logging
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path

from engram_graph.cli.serving import interrupt_on_signals
from scripts.faults.campaign import FAULTS, Campaign
from scripts.faults.rig import BrokenPromiseError, Rig, running_rig

_REFUSAL_SECONDS = 15


def main() -> None:
    """Run the rounds that the arguments ask for."""
    parser = argparse.ArgumentParser(prog="python -m scripts.faults", description=__doc__)
    parser.add_argument("--rounds", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1, help="Fixes the faults' order and lengths.")
    parser.add_argument("--only", nargs="+", choices=FAULTS, help="Play just these, in this order.")
    parser.add_argument("--scheme", choices=("bolt", "neo4j"), default="bolt")
    asked = parser.parse_args()
    if asked.rounds < 1:
        parser.error("--rounds must be 1 or more")
    interrupt_on_signals()
    # Our own connection to Neo4j breaks too, which is no news.
    logging.disable(logging.ERROR)
    folder = Path(tempfile.mkdtemp(prefix="engram-faults-"))
    try:
        with running_rig(folder, asked.scheme) as rig:
            _play(rig, asked)
    except BrokenPromiseError as broken:
        sys.exit(f"{broken}\nThe store and the logs are kept in {folder}.")
    except KeyboardInterrupt:
        sys.exit(f"Interrupted. The store and the logs are kept in {folder}.")
    shutil.rmtree(folder)


def _play(rig: Rig, asked: argparse.Namespace) -> None:
    service = rig.add_service("service")
    service.await_ready()
    campaign = Campaign(rig, service, asked.seed)
    faults = asked.only or campaign.draw(asked.rounds)
    for number, fault in enumerate(faults, 1):
        _print(round=number, fault=fault, **campaign.play(fault))
    callers = campaign.callers
    writes = callers.ledger.writes
    _print(
        rounds=Counter(faults),
        acknowledged=Counter(write.kind for write in writes if write.acknowledged),
        unacknowledged=sum(not write.acknowledged for write in writes),
        stored_unacknowledged=sum(write.stored and not write.acknowledged for write in writes),
        lost_answers=rig.proxy.lost_answers,
        **rig.cypher(
            "RETURN COUNT { (:Memory) } AS memories, COUNT { (:Job {state: 'done'}) } AS jobs"
        )[0],
        refused=len(callers.refusals),
        slowest_refusal=max(callers.refusals),
    )
    if max(callers.refusals) > _REFUSAL_SECONDS:
        raise BrokenPromiseError(f"A call waited over {_REFUSAL_SECONDS} s to be refused.")


def _print(**figures: object) -> None:
    rounded = {k: round(v, 1) if isinstance(v, float) else v for k, v in figures.items()}
    print(json.dumps(rounded), flush=True)


main()
