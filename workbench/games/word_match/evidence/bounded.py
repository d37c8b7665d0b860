"""Evidence from Z3 on tries of bounded depth. What Z3 finds counts only once exhaustive search confirms it."""

from grundy.games.word_match.matches import Match
from grundy.judges.cf455b import PROBLEM as CF455B
from grundy.proofs.word_match.bounded import ROWS, SymbolicTrie
from grundy.solver.word_match import steps
from grundy.verification.evidence import Counterexample, Tally
from grundy.verification.proved import UNCONFIRMED


def match_table(alphabet: str, depth: int, most_rounds: int) -> Tally:
    trie, outcome = SymbolicTrie(alphabet, depth), Tally(note="each of the four cases occurs")
    for row in ROWS:
        words = trie.smallest(trie.in_row(*row))
        answer = CF455B.searcher().search(Match(words, rounds=1)).answer if words else None
        if answer is None or (answer.can_win, answer.can_lose) != row:
            return Tally(fault=f"no trie was confirmed to have can_win, can_lose = {row}")
    for rounds in range(1, most_rounds + 1):
        outcome.cases += 1
        if words := trie.disagreement(steps.first_wins_match, rounds):
            match = Match(tuple(words), rounds)
            answer = CF455B.searcher().search(match).answer
            if answer.first_wins == steps.first_wins_match(bool(answer.can_win), bool(answer.can_lose), rounds):
                return Tally(fault=f"{UNCONFIRMED}{match}")
            detail = f"Z3 and search find that the first player {'wins' if answer.first_wins else 'loses'}"
            outcome.add(Tally(counterexample=Counterexample.of(CF455B, match, f"{detail}; the table disagrees")))
    return outcome
