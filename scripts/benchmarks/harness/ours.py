"""Measures engram, through the interfaces that its users have."""

import asyncio
import random
import time

import httpx2
from harness.pages import page_times
from harness.serving import Engram, timed
from harness.workload import SINGLE_WRITES, DataSet, percentiles

CLIENTS = 16


async def measure(engram: Engram, data: DataSet, *, timing: bool, rerank: bool) -> dict:
    """Load a set and ask its questions; with `timing`, also time the other interfaces on it."""
    tokens = {store: engram.add_user() for store in data.stores}
    ids: dict[str, set[str]] = {}
    began = time.perf_counter()
    for store, memories in data.stores.items():
        for memory, id in zip(memories, await engram.load(tokens[store], memories), strict=True):
            ids.setdefault(id, set()).add(memory["id"])
    figures = {"writes_a_second": round(len(data.memories) / (time.perf_counter() - began))}
    if timing:
        await _ask(engram, tokens, data.warm_up())
    for suffix, options in {"": {}, **({"_reranked": {"rerank": True}} if rerank else {})}.items():
        replies, seconds = await _ask(engram, tokens, data.questions, **options)
        # Exact repeats share a memory, which then stands for whichever of them is asked for.
        answers = [
            [min(ids[m["memory_id"]] & set(q["gold"]) or {""}) for m in reply["memories"]]
            for q, reply in zip(data.questions, replies, strict=True)
        ]
        figures |= {f"recall{suffix}": data.recall(answers), f"ms{suffix}": percentiles(seconds)}
    if timing:
        figures["megabytes"] = engram.megabytes()
        figures |= await _interfaces(engram, tokens[data.memories[0]["store"]], data)
    return figures


async def _ask(engram: Engram, tokens: dict, questions: list[dict], **options) -> tuple[list, list]:
    replies, seconds = {}, []
    for store, token in tokens.items():
        asked = {n: q["query"] for n, q in enumerate(questions) if q["store"] == store}
        async with engram.tools(token) as call:
            got, took = await timed(call("recall", query=q, **options) for q in asked.values())
        replies |= zip(asked, got, strict=True)
        seconds += took
    return [replies[n] for n in range(len(questions))], seconds


async def _interfaces(engram: Engram, token: str, data: DataSet) -> dict:
    queries = [question["query"] for question in data.questions]
    headers = {"Authorization": f"Bearer {token}"}
    async with httpx2.AsyncClient(base_url=engram.operator.url, headers=headers) as rest:
        replies, over_rest = await timed(
            rest.post("/api/recall", json={"query": q}) for q in queries
        )
        assert all(reply.is_success for reply in replies)
    by_command = [engram.command("recall", query, token=token) for query in queries[:20]]

    async def client(number: int) -> list[float]:
        async with engram.tools(token) as call:
            own = random.Random(number).choices(queries, k=40)
            return (await timed(call("recall", query=query) for query in own))[1]

    began = time.perf_counter()
    together = [s for part in await asyncio.gather(*map(client, range(CLIENTS))) for s in part]
    recalls_a_second = round(len(together) / (time.perf_counter() - began))
    async with engram.tools(engram.add_user()) as call:
        _, writes = await timed(
            call("remember", content=memory["content"], title=memory.get("title"))
            for memory in data.memories[:SINGLE_WRITES]
        )
    await engram.settle()
    return {
        "rest_ms": percentiles(over_rest),
        "command_ms": percentiles(by_command),
        f"{CLIENTS}_clients_ms": percentiles(together),
        f"{CLIENTS}_clients_recalls_a_second": recalls_a_second,
        "write_ms": percentiles(writes),
        **await _imports(engram, token, data, queries),
    }


async def _imports(engram: Engram, token: str, data: DataSet, queries: list[str]) -> dict:
    """Import the memories as Markdown files, twice: alone, then beside a stream of recalls."""
    folder, memories = engram.home.parent / "markdown", data.memories[:2000]
    folder.mkdir()
    for n, memory in enumerate(memories):
        text = f"# {memory.get('title', n)}\n\n{memory['content']}\n"
        (folder / f"{n}.md").write_text(text, "utf-8")
    alone = engram.command("import", str(folder), token=engram.add_user())
    importing = asyncio.create_task(
        asyncio.to_thread(engram.command, "import", str(folder), token=engram.add_user())
    )
    async with engram.tools(token) as call:
        stream = iter(lambda: None if importing.done() else random.choice(queries), None)
        _, seconds = await timed(call("recall", query=query) for query in stream)
    await importing
    return {
        "imported_files_a_second": round(len(memories) / alone),
        "during_import_ms": percentiles(seconds),
    }


async def growth(engram: Engram, sets: list[DataSet], sizes: list[int]) -> dict:
    """Time recall as one store grows, for its owner and for a neighbour with 200 memories."""
    chance = random.Random(0)
    sentences = [sentence for data in sets for sentence in data.sentences()]
    queries = [question["query"] for data in sets for question in data.questions]
    chance.shuffle(queries)
    share = len(queries) // len(sizes)

    def notes(first: int, last: int) -> list[dict]:
        # The sets have too few sentences, so each recurs under several titles.
        return [
            {"title": f"Entry {n}", "content": chance.choice(sentences)} for n in range(first, last)
        ]

    viewers = {"all": engram.add_user(), "200": engram.add_user()}
    await engram.load(viewers["200"], notes(0, 200))
    figures = {}
    for stage, (held, size) in enumerate(zip([0, *sizes], sizes, strict=False)):
        await engram.load(viewers["all"], notes(held, size))
        for name, token in viewers.items():
            async with engram.tools(token) as call:
                await timed(
                    call("recall", query=query) for query in chance.choices(sentences, k=300)
                )
                asked = queries[stage * share : (stage + 1) * share][:250]
                _, seconds = await timed(call("recall", query=query) for query in asked)
            figures[f"{size}_viewer_of_{name}_ms"] = percentiles(seconds)
        figures[f"{size}_megabytes"] = engram.megabytes()
    figures["console_ms"] = page_times(engram.operator.url, viewers["all"])
    return figures
