"""Assumes that the farthest cell lies on the border of the grid."""

from collections import deque

height, width = map(int, input().split())
rows = [input() for _ in range(height)]
sources = [(y, x) for y in range(height) for x in range(width) if rows[y][x] == "#"]

distance = dict.fromkeys(sources, 0)
queue = deque(sources)
while queue:
    row, column = queue.popleft()
    for y, x in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
        if 0 <= y < height and 0 <= x < width and (y, x) not in distance:
            distance[y, x] = distance[row, column] + 1
            queue.append((y, x))
border = [(y, x) for y, x in distance if y in (0, height - 1) or x in (0, width - 1)]
print(max(distance[cell] for cell in border))
