"""Gives up at the first dead end, instead of walking back."""

import sys

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}

sys.stdin.readline()
row = column = 0
visited = {(row, column)}
while (view := sys.stdin.readline().strip()) not in ("DONE", ""):
    for index, (move, (down, right)) in enumerate(STEPS.items()):
        if view[index] != "#" and (row + down, column + right) not in visited:
            row, column = row + down, column + right
            visited.add((row, column))
            print(move, flush=True)
            break
    else:
        print("!", flush=True)
