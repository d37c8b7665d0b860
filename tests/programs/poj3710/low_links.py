"""Right on any multigraph: find the bridges by low links, and count every other edge as a loop."""

import sys


def search(vertex, came_by):
    order[vertex] = low[vertex] = len(order)
    value = 0
    for other, edge in arcs[vertex]:
        if other not in order:
            above = search(other, edge)
            low[vertex] = min(low[vertex], low[other])
            value ^= above + 1 if low[other] > order[vertex] else above ^ 1
        elif edge != came_by and order[other] <= order[vertex]:
            low[vertex] = min(low[vertex], order[other])
            value ^= 1
    return value


numbers = map(int, sys.stdin.read().split())
for graphs in numbers:
    total = 0
    for _ in range(graphs):
        arcs = [[] for _ in range(next(numbers) + 1)]
        for edge in range(next(numbers)):
            a, b = next(numbers), next(numbers)
            arcs[a].append((b, edge))
            if a != b:
                arcs[b].append((a, edge))
        order, low = {}, {}
        total ^= search(1, None)
    print("Sally" if total else "Harry")
