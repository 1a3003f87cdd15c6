"""Installs the environment that `onnx_export.py` runs in, into the folder given as argument."""

import asyncio
import sys
from pathlib import Path

from rattler import Gateway, VirtualPackage, install, solve

# PyPI's PyTorch brings gigabytes of CUDA; these come to 255 MB. Version 2.10 still has the tracing
# exporter, which is several times quicker than its successor.
_PACKAGES = [
    "python 3.12.*",
    "pytorch-cpu 2.10.*",
    "nomkl",
    "sentence-transformers 5.*",
    "transformers 4.*",
    "onnx",
    "onnxruntime",
]


async def _install(folder: Path) -> None:
    gateway = Gateway(cache_dir=folder / "index")
    machine = VirtualPackage.detect()
    records = await solve(["conda-forge"], _PACKAGES, gateway, virtual_packages=machine)
    packages = folder.parent / "packages"
    await install(records, folder / "prefix", cache_dir=packages, show_progress=False)


if __name__ == "__main__":
    asyncio.run(_install(Path(sys.argv[1])))
