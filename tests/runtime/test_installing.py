"""What a wheel holds, and what the installer shows. scripts/checks/packaging runs a real one."""

import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest
from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder

from scripts.install import CHECKOUT, run_calmly


def from_sdist(folder):
    (sdist,) = SdistBuilder(str(CHECKOUT)).build(directory=str(folder))
    shutil.unpack_archive(sdist, folder)
    return sdist.removesuffix(".tar.gz")


@pytest.mark.parametrize("source", [lambda _: CHECKOUT, from_sdist], ids=["checkout", "sdist"])
def test_a_wheel_holds_every_file_of_the_package_and_of_cypher(source, tmp_path):
    expected = {
        Path(under, path.relative_to(CHECKOUT)).as_posix()
        for folder, under in (("engram_graph", ""), ("cypher", "engram_graph"))
        for path in (CHECKOUT / folder).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }

    (wheel,) = WheelBuilder(str(source(tmp_path))).build(
        directory=str(tmp_path), versions=["standard"]
    )

    with ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected


@pytest.mark.parametrize(("status", "shown"), [(0, ""), (1, "Collecting\nERROR: no luck\n")])
def test_the_installer_shows_its_output_only_when_it_fails(status, shown, tmp_path, capsys):
    command = ["sh", "-c", f"echo Collecting; echo 'ERROR: no luck' >&2; exit {status}"]

    assert run_calmly(command, tmp_path / "log") == (status == 0)
    assert capsys.readouterr().err == shown
