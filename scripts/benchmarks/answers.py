"""Measures how often ask_memory answers what it can, and refuses what it cannot.

It runs against a started service, as its operator, and adds a workspace for each data set:

    python scripts/benchmarks/answers.py DATA [--split report] [--sets notes markdown ...]

DATA holds `markdown/`, and `locomo/` and `hotpotqa/` with `memories.jsonl` and `questions.jsonl`.
"""

import argparse
import json
import statistics
import time
from collections import defaultdict
from pathlib import Path

from engram_graph.cli.client import Client

QUESTIONS = Path(__file__).parent / "data/answer_questions.jsonl"
# The thresholds were set on the first conversation and the first 30 questions of HotpotQA.
LOCOMO_STORE = {"tune": 0, "report": 1}
HOTPOT_QUESTIONS = {"tune": slice(0, 30), "report": slice(30, 80)}
HOTPOT_PASSAGES = {"tune": slice(0, 300), "report": slice(280, 820)}


class Store:
    """A workspace of its own, and the tally of what was asked there."""

    def __init__(self, name: str, show_misses: bool) -> None:
        operator = Client.configured()
        key = operator.post("/api/workspaces", name=f"answers {name}")["raw_key"]
        self.client = Client(operator.url, key)
        self.name = name
        self.show_misses = show_misses
        self.tally: dict[str, list[bool]] = defaultdict(list)
        self.seconds: list[float] = []

    def remember(self, items: list[dict]) -> list[str]:
        """Store notes, and return their ids."""
        batches = (items[start : start + 500] for start in range(0, len(items), 500))
        replies = [self.client.post("/api/memories/batch", items=batch) for batch in batches]
        self.settle()
        return [id for reply in replies for id in reply["memory_ids"]]

    def settle(self) -> None:
        """Wait for the background work."""
        while self.client.get("/healthz")["pending_jobs"]:
            time.sleep(0.5)

    def ask(self, kind: str, question: str, gold: list[str] | None = None) -> None:
        """Ask a question, which is unanswerable if it has no gold memories."""
        start = time.perf_counter()
        reply = self.client.post("/api/ask", question=question)
        self.seconds.append(time.perf_counter() - start)
        right = reply["answered"] == bool(gold)
        self.tally[f"{kind}, {'answered' if gold else 'refused'}"].append(right)
        if gold:
            right = any(citation["memory_id"] in gold for citation in reply["citations"])
            self.tally[f"{kind}, cited a gold memory"].append(right)
        if self.show_misses and not right:
            print(f"  {kind}: {question} -> {reply['answer'][:150]!r}")

    def report(self) -> None:
        """Print the tally."""
        for label, marks in self.tally.items():
            print(f"{self.name}: {label}: {sum(marks)}/{len(marks)} ({statistics.mean(marks):.0%})")
        print(f"{self.name}: median {statistics.median(self.seconds) * 1000:.0f} ms", flush=True)


def notes(store: Store, data: Path, split: str) -> None:
    """Short notes of a team, with paraphrased questions and near misses."""
    rows = [row for row in _lines(QUESTIONS) if row["set"] == "notes"]
    ids = store.remember([{"content": row["source"]} for row in rows])
    for row, id in zip(rows, ids, strict=True):
        if row["split"] == split:
            store.ask("answerable", row["answerable"], [id])
            store.ask("near miss", row["near_miss"])


def markdown(store: Store, data: Path, split: str) -> None:
    """Real runbooks, decision records and a wiki."""
    files = sorted((data / "markdown").rglob("*.md"))
    ids = defaultdict(list)
    for start in range(0, len(files), 100):
        batch = files[start : start + 100]
        items = [{"file_path": str(file), "content": file.read_text("utf-8-sig")} for file in batch]
        saved = store.client.post("/api/articles/batch", items=items)["items"]
        for file, outcome in zip(batch, saved, strict=True):
            ids[file.stem].append(outcome["article_id"])
    store.settle()
    for row in _lines(QUESTIONS):
        if (row["set"], row["split"]) != ("markdown", split):
            continue
        if "off_topic" in row:
            store.ask("off topic", row["off_topic"])
        else:
            store.ask("answerable", row["answerable"], ids[row["source"]])
            store.ask("near miss", row["near_miss"])


def locomo(store: Store, data: Path, split: str) -> None:
    """One long conversation."""
    memories, questions = (
        _lines(data / f"locomo/{name}.jsonl") for name in ("memories", "questions")
    )
    name = list(dict.fromkeys(row["store"] for row in memories))[LOCOMO_STORE[split]]
    chosen = [[row for row in rows if row["store"] == name] for rows in (memories, questions)]
    _withhold(store, chosen[0], chosen[1][::2])


def hotpotqa(store: Store, data: Path, split: str) -> None:
    """Questions that need two encyclopedia passages."""
    questions = _lines(data / "hotpotqa/questions.jsonl")[HOTPOT_QUESTIONS[split]]
    memories = _lines(data / "hotpotqa/memories.jsonl")
    gold = {id for question in questions for id in question["gold"]}
    kept = gold | {row["id"] for row in memories[HOTPOT_PASSAGES[split]]}
    _withhold(store, [row for row in memories if row["id"] in kept], questions)


def _withhold(store: Store, memories: list[dict], questions: list[dict]) -> None:
    """Ask every question, forget all of their gold memories, and ask again."""
    items = [{k: v for k, v in row.items() if k not in ("store", "id")} for row in memories]
    ids = dict(zip((row["id"] for row in memories), store.remember(items), strict=True))
    for question in questions:
        store.ask("answerable", question["query"], [ids[id] for id in question["gold"]])
    for id in {id for question in questions for id in question["gold"]}:
        store.client.post(f"/api/memories/{ids[id]}/forget")
    for question in questions:
        store.ask("gold withheld", question["query"])


def _lines(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text("utf-8").split("\n") if line]


def main() -> None:
    """Run the chosen sets."""
    sets = {run.__name__: run for run in (notes, markdown, hotpotqa, locomo)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=["tune", "report"], default="report")
    parser.add_argument("--sets", nargs="+", choices=sets, default=list(sets))
    parser.add_argument("--show-misses", action="store_true")
    options = parser.parse_args()
    for name in options.sets:
        store = Store(name, options.show_misses)
        sets[name](store, options.data, options.split)
        store.report()


if __name__ == "__main__":
    main()
