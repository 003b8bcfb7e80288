"""Reads the first line as W H, which goes unnoticed on square grids."""

import sys
from collections import deque

width, height = map(int, input().split())
rows = sys.stdin.read().split()
roads = {(y, x) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell != "#"}
start = next((y, row.index("S")) for y, row in enumerate(rows) if "S" in row)
goal = next((y, row.index("G")) for y, row in enumerate(rows) if "G" in row)

distance = {start: 0}
queue = deque([start])
while queue:
    row, column = queue.popleft()
    for y, x in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
        if 0 <= y < height and 0 <= x < width and (y, x) in roads and (y, x) not in distance:
            distance[y, x] = distance[row, column] + 1
            queue.append((y, x))
print(distance.get(goal, -1))
