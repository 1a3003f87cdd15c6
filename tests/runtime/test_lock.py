import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

CHECKOUT = Path(__file__).parents[2]


def test_the_lock_pins_every_dependency_to_a_version_that_it_allows():
    lines = (CHECKOUT / "versions.lock").read_text().splitlines()
    pins = dict(line.split()[0].split("==") for line in lines if not line.startswith("#"))
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    for text in project["dependencies"] + project["optional-dependencies"]["dev"]:
        needed = Requirement(text)
        pin = pins.get(canonicalize_name(needed.name))
        assert pin, f"Run scripts/lock to add {text}."
        assert pin in needed.specifier, f"Run scripts/lock to move {text}."
