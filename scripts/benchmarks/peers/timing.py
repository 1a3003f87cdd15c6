"""What the peers' scripts share. They run in the peers' environments, so it needs no library."""

import json
import resource
import sys
import time
from pathlib import Path

JOB = json.loads(Path(sys.argv[1]).read_bytes())


def timed(call, arguments):
    """Call once for each argument, and return the replies and the seconds."""
    replies, seconds = [], []
    for argument in arguments:
        began = time.perf_counter()
        replies.append(call(argument))
        seconds.append(time.perf_counter() - began)
    return replies, seconds


def measure_library(add, search):
    """Write every memory, one at a time, then ask every question."""
    _, writes = timed(add, JOB["memories"])
    timed(search, JOB["warm_up"])
    answers, seconds = timed(search, JOB["questions"])
    report(load_seconds=sum(writes), write_seconds=writes, answers=answers, seconds=seconds)


def report(**figures):
    """Leave the figures beside the job."""
    figures["megabytes"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    Path(sys.argv[1]).with_name("done.json").write_text(json.dumps(figures))
