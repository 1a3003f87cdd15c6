"""Keeps background work from delaying a request."""

import os
import sys
import threading

_BACKGROUND = 5


def give_way() -> None:
    """Let requests and Neo4j have the cores first. Only Linux gives a thread its own priority."""
    if sys.platform == "linux":
        # From the process's priority and not the thread's, which may have inherited a lower one.
        niceness = os.getpriority(os.PRIO_PROCESS, os.getpid()) + _BACKGROUND
        os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), niceness)
