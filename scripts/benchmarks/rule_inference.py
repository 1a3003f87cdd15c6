"""Counts the notes that inference calls a RULE, in JSON Lines files with a `content` field."""

import argparse
import json
from pathlib import Path

from engram_graph.language.cues import infer_class


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    for path in parser.parse_args().files:
        with path.open(encoding="utf-8-sig") as lines:
            classes = [infer_class(json.loads(line)["content"]) for line in lines if line.strip()]
        print(f"{path}: {classes.count('RULE')} of {len(classes):,}")


if __name__ == "__main__":
    main()
