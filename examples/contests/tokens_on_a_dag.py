"""An acyclic graph as input, a line that holds a count and a list, and a Sum. An audit needs no `solve`."""

import grundy


class TokensOnADag(grundy.Problem):
    """POJ 2425, with one query. Move one of several tokens along an arc."""

    verdicts = ("WIN", "LOSE")

    def read(self, reader):
        n = reader.integer("N", 1, 1000)
        successors = reader.adjacency(n, base=0, directed=True, acyclic=True)
        with reader.line():
            tokens = reader.integers(reader.integer("M", 1, 10), "a token's vertex", 0, n - 1)
        reader.integer("the closing 0", 0, 0)
        return grundy.Sum(*((successors, vertex) for vertex in tokens))

    def options(self, position):
        successors, vertex = position
        return [(successors, successor) for successor in successors[vertex]]

    def name_move(self, position, option):
        return f"go to {option[1]}"
