import re
import shlex
from pathlib import Path

from tests.cli.stores import Store


def test_the_demo_plays_through_in_a_workspace_of_its_own(served):
    told = served.output("demo")

    (home,) = shlex.split(re.search(r"export ENGRAM_HOME=(.*)", told)[1])
    assert shlex.split(told.splitlines()[-1]) == ["export", f"ENGRAM_HOME={served.home}"]
    assert re.search(r"All \d\d checks held", told)
    assert "production" in Store(Path(home)).output("recall", "release channel for portal-web")
    assert "portal-web" not in str(served.json("recall", "release channel")["memories"])
