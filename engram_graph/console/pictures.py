"""Places the entities of a neighbourhood on a plane."""

from engram_graph.features.console.neighbourhoods import Neighbourhood


def lay_out(neighbourhood: Neighbourhood, width: int, height: int) -> list[tuple[int, int]]:
    """Return a point for each entity, in order: the same ones for the same graph."""
    # Imported here, since it would add to every start of the service.
    import networkx

    graph = networkx.complete_graph(len(neighbourhood.entities))
    # A faint pull between all pairs keeps separate groups from flying to the corners.
    networkx.set_edge_attributes(graph, 0.12, "weight")
    graph.add_edges_from((link.between for link in neighbourhood.links), weight=1)
    points = networkx.spring_layout(graph, iterations=100, seed=1)
    return [(round((x + 1) / 2 * width), round((y + 1) / 2 * height)) for x, y in points.values()]
