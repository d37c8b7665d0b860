"""A grid as input, and a game that ends by its score, which may be level."""

import numpy as np

import grundy


class PlusMinusWalk(grundy.Problem):
    """AtCoder ABC201 D. Move a piece right or down, and score the sign that it lands on. The higher score wins."""

    verdicts = ("Takahashi", "Aoki", "Draw")
    solves_starts_only = True
    samples = (("3 3\n---\n+-+\n+--\n", "Takahashi\n"), ("1 1\n-\n", "Draw\n"))

    def read(self, reader):
        height, width = reader.integer("H", 1, 2000), reader.integer("W", 1, 2000)
        return reader.grid(height, width, "+-"), 0, 0, 0

    def options(self, position):
        grid, row, column, lead = position  # the lead is that of the player to move
        for y, x in ((row + 1, column), (row, column + 1)):
            if y < len(grid) and x < len(grid[0]):
                yield grid, y, x, -(lead + (1 if grid[y][x] == "+" else -1))

    def result(self, position):
        grid, row, column, lead = position
        return outcome_of(lead) if (row + 1, column + 1) == (len(grid), len(grid[0])) else None

    def solve(self, position):
        """Work out the mover's best gain from each cell, one diagonal at a time."""
        grid = position[0]
        height, width = len(grid), len(grid[0])
        points = np.where(np.array([list(row.encode()) for row in grid]) == ord("+"), 1, -1)
        on_entering = np.full((height + 1, width + 1), -np.inf)
        on_entering[height - 1, width - 1], gain = points[-1, -1], [0]
        for diagonal in reversed(range(height + width - 2)):
            y = np.arange(max(0, diagonal - width + 1), min(height, diagonal + 1))
            x = diagonal - y
            gain = np.maximum(on_entering[y + 1, x], on_entering[y, x + 1])
            on_entering[y, x] = points[y, x] - gain
        return outcome_of(gain[0])


def outcome_of(lead):
    return grundy.WIN if lead > 0 else grundy.LOSS if lead < 0 else grundy.DRAW
