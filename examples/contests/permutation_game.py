"""A permutation as input, and an answer for each start. An audit needs no `solve`."""

import grundy


class PermutationGame(grundy.Problem):
    """Codeforces 1033C. A token jumps to a greater number, over a multiple of the number that it stands on."""

    verdicts = ("A", "B")
    samples = (("8\n3 6 5 4 2 7 1 8\n", "BAAAABAB\n"),)

    def read(self, reader):
        cells = reader.permutation(reader.integer("n", 1, 100_000), "a")
        return grundy.Each(*((cells, place) for place in range(len(cells))))

    def options(self, position):
        cells, place = position
        step = cells[place]
        return ((cells, other) for other in range(place % step, len(cells), step) if cells[other] > step)

    def name_move(self, position, option):
        return f"jump to cell {option[1] + 1}"

    def output(self, answer, case):
        return "".join("A" if each.first_wins else "B" for each in answer.each)
