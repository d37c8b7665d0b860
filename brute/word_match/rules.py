"""The rules of the word match, all rounds of it."""

from collections.abc import Iterable

from grundy.brute.rules import Encoding

Turn = tuple[int, int]  # the string so far, by its number; and the rounds left, this one included
EMPTY_STRING = 0


class WordMatch(Encoding[Turn, str]):
    """A match played on a trie, which is lost by whoever cannot move in the last round."""

    def __init__(self, words: Iterable[str], rounds: int) -> None:
        self.start = EMPTY_STRING, rounds
        self.extensions: list[dict[str, int]] = [{}]
        for word in words:
            string = EMPTY_STRING
            for letter in word:
                if letter not in self.extensions[string]:
                    self.extensions[string][letter] = len(self.extensions)
                    self.extensions.append({})
                string = self.extensions[string][letter]

    def resume(self, position: Turn) -> Turn:
        """Start the next round if this one is over and is not the last. The player who is stuck moves first."""
        string, rounds = position
        if rounds > 1 and not self.extensions[string]:
            return EMPTY_STRING, rounds - 1
        return position

    def moves(self, position: Turn) -> Iterable[str]:
        """Add a letter, so that the string stays a prefix of some word."""
        string, _ = self.resume(position)
        return self.extensions[string]

    def play(self, position: Turn, move: str) -> Turn:
        string, rounds = self.resume(position)
        return self.extensions[string][move], rounds

    def first_wins_by_rounds(self) -> list[bool]:
        """Say whether the first player wins a match of 1, 2, ... rounds, by filling in a table of positions.

        Longer strings have larger numbers, so each position is filled in after its options.
        """
        results, stuck_player_wins = [], False
        wins = [False] * len(self.extensions)
        for _ in range(self.start[1]):
            for string in reversed(range(len(wins))):
                wins[string] = stuck_player_wins and not self.extensions[string]
                for option in self.extensions[string].values():
                    if not wins[option]:
                        wins[string] = True
            stuck_player_wins = wins[EMPTY_STRING]
            results.append(stuck_player_wins)
        return results

    def cost(self, position: Turn) -> int:
        return 1 + position[1].bit_length() // 1024
