"""Place a diagram's nodes and links with Graphviz, which sees only sizes and never a user's text."""

from dataclasses import dataclass
from unicodedata import east_asian_width

import pygraphviz

from grundy.errors import printable
from grundy.explaining.explanation import Diagram, Link, Node

POINTS_PER_INCH = 72
CHARACTER_WIDTH, NODE_HEIGHT, LONGEST_LABEL = 8.0, 26.0, 40
EMPTY_BOX = '<<table border="0" fixedsize="true" width="{width}" height="14"><tr><td></td></tr></table>>'

Point = tuple[float, float]


@dataclass(frozen=True)
class PlacedNode:
    node: Node
    text: str
    centre: Point
    width: float


@dataclass(frozen=True)
class PlacedLink:
    link: Link
    text: str
    curve: list[Point]  # a start, and three points for each cubic piece
    label_at: Point | None

    @property
    def path(self) -> str:
        start, *rest = (f"{x:.1f},{y:.1f}" for x, y in self.curve)
        return f"M{start} C{' '.join(rest)}"

    @property
    def middle(self) -> Point:
        pieces = len(self.curve) // 3
        if pieces % 2 == 0:
            return self.curve[3 * pieces // 2]
        a, b, c, d = self.curve[3 * (pieces // 2) :][:4]
        return (a[0] + 3 * b[0] + 3 * c[0] + d[0]) / 8, (a[1] + 3 * b[1] + 3 * c[1] + d[1]) / 8


@dataclass(frozen=True)
class Layout:
    width: float
    height: float
    nodes: list[PlacedNode]
    links: list[PlacedLink]


def shown(label: str) -> str:
    text = printable(label).replace("\n", " ")
    return text if len(text) <= LONGEST_LABEL else text[: LONGEST_LABEL - 3] + "..."


def text_width(text: str) -> float:
    return CHARACTER_WIDTH * sum(2 if east_asian_width(character) in "WF" else 1 for character in text)


def node_width(node: Node) -> float:
    return max(NODE_HEIGHT, text_width(shown(node.label)) + 12)


def lay_out(diagram: Diagram) -> Layout:
    direction = "BT" if diagram.on_ground else "LR" if diagram.is_sideways else "TB"
    graph = pygraphviz.AGraph(
        directed=True, strict=False, rankdir=direction, nodesep=0.12 if diagram.is_sideways else 0.45, ranksep=0.4
    )
    if not diagram.on_ground:
        graph.graph_attr["ordering"] = "out"
    graph.edge_attr.update(dir="none")
    for index, node in enumerate(diagram.nodes):
        width, height = node_width(node) / POINTS_PER_INCH, NODE_HEIGHT / POINTS_PER_INCH
        shape = "ellipse" if width < 1.5 * height else "box"
        graph.add_node(index, label="", shape=shape, fixedsize=True, width=width, height=height)
    if diagram.on_ground:
        graph.add_subgraph([index for index, node in enumerate(diagram.nodes) if node.is_root], rank="source")
    for key, link in enumerate(diagram.links):
        label = EMPTY_BOX.format(width=int(text_width(shown(link.label))) + 18) if link.label else ""
        graph.add_edge(link.start, link.end, key=str(key), label=label, minlen=0 if link.is_level else 1)
    graph.layout("dot")

    _, _, width, height = map(float, graph.graph_attr["bb"].split(","))

    def point(text: str) -> Point:
        x, y = map(float, text.split(","))
        return x, height - y

    nodes = [
        PlacedNode(node, shown(node.label), point(graph.get_node(index).attr["pos"]), node_width(node))
        for index, node in enumerate(diagram.nodes)
    ]
    links = []
    for key, link in enumerate(diagram.links):
        placed = graph.get_edge(link.start, link.end, key=str(key)).attr
        curve = list(map(point, placed["pos"].split()))
        links.append(PlacedLink(link, shown(link.label), curve, point(placed["lp"]) if link.label else None))
    return Layout(width, height, nodes, links)
