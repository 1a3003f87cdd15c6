"""A workspace's copy, read through the API."""


def copied(ask, limit=1000):
    """Return the nodes of every page that `ask` gives, by key."""
    nodes, cursor = {}, None
    while True:
        page = ask(limit=limit, cursor=cursor)
        for node in page["nodes"]:
            nodes.setdefault(node["key"], node)
        if not (cursor := page["next_cursor"]):
            return nodes


def labelled(nodes, label):
    return {key: node["properties"] for key, node in nodes.items() if label in node["labels"]}


def links(nodes, type):
    return {
        (key, link["to"])
        for key, node in nodes.items()
        for link in node["links"]
        if link["type"] == type
    }
