"""The Hasse diagram of some values: a line goes down from each to those just below it."""

from collections.abc import Mapping

import networkx as nx

from cgtkit.games.colouring import OUTCOME_COLOURS
from cgtkit.plots import cards, layers, strokes
from cgtkit.plots.lettering import with_notes
from cgtkit.runtime.limits import check_time
from cgtkit.scene import Scene, Shape, colours
from cgtkit.values import Value

UNIT = cards.PLAIN_UNIT


def hasse_diagram(names: Mapping[Value, str]) -> Scene:
    values = list(names)
    order = nx.empty_graph(len(values), nx.DiGraph)
    for high, g in enumerate(values):
        check_time()
        order.add_edges_from((high, low) for low, h in enumerate(values) if g > h)
    covers = sorted(nx.transitive_reduction(order).edges)
    drawn = [
        cards.card(None, 0, UNIT, label=(names[g], OUTCOME_COLOURS[g.outcome])) for g in values
    ]
    # With equal room for each name, an order that is symmetric looks it.
    sizes = [max(map(cards.room, drawn))] * len(drawn)
    places, routes = layers.arrange(sizes, covers, 0.8 * UNIT, fan=0.3 * UNIT)
    shapes: list[Shape] = [strokes.edge(route, colours.FAINT_INK, 0.07 * UNIT) for route in routes]
    for card, place in zip(drawn, places, strict=True):
        shapes += card.moved(*place)
    return with_notes(Scene(shapes), ["Lines go down to lesser games."], 0.6 * UNIT)
