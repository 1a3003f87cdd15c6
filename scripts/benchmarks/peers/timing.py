"""What the peers' scripts share. They run in the peers' environments, so it needs no library."""

import json
import os
import sys
import time

MODEL, *STORES = sys.argv[1:]

# The libraries print, which must not get among the replies.
_replies = os.fdopen(os.dup(1), "w", buffering=1)
os.dup2(2, 1)


def serve(**steps):
    """For each line of input, time one step on each of its arguments, and reply with a line."""
    for line in sys.stdin:
        name, arguments = json.loads(line)
        results, seconds = [], []
        for argument in arguments:
            began = time.perf_counter()
            results.append(steps[name](argument))
            seconds.append(time.perf_counter() - began)
        print(json.dumps([results, seconds]), file=_replies)
