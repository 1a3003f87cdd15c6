"""Fetches the language models, once."""

import logging
import sys
from pathlib import Path

from engram_graph.runtime.cache import cached_folder
from engram_graph.runtime.conda import conda_prefix
from engram_graph.runtime.downloads import download_failed


def spacy_model() -> Path:
    """Return the folder of spaCy's small English model."""
    prefix = conda_prefix("spacy-english", ["spacy-model-en_core_web_sm 3.8.*"])
    return next(prefix.rglob("en_core_web_sm-*/config.cfg")).parent


def hub_files(repository: str, filenames: list[str]) -> Path:
    """Return a folder that holds these files of a Hugging Face model, at their own paths."""

    def fill(partial: Path) -> None:
        # Only a first start pays for this import.
        from huggingface_hub import hf_hub_download

        # It has a handler of its own, so ours would print each warning again.
        logging.getLogger("huggingface_hub").propagate = False
        print(f"Downloading {repository}", file=sys.stderr)
        for filename in filenames:
            try:
                hf_hub_download(repository, filename, local_dir=partial)
            except Exception as error:  # Its HTTP client's errors pass through it.
                raise download_failed(f"{filename} of {repository}", error) from error

    return cached_folder(Path(repository).name, repr((repository, sorted(filenames))), fill)
