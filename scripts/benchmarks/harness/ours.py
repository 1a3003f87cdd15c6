"""Measures engram, through the interfaces that its users have."""

import asyncio
import random
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

import httpx2
from harness.pages import page_times
from harness.serving import Engram, timed
from harness.turns import SECOND_STORE, Contender, Timed
from harness.workload import DataSet, percentiles

CLIENTS = 16


@asynccontextmanager
async def loaded(engram: Engram, data: DataSet, rerank: bool) -> AsyncIterator[Contender]:
    """Load a set, with a member for each of its stores."""
    tokens = {store: engram.add_user(store) for store in (*data.stores, SECOND_STORE)}
    ids: dict[str, set[str]] = {}
    began = time.perf_counter()
    for store, memories in data.stores.items():
        for memory, id in zip(memories, await engram.load(tokens[store], memories), strict=True):
            ids.setdefault(id, set()).add(memory["id"])
    load_seconds = time.perf_counter() - began

    async def search(questions: list[dict], **options) -> Timed:
        replies, seconds = await timed(
            calls[q["store"]]("recall", query=q["query"], **options) for q in questions
        )
        # Exact repeats share a memory, which then stands for whichever of them is asked for.
        return [
            [min(ids[m["memory_id"]] & set(q.get("gold", ())) or {""}) for m in reply["memories"]]
            for q, reply in zip(questions, replies, strict=True)
        ], seconds

    async def write(memories: list[dict]) -> Timed:
        result = await timed(
            calls[m["store"]]("remember", content=m["content"], title=m.get("title"))
            for m in memories
        )
        # Its jobs must not run in a peer's turn.
        await engram.settle()
        return result

    searches = {"engram": search}
    if rerank:
        searches["engram, reranked"] = partial(search, rerank=True)
    async with AsyncExitStack() as stack:
        calls = {s: await stack.enter_async_context(engram.tools(t)) for s, t in tokens.items()}
        yield Contender(load_seconds, searches, write, engram.megabytes)


async def other_paths(engram: Engram, data: DataSet) -> dict:
    """Time REST, the commands and many clients, on a set that is loaded."""
    token = engram.tokens[data.memories[0]["store"]]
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
    return {
        "rest_ms": percentiles(over_rest),
        "command_ms": percentiles(by_command),
        f"{CLIENTS}_clients_ms": percentiles(together),
        f"{CLIENTS}_clients_recalls_a_second": recalls_a_second,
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
