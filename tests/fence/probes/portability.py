from tests.fence.view import markers_in, probe


@probe("export_memories", anchored=False)
def export_memories(view):
    pages = [view.ask("export_memories", limit=12)]
    while cursor := pages[-1]["next_cursor"]:
        pages.append(view.ask("export_memories", limit=12, cursor=cursor))
    exported = [(f["memory_id"], markers_in(f)) for page in pages for f in page["files"]]
    owned = [memory for memory in view.model.memories if memory.owner is view.person]
    assert dict(exported) == {memory.id: {memory.markers[-1]} for memory in owned}, view
    assert len(exported) == len(owned), view
