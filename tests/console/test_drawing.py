from itertools import combinations

from engram_graph.console.markup import plain_words
from engram_graph.console.pictures import strongest_links
from engram_graph.features.console.neighbourhoods import Link, Neighbourhood


def test_a_preview_is_the_prose_without_its_headings():
    text = "# Kiln\n\nKiln doors lock.\n\n## Cones\n\n`Cones` bend at <b>heat</b>."

    assert plain_words(text) == "Kiln doors lock. Cones bend at <b>heat</b>."


def test_a_crowded_picture_keeps_the_strongest_links_and_every_link_of_its_centre():
    pairs = combinations(range(20), 2)
    links = [Link(between=list(pair), passages=9 if pair == (18, 19) else 1) for pair in pairs]

    kept = strongest_links(Neighbourhood(entities=[], links=links, memories=[]))

    drawn = {tuple(link.between) for link in kept}
    assert {(18, 19), *((0, other) for other in range(1, 20))} <= drawn
    assert len(drawn) <= 3 * 20
