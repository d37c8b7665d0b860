"""A trie without recursion: children come after their parents, so one backward pass does."""

import sys

_, rounds, *words = sys.stdin.read().split()
children = [{}]
for word in words:
    node = 0
    for letter in word:
        if letter not in children[node]:
            children[node][letter] = len(children)
            children.append({})
        node = children[node][letter]

win, lose = [False] * len(children), [True] * len(children)
for node in reversed(range(len(children))):
    if children[node]:
        win[node] = any(not win[child] for child in children[node].values())
        lose[node] = any(not lose[child] for child in children[node].values())
print("First" if win[0] and (lose[0] or int(rounds) % 2) else "Second")
