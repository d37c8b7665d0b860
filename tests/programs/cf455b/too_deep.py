"""Faulty: right but for Python's limit on recursion."""

import sys


def can_force(node, when_stuck):
    found = when_stuck and not node
    for child in node.values():
        found |= not can_force(child, when_stuck)
    return found


_, rounds, *words = sys.stdin.read().split()
root = {}
for word in words:
    node = root
    for letter in word:
        node = node.setdefault(letter, {})
print("First" if can_force(root, False) and (can_force(root, True) or int(rounds) % 2) else "Second")
