"""Build the trie of some words in linear time, by splitting them on one letter after another."""

from collections.abc import Sequence
from typing import NamedTuple

from grundy.solver.arrays import integers

NO_WORD = -1


class Trie(NamedTuple):
    """Node 0 is the root, and every node comes after its parent."""

    nodes: int
    parent: list[int]
    letter: list[int]


def build_trie(text: Sequence[int], starts: Sequence[int], stops: Sequence[int], alphabet: int) -> Trie:
    """Word i is text[starts[i]:stops[i]], and every letter is a number below `alphabet`."""
    words = len(starts)
    cursor, next_word = integers(words), integers(words)
    most_nodes = 1
    for word in range(words):
        cursor[word], next_word[word] = starts[word], word - 1
        most_nodes += stops[word] - starts[word]
    parent, letter_into = integers(most_nodes), integers(most_nodes)

    # A stack of nodes still to split, each with a linked list of the words that pass through it.
    pending_node, pending_word = integers(words + 1), integers(words + 1)
    pending_word[0] = words - 1
    pending = nodes = 1
    newest_child, stack_slot = integers(alphabet), integers(alphabet)
    while pending:
        pending -= 1
        node, word, first_child = pending_node[pending], pending_word[pending], nodes
        while word != NO_WORD:
            following = next_word[word]
            if cursor[word] < stops[word]:
                letter = text[cursor[word]]
                cursor[word] += 1
                if newest_child[letter] < first_child:
                    parent[nodes], letter_into[nodes] = node, letter
                    newest_child[letter], stack_slot[letter] = nodes, pending
                    pending_node[pending], pending_word[pending] = nodes, NO_WORD
                    nodes += 1
                    pending += 1
                next_word[word] = pending_word[stack_slot[letter]]
                pending_word[stack_slot[letter]] = word
            word = following
    return Trie(nodes, parent, letter_into)
