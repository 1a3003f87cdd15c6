"""Unpacks packages from conda-forge into the download cache."""

import asyncio
import shutil
from pathlib import Path

from engram_graph.runtime.cache import cached_folder
from engram_graph.runtime.downloads import Download, download_all, download_failed


def conda_prefix(name: str, specs: list[str]) -> Path:
    """Return a folder that holds just these packages, without their dependencies."""

    def fill(partial: Path) -> None:
        # Only a first start pays for importing rattler.
        from rattler.package_streaming import extract, extract_tar_bz2

        archives, prefix = partial / "archives", partial / "prefix"
        shutil.rmtree(prefix, ignore_errors=True)
        archives.mkdir(exist_ok=True)
        try:
            packages = asyncio.run(_newest_packages(specs, partial / "index"))
        except Exception as error:  # rattler's errors share no base class.
            raise download_failed(f"{name} from conda-forge", error) from error
        download_all(name, packages, archives)
        for archive in archives.iterdir():
            (extract if archive.suffix == ".conda" else extract_tar_bz2)(archive, prefix)
        shutil.rmtree(archives)
        shutil.rmtree(partial / "index", ignore_errors=True)

    return cached_folder(name, repr(specs), fill) / "prefix"


async def _newest_packages(specs: list[str], index: Path) -> list[Download]:
    from rattler import Gateway, Subdir

    gateway, platform = Gateway(cache_dir=index), Subdir.current()
    packages = []
    for spec in specs:
        found = await gateway.query(["conda-forge"], [platform, "noarch"], [spec], recursive=False)
        records = [record for subdir in found for record in subdir]
        if not records:
            raise LookupError(f"it has no {spec} for {platform}")
        newest = max(records, key=lambda record: (record.version, record.build_number))
        packages.append(Download(newest.url, (newest.sha256 or b"").hex(), newest.size or 0))
    return packages
