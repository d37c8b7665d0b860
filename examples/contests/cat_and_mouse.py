"""A graph as lists of neighbours, and a game that can go on for ever. An audit needs no `solve`."""

import grundy

HOLE = 0


class CatAndMouse(grundy.Problem):
    """LeetCode 913. A mouse on vertex 1 runs for the hole on vertex 0, which the cat on vertex 2 may not enter."""

    draws = True
    verdicts = ("1", "2", "0")

    def read(self, reader):
        graph = reader.adjacency(reader.integer("n", 3, 50), base=0)
        if not all(graph) or graph[2] == (HOLE,):
            reader.fail("both animals must always be able to move")
        return graph, 1, 2, "mouse"

    def options(self, position):
        graph, mouse, cat, mover = position
        if mover == "mouse":
            return [(graph, vertex, cat, "cat") for vertex in graph[mouse]]
        return [(graph, mouse, vertex, "mouse") for vertex in graph[cat] if vertex != HOLE]

    def result(self, position):
        _, mouse, cat, mover = position
        if mouse not in (HOLE, cat):
            return None
        winner = "mouse" if mouse == HOLE else "cat"
        return grundy.WIN if mover == winner else grundy.LOSS

    def name_move(self, position, option):
        return f"the mouse goes to {option[1]}" if position[3] == "mouse" else f"the cat goes to {option[2]}"
