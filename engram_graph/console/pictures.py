"""Places the entities of a neighbourhood on a plane."""

from collections import Counter

from engram_graph.features.console.neighbourhoods import Link, Neighbourhood

_FILL_THE_PLANE = 6
_LINKS_EACH = 3


def strongest_links(neighbourhood: Neighbourhood) -> list[Link]:
    """Return each entity's few strongest links: in long articles, nearly every pair has one."""
    ranks: Counter[int] = Counter()
    kept = []
    for link in sorted(neighbourhood.links, key=lambda link: (-link.passages, link.between)):
        ranks.update(link.between)
        if min(ranks[end] for end in link.between) <= _LINKS_EACH:
            kept.append(link)
    return kept


def lay_out(neighbourhood: Neighbourhood, width: int, height: int) -> list[tuple[int, int]]:
    """Return a point for each entity, in order: the same ones for the same graph."""
    # Imported here, since it would add to every start of the service.
    import networkx

    graph = networkx.complete_graph(len(neighbourhood.entities))
    # A faint pull between all pairs keeps separate groups from flying to the corners.
    networkx.set_edge_attributes(graph, 0.12, "weight")
    graph.add_edges_from((link.between for link in strongest_links(neighbourhood)), weight=1)
    points = networkx.spring_layout(graph, iterations=100, seed=1)
    xs, ys = zip(*points.values(), strict=True)
    return list(zip(_spread(xs, width), _spread(ys, height), strict=True))


def _spread(values: tuple[float, ...], length: int) -> list[int]:
    """Stretch coordinates over a length, or over its middle if there are only a few."""
    low, high = min(values), max(values)
    used = length * min(1, len(values) / _FILL_THE_PLANE) / (high - low or 1)
    return [round(length / 2 + (value - (low + high) / 2) * used) for value in values]
