"""A contestant's solution to half.py. It assumes that the lost heaps are 1, 3, 7, 15, 31 and no others."""

print("Second" if int(input()) in (1, 3, 7, 15, 31) else "First")
