"""Saves memory by keeping distances in 16 bits."""

from array import array
from collections import deque

height, width = map(int, input().split())
rows = [input() for _ in range(height)]
start = next((y, row.index("S")) for y, row in enumerate(rows) if "S" in row)
goal = next((y, row.index("G")) for y, row in enumerate(rows) if "G" in row)

distance = [array("h", [-1]) * width for _ in range(height)]
distance[start[0]][start[1]] = 0
queue = deque([start])
while queue:
    row, column = queue.popleft()
    for y, x in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
        if 0 <= y < height and 0 <= x < width and rows[y][x] != "#" and distance[y][x] == -1:
            distance[y][x] = distance[row][column] + 1
            queue.append((y, x))
print(distance[goal[0]][goal[1]])
