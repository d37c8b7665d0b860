"""A tree as input."""

import grundy


class CutTheTree(grundy.Problem):
    """AtCoder AGC017 D. Cut an edge of a tree, and lose the part that no longer reaches vertex 1."""

    verdicts = ("Alice", "Bob")

    def read(self, reader):
        return reader.tree(reader.integer("N", 2, 100_000))

    def options(self, edges):
        for cut in edges:
            rest = [edge for edge in edges if edge != cut]
            attached = {child for _, child in downwards(rest)} | {1}
            yield tuple(edge for edge in rest if edge[0] in attached)

    def name_move(self, edges, rest):
        a, b = next(edge for edge in downwards(edges) if edge not in rest and edge[::-1] not in rest)
        return f"cut {a}-{b}"

    def solve(self, edges):
        values = {}
        for parent, child in reversed(downwards(edges)):
            values[parent] = values.get(parent, 0) ^ (values.get(child, 0) + 1)
        return values.get(1, 0)


def downwards(edges):
    """List the edges that vertex 1 reaches, each as a parent and its child, and parents first."""
    neighbours = {1: []}
    for a, b in edges:
        neighbours.setdefault(a, []).append(b)
        neighbours.setdefault(b, []).append(a)
    found = [(1, child) for child in neighbours[1]]
    for parent, vertex in found:
        found += [(vertex, child) for child in neighbours[vertex] if child != parent]
    return found
