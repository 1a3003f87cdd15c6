"""Puts real ids into most of Schemathesis's cases, which would otherwise end at `not_found`.

It runs in the environment of Schemathesis, not in ours.
"""

import json
import os
import random
from collections.abc import MutableMapping

import schemathesis

REAL: dict[str, list] = json.loads(os.environ["REAL_VALUES"])
_CHANCE = random.Random(1)


@schemathesis.hook
def before_call(context, case, **_) -> None:
    """Replace each argument that names something. One whose real value is None is left out."""
    if _CHANCE.random() < 0.2:
        return
    for arguments in (case.path_parameters, case.query, case.body):
        if isinstance(arguments, MutableMapping):
            for name in sorted(REAL.keys() & arguments.keys()):
                arguments[name] = _CHANCE.choice(REAL[name])
                if arguments[name] is None:
                    del arguments[name]
