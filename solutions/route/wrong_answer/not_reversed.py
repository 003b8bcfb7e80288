"""Traces the route back from G and forgets to reverse it."""

from collections import deque

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}

height, width = map(int, input().split())
rows = [input() for _ in range(height)]
start = next((y, row.index("S")) for y, row in enumerate(rows) if "S" in row)
goal = next((y, row.index("G")) for y, row in enumerate(rows) if "G" in row)

last_move = {start: ""}
queue = deque([start])
while queue:
    row, column = queue.popleft()
    for move, (down, right) in STEPS.items():
        y, x = row + down, column + right
        if 0 <= y < height and 0 <= x < width and rows[y][x] != "#" and (y, x) not in last_move:
            last_move[y, x] = move
            queue.append((y, x))

moves = []
row, column = goal
while move := last_move.get((row, column)):
    moves.append(move)
    row, column = row - STEPS[move][0], column - STEPS[move][1]
print("".join(moves) or -1)
